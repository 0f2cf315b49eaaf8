package io.rowhold.internal.feature.counter;

import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.feature.counter.method.SideStore;
import io.rowhold.internal.feature.counter.method.ValueRows;
import io.rowhold.internal.feature.procedure.store.BuiltIn;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * NUMSET and NUMGEN: autonomous counters with no definition, whose scope is a library and a name.
 */
public final class UnifaceCounters {
  /** No counter has this id. */
  private static final long ID = 0;

  private final Work<Connection> current;

  private UnifaceCounters(Work<Connection> current) {
    this.current = current;
  }

  /** The two procedures, which work on whichever connection is current. */
  public static List<BuiltIn> procedures(Work<Connection> current) {
    UnifaceCounters counters = new UnifaceCounters(current);
    ProcedureStatement.Parameter name = ProcedureStatement.Parameter.in("name", DataType.TEXT);
    ProcedureStatement.Parameter library =
        ProcedureStatement.Parameter.in("library", DataType.TEXT);
    return List.of(
        new BuiltIn(
            new QualifiedName(null, Name.unquoted("NUMSET")),
            List.of(name, ProcedureStatement.Parameter.in("value", DataType.BIGINT), library),
            counters::set),
        new BuiltIn(
            new QualifiedName(null, Name.unquoted("NUMGEN")),
            List.of(
                name,
                ProcedureStatement.Parameter.in("increment", DataType.BIGINT),
                library,
                ProcedureStatement.Parameter.out("value", DataType.BIGINT)),
            counters::generate));
  }

  private void set(@Nullable Object[] values) throws SQLException {
    Series series = series(values);
    long value = (Long) required(values[1], "value");
    commit(
        sql -> {
          sql.install();
          new ValueRows(sql, ValueRows.SHARED_TABLE, ID).set(series, value);
          return true;
        });
  }

  private void generate(@Nullable Object[] values) throws SQLException {
    Series series = series(values);
    long increment = (Long) required(values[1], "increment");
    Optional<Long> value =
        commit(
            sql ->
                Optional.ofNullable(
                    sql.isInstalled()
                        ? new ValueRows(sql, ValueRows.SHARED_TABLE, ID)
                            .advance(series, increment, Long.MAX_VALUE)
                        : null));
    values[3] =
        value.orElseThrow(
            () ->
                Condition.NO_SUCH_OBJECT.error(
                    "The library "
                        + series.scope().get(0)
                        + " has no counter "
                        + series.scope().get(1)
                        + ". Make it with NUMSET first."));
  }

  private <T> T commit(SideStore.Task<T> task) throws SQLException {
    Connection connection = current.run();
    connection.requireWritable("change a counter");
    return connection.atomically(() -> new SideStore(connection, null).commit(task));
  }

  private static Series series(@Nullable Object[] values) throws SQLException {
    return new Series(
        List.of(
            required(values[2], "library").toString().stripTrailing(),
            required(values[0], "name").toString().stripTrailing()),
        "");
  }

  private static Object required(@Nullable Object value, String parameter) throws SQLException {
    if (value == null) {
      throw Condition.NULL_WITHOUT_INDICATOR.error(
          "The " + parameter + " of the counter is NULL. Give it a value.");
    }
    return value;
  }
}
