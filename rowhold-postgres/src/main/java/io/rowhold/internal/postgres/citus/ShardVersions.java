package io.rowhold.internal.postgres.citus;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.RowVersions;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.pipeline.Scope;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A version is a ctid in a shard, and then the value that decides the shard, which no update can
 * change. The shard's own server links each version to the next. A move gives the rows other
 * places, so a transaction that has held versions then fails to commit.
 */
final class ShardVersions implements RowVersions {
  private static final int LONGEST_PLACE = 20;

  /** Any number or date fits. */
  private static final int LONGEST_NUMBER = 60;

  private final Pipeline pipeline;
  private final Table table;
  private final ShardBlock.Key key;
  private final TableRows rows;

  /** The column that decides the shard, as a key. It is empty if there is one shard. */
  private final ShardBlock.Key deciding;

  private @Nullable Scope held;

  ShardVersions(Pipeline pipeline, ShardBlock.Key key, TableRows rows) {
    this.pipeline = pipeline;
    this.table = key.table();
    this.key = key;
    this.rows = rows;
    this.deciding =
        new ShardBlock.Key(
            table,
            key.alias(),
            key.deciding() < 0 ? List.of() : List.of(key.columns().get(key.deciding())));
  }

  /** The table as a constant, which is how Citus's functions take it. */
  static String regclassOf(Table table) {
    return PostgresDialect.writer()
        .text("CAST(")
        .string(PostgresDialect.quote(table.name()))
        .text(" AS regclass)")
        .toSql()
        .text();
  }

  @Override
  public Expression column() {
    Expression place = Expression.Reference.to(key.alias(), Name.exact("ctid"));
    if (deciding.columns().isEmpty()) {
      return new Expression.Cast(place, DataType.of(DataType.Kind.VARCHAR, LONGEST_PLACE));
    }
    Table.Column column = deciding.columns().get(0);
    Expression both =
        new Expression.Opaque(
            List.of("(CAST(", " AS text) || CAST(", " AS text))"),
            List.of(place, Expression.Reference.to(key.alias(), column.name())));
    return new Expression.Cast(
        both,
        column.type().isInteger()
            ? DataType.of(DataType.Kind.VARCHAR, LONGEST_PLACE + LONGEST_NUMBER)
            : DataType.TEXT);
  }

  /**
   * A cursor's snapshot keeps vacuum off. Citus passes on the whole text that a SET LOCAL stands
   * in, and so that cursor.
   */
  @Override
  public Hold hold() {
    if (held == null || !held.stands()) {
      held = pipeline.ledger().scope();
      pipeline.ledger().requestCheck(ShardedLocks.here(table, "ROW SHARE"));
      pipeline
          .ledger()
          .requestCheck(
              "DO $$BEGIN EXECUTE 'SET LOCAL rowhold.holding = on; DECLARE rowhold_versions_"
                  + pipeline.ledger().nextNumber()
                  + " NO SCROLL CURSOR FOR SELECT'; END$$");
    }
    return held::stands;
  }

  @Override
  public List<@Nullable Object> latest(List<Object> versions) throws SQLException {
    @Nullable Object[] latest = new Object[versions.size()];
    boolean isAsItWas =
        !versions.isEmpty()
            && pipeline.test(
                Call.of(
                        "SELECT age(xmin) > 0 FROM pg_catalog.pg_class WHERE oid = to_regclass(?)",
                        PostgresDialect.quote(table.name()))
                    .with(Call.Trait.READS_CATALOG));
    String own = regclassOf(table);
    for (ShardBlock block : isAsItWas ? divide(versions) : List.<ShardBlock>of()) {
      String shard =
          deciding.columns().isEmpty()
              ? "get_shard_id_for_distribution_column(" + own + ")"
              : Long.toString(block.shard());
      ArraySql sql = new ArraySql(pipeline, new Object[0]);
      sql.out()
          .text(
              "SELECT CAST(currtid2(shard_name("
                  + own
                  + ", "
                  + shard
                  + ", false), place) AS text) FROM unnest(");
      // The count only leads the query to the shard's server.
      places(block, versions, sql)
          .text(") WITH ORDINALITY AS given (place, number), (SELECT count(*)");
      writeRows(block, versions, sql).text(") AS lead ORDER BY number");
      List<String> found =
          pipeline.list(sql.call().with(Call.Trait.READS_NO_COUNT), row -> row.getString(1));
      for (int i = 0; i < found.size(); i++) {
        int index = block.indexes().get(i);
        latest[index] = found.get(i) + valueIn(versions.get(index));
      }
    }
    return Arrays.asList(latest);
  }

  @Override
  public List<@Nullable RowId> keysIn(List<Object> versions) throws SQLException {
    return keysIn(versions, "");
  }

  /** Each copy of a reference table has the row in another place, so it is deleted by its key. */
  @Override
  public boolean deleteUnchanged(Object version) throws SQLException {
    RowId id = keysIn(List.of(version), " FOR UPDATE").get(0);
    return id != null && rows.delete(id);
  }

  private List<@Nullable RowId> keysIn(List<Object> versions, String locking) throws SQLException {
    Map<Object, RowId> keys = new HashMap<>();
    for (ShardBlock block : divide(versions)) {
      ArraySql sql = new ArraySql(pipeline, new Object[0]);
      sql.out().text("SELECT ").expression(column());
      rows.identity().forEach(part -> sql.out().text(", ").expression(part));
      writeRows(block, versions, sql).text(locking);
      for (@Nullable Object[] row :
          pipeline.list(
              sql.call().about(table.name()),
              found -> pipeline.values().readRow(found, pipeline.values().columns(found)))) {
        keys.put(Objects.requireNonNull(row[0]), new RowId(Arrays.stream(row).skip(1).toArray()));
      }
    }
    return versions.stream().<@Nullable RowId>map(keys::get).toList();
  }

  private SqlWriter writeRows(ShardBlock block, List<Object> versions, ArraySql sql) {
    sql.out().text(" FROM ").name(table.name()).text(" AS ").name(key.alias());
    if (!deciding.columns().isEmpty()) {
      block.writeList(deciding, sql);
    }
    sql.out()
        .text(
            (deciding.columns().isEmpty() ? " WHERE " : " AND ")
                + PostgresDialect.quote(key.alias())
                + ".ctid = ANY (");
    return places(block, versions, sql).text(")");
  }

  private static SqlWriter places(ShardBlock block, List<Object> versions, ArraySql sql) {
    return sql.array(
        DataType.other("tid"),
        block.indexes().stream()
            .map(index -> (String) versions.get(index))
            .map(version -> version.substring(0, version.indexOf(')') + 1)));
  }

  private List<ShardBlock> divide(List<Object> versions) throws SQLException {
    boolean isInteger = deciding.isOneInteger();
    return ShardBlock.divide(
        pipeline,
        deciding,
        versions.stream()
            .map(ShardVersions::valueIn)
            .map(
                value -> new RowId(new Object[] {isInteger ? (Object) Long.valueOf(value) : value}))
            .toList());
  }

  private static String valueIn(Object version) {
    return ((String) version).substring(((String) version).indexOf(')') + 1);
  }
}
