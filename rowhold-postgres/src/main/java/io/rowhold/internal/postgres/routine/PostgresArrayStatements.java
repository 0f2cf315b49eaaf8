package io.rowhold.internal.postgres.routine;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.ArrayStatements;
import io.rowhold.internal.postgres.citus.ClusterForms;
import io.rowhold.internal.postgres.citus.ShardedLocks;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.rows.LockSql;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Query;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins a statement to one array for each of its parameters. */
final class PostgresArrayStatements implements ArrayStatements {
  private static final String BLOCK = "rowhold_block";

  /** The column indnullsnotdistinct is not in every version. */
  private static final String IS_PLAIN =
      """
      SELECT relkind = 'r' AND NOT relhassubclass AND NOT EXISTS (SELECT FROM pg_inherits WHERE inhrelid = pg_class.oid)
        AND NOT EXISTS (
          SELECT FROM pg_attribute
          WHERE attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped
            AND (attgenerated <> '' OR (SELECT typtype = 'd' FROM pg_type WHERE oid = atttypid)
              OR (SELECT NOT collisdeterministic FROM pg_collation WHERE oid = attcollation)))
        AND NOT EXISTS (
          SELECT FROM pg_index
          WHERE indrelid = pg_class.oid AND (indisexclusion OR indisunique AND (
            indexprs IS NOT NULL OR indpred IS NOT NULL OR NOT indimmediate OR NOT indisvalid
            OR to_jsonb(pg_index) ->> 'indnullsnotdistinct' = 'true'
            OR EXISTS (SELECT FROM pg_collation WHERE oid = ANY (indcollation) AND NOT collisdeterministic))))
      FROM pg_class WHERE oid = to_regclass(?)
      """;

  private final Pipeline pipeline;

