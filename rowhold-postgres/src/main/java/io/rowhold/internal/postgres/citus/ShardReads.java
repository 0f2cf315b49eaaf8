package io.rowhold.internal.postgres.citus;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads and locks rows of any shards in one statement, which has a query for each shard. */
final class ShardReads {
  private ShardReads() {}

  /**
   * Locks the rows that have these values of a unique key.
   *
   * @return for each, whether it has locked a row
   */
  static List<Boolean> lock(
      Pipeline pipeline, Table table, List<Name> columns, List<RowId> keys, String locking)
      throws SQLException {
    ShardBlock.Key key = ShardBlock.Key.of(table, table.name().name(), columns);
    return read(pipeline, key, keys, List.of(), new Object[0], locking).stream()
        .map(Objects::nonNull)
        .toList();
  }

  /** One entry for each id, which is null if no row was found. A row's shortcut is its shard. */
  static List<@Nullable StoredRow> read(
      Pipeline pipeline,
      ShardBlock.Key key,
      List<RowId> ids,
      List<Expression> wanted,
      @Nullable Object[] values,
      String locking)
      throws SQLException {
    @Nullable StoredRow[] rows = new StoredRow[ids.size()];
    if (ids.isEmpty()) {
      return Arrays.asList(rows);
    }
    List<ShardBlock> blocks = ShardBlock.divide(pipeline, key, ids);
    ArraySql sql = new ArraySql(pipeline, values);
    // Without the outer SELECT, Citus would read the result of a locking join in another format
    // than it has written.
    for (int i = 0; i < blocks.size(); i++) {
      sql.out()
          .text(
              blocks.size() == 1
                  ? ""
                  : (i == 0 ? "WITH" : ",") + " shard_" + i + " AS MATERIALIZED (SELECT * FROM (");
      writeQuery(key, blocks.get(i), wanted, sql);
      sql.out().text(locking + (blocks.size() == 1 ? "" : ") AS locked)"));
    }
    for (int i = 0; blocks.size() > 1 && i < blocks.size(); i++) {
      sql.out().text((i == 0 ? "" : " UNION ALL") + " SELECT * FROM shard_" + i);
    }
    Call call = sql.call().about(key.table().name());
    Map<Long, @Nullable Object[]> byLabel =
        pipeline
            .limits()
            .forRows(
                ids.size(),
                () ->
                    pipeline.run(
                        locking.isEmpty() ? call : call.with(Call.Trait.LOCKS_ROWS),
                        statement -> byLabel(statement.getResultSet(), pipeline)));
    for (ShardBlock block : blocks) {
      for (int index : block.indexes()) {
        @Nullable Object[] row =
            byLabel.get(key.isOneInteger() ? ((Number) ids.get(index).get(0)).longValue() : index);
        rows[index] = row == null ? null : new StoredRow(ids.get(index), block.shard(), row);
      }
    }
    return Arrays.asList(rows);
  }

  /** A row's label comes first: its key if that is one integer, and else its index. */
  private static void writeQuery(
      ShardBlock.Key key, ShardBlock block, List<Expression> wanted, ArraySql sql) {
    SqlWriter out =
        sql.out()
            .text(
                "SELECT "
                    + (key.isOneInteger()
                        ? key.column(0)
                        : ShardBlock.NAME + ".rowhold_" + key.columns().size())
                    + " AS rowhold_label");
    for (int i = 0; i < wanted.size(); i++) {
      out.text(", ").expression(wanted.get(i)).text(" AS rowhold_value_" + i);
    }
    out.text(" FROM ").name(key.table().name()).text(" AS ").name(key.alias());
    if (key.isOneInteger()) {
      block.writeList(key, sql);
    } else {
      out.text(", ");
      block.writeKeyArrays(key, sql);
      out.text(", (SELECT ");
      sql.array(DataType.BIGINT, block.indexes().stream()).text(")");
      block.writeJoin(key, 1, sql);
    }
  }

  private static Map<Long, @Nullable Object[]> byLabel(ResultSet result, Pipeline pipeline)
      throws SQLException {
    List<ResultColumn> columns = pipeline.values().columns(result);
    Map<Long, @Nullable Object[]> rows = new HashMap<>();
    while (result.next()) {
      @Nullable Object[] row = pipeline.values().readRow(result, columns);
      rows.put(
          ((Number) Objects.requireNonNull(row[0])).longValue(),
          Arrays.copyOfRange(row, 1, row.length));
    }
    return rows;
  }
}