  PostgresArrayStatements(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  @Override
  public void query(
      DataStatement.Select query,
      List<DataType> types,
      List<@Nullable Object[]> values,
      Answers answers)
      throws SQLException {
    SqlWriter out = writer().text("SELECT * FROM (").statement(query).text(") AS rowhold_query");
    lateral(
        out.toSql().text(),
        ClusterForms.takesOffset(pipeline, query.query()),
        types,
        values,
        answers);
  }

  @Override
  public void lock(Locks.OfRow row, List<DataType> types, List<@Nullable Object[]> values)
      throws SQLException {
    SqlWriter out = writer().text("SELECT FROM ").name(row.table().name());
    for (int i = 0; i < row.columns().size(); i++) {
      out.text(i == 0 ? " WHERE " : " AND ")
          .name(row.columns().get(i))
          .text(" = (")
          .expression(row.key().get(i))
          .text(")");
    }
    String find = out.toSql().text();
    BitSet locked = new BitSet();
    if (row.table().sharding() == null) {
      lateral(
          find + LockSql.ofRow(row.exclusive(), true),
          true,
          types,
          values,
          (index, none) -> locked.set(index));
    } else {
      lockInShards(row, types, values, locked);
    }
    List<@Nullable Object[]> missing =
        IntStream.range(0, values.size())
            .filter(i -> !locked.get(i))
            .mapToObj(values::get)
            .toList();
    if (!missing.isEmpty()) {
      Locks.TableLock ifAbsent = row.ifAbsent();
      if (ifAbsent != null && !pipeline.ledger().holds(row.table().name(), ifAbsent)) {
        pipeline
            .ledger()
            .requestLock(
                row.table().name(), ifAbsent, LockSql.ofTable(row.table(), ifAbsent, true));
      }
      lateral(
          find,
          row.table().sharding() == null,
          types,
          missing,
          (index, none) -> {
            throw Condition.NOWAIT_REFUSED.error(
                "A row of " + row.table().name() + " has escaped its lock.");
          });
    }
  }

  @Override
  public long write(
      DataStatement.Write given, List<DataType> types, List<@Nullable Object[]> values)
      throws SQLException {
    DataStatement.Write write = ClusterForms.of(pipeline, given, DataStatement.Write.class);
    SqlWriter out = writer();
    if (write instanceof DataStatement.Insert insert) {
      out.text("INSERT INTO ")
          .name(insert.table())
          .text(" (")
          .names(insert.columns())
          .text(") SELECT ");
      out.list(((Query.Values) insert.rows().body()).rows().get(0), ", ", out::expression)
          .text(" FROM " + block(types));
    } else if (write instanceof DataStatement.Update update) {
      out.text("UPDATE ").source(update.table()).text(" SET ").assignments(update.assignments());
      out.text(" FROM " + block(types) + " WHERE ").expression(requireNonNull(update.where()));
    } else {
      out.text("DELETE FROM ")
          .source(write.target())
          .text(" USING " + block(types) + " WHERE ")
          .expression(requireNonNull(((DataStatement.Delete) write).where()));
    }
    long count =
        pipeline.execute(call(out.toSql().text(), types, values).about(write.target().name()));
    if (count > 0) {
      pipeline.ledger().noteChange();
    }
    return count;
  }

  @Override
  public boolean isPlain(Table table) throws SQLException {
    return pipeline.test(Call.of(IS_PLAIN, PostgresDialect.quote(table.name())));
  }

  @Override
  public Duration statementLimit() throws SQLException {
    return pipeline
        .list(
            Call.of(
                "SELECT extract(epoch FROM CAST(current_setting('statement_timeout') AS interval)) * 1000"),
            row -> Duration.ofMillis(row.getLong(1)))
        .get(0);
  }

  /** The keys are computed first, since they decide the shards. */
  private void lockInShards(
      Locks.OfRow row, List<DataType> types, List<@Nullable Object[]> values, BitSet locked)
      throws SQLException {
    SqlWriter out = writer().text("SELECT ");
    List<Integer> indexes = new ArrayList<>();
    List<RowId> keys = new ArrayList<>();
    lateral(
        out.list(row.key(), ", ", out::expression).toSql().text(),
        true,
        types,
        values,
        (index, key) -> {
          if (!Arrays.asList(key).contains(null)) {
            indexes.add(index);
            keys.add(new RowId(Arrays.stream(key).toArray()));
          }
        });
    List<Boolean> found =
        ShardedLocks.lockRows(pipeline, row, keys, LockSql.ofRow(row.exclusive(), true));
    IntStream.range(0, keys.size()).filter(found::get).forEach(i -> locked.set(indexes.get(i)));
  }

  /**
   * An OFFSET keeps the runs apart: the planner could make a join of them, which mixes their rows.
   */
  private void lateral(
      String query,
      boolean apart,
      List<DataType> types,
      List<@Nullable Object[]> values,
      Answers answers)
      throws SQLException {
    String text =
        "SELECT "
            + BLOCK
            + ".rowhold_number, rowhold_found.* FROM "
            + block(types)
            + ", LATERAL ("
            + query
            + (apart ? " OFFSET 0" : "")
            + ") AS rowhold_found";
    pipeline.stream(
        call(text, types, values),
        row ->
            answers.accept(
                ((Number) requireNonNull(row[0])).intValue() - 1,
                Arrays.copyOfRange(row, 1, row.length)));
  }

  private Call call(String text, List<DataType> types, List<@Nullable Object[]> values) {
    Object[] arrays =
        types.isEmpty()
            ? new Object[] {values.size()}
            : ArrayColumns.values(types, values, pipeline.values()).toArray();
    return Call.of(text, arrays).with(Call.Trait.PLANNED_AFRESH).with(Call.Trait.AVOIDS_OWN_TABLES);
  }

  /** A subquery hides an array's length, as in {@link RowSql}. */
  private static String block(List<DataType> types) {
    if (types.isEmpty()) {
      return "generate_series(1, ?) AS " + BLOCK + " (rowhold_number)";
    }
    return types.stream()
            .map(type -> "(SELECT " + ArrayColumns.marker(type) + ")")
            .collect(Collectors.joining(", ", "unnest(", ") WITH ORDINALITY AS " + BLOCK))
        + IntStream.range(0, types.size())
            .mapToObj(i -> "rowhold_" + i + ", ")
            .collect(Collectors.joining("", " (", "rowhold_number)"));
  }

  private static SqlWriter writer() {
    return PostgresDialect.writer(parameter -> BLOCK + ".rowhold_" + parameter.index());
  }
}
