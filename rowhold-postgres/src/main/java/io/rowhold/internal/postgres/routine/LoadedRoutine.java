package io.rowhold.internal.postgres.routine;

import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Routine;
import io.rowhold.internal.engine.routine.Routines;
import io.rowhold.internal.engine.routine.RowBuffer;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresTypes;
import io.rowhold.internal.sql.render.Sql;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.support.value.EngineValue;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls one routine. At first it is a DO block, which the server plans anew each time. One that is
 * called again and again becomes a temporary function, where the role and the connection allow it.
 */
final class LoadedRoutine implements Routines.Loaded {
  private static final int CALLS_AS_BLOCK = 2;
  private static final int COUNTS = 3;

  private final Pipeline pipeline;
  private final Routine routine;
  private final List<Slot> shared;

  /**
   * Unlike any other, since the driver takes two statements of one text to have the same columns.
   */
  private final String name = Name.invented("rowhold_loop_").folded();

  private final String quotedBody;
  private final String input;
  private final TemporaryFunction function;
  private final boolean writes;
  private long calls;

  LoadedRoutine(Routine routine, Pipeline pipeline, Transactions transactions) {
    this.pipeline = pipeline;
    this.routine = routine;
    this.shared = routine.slots().stream().filter(Slot::shared).toList();
    this.quotedBody = quotedBody(routine);
    this.input =
        "DECLARE "
            + name
            + "_in NO SCROLL CURSOR FOR SELECT "
            + Stream.of(
                    shared.stream()
                        .map(slot -> "CAST(? AS " + PostgresTypes.ofValue(slot.type()) + ")"),
                    routine.fed().stream()
                        .flatMap(rows -> rows.types().stream())
                        .map(ArrayColumns::marker))
                .flatMap(Function.identity())
                .map(value -> ", " + value)
                .collect(Collectors.joining("", "CAST(? AS bigint)", ""));
    this.function = new TemporaryFunction(name, quotedBody, pipeline, transactions);
    this.writes =
        !routine.actions(Action.Draw.class).isEmpty()
            || routine.actions(Action.Run.class).stream()
                .anyMatch(run -> !(run.statement() instanceof DataStatement.Select));
  }

  @Override
  public Routines.Result call(
      @Nullable Object[] values, List<List<@Nullable Object[]>> fed, long lastCheckpoint)
      throws SQLException {
    String run =
        ++calls > CALLS_AS_BLOCK && function.isReady() ? function.call() : "DO " + quotedBody;
    List<Expression.Parameter> parameters =
        new ArrayList<>(List.of(new Expression.Parameter(values.length, DataType.BIGINT)));
    shared.forEach(slot -> parameters.add(slot.value()));
    @Nullable Object[] bound = Arrays.copyOf(values, values.length + 1);
    bound[values.length] = lastCheckpoint;
    List<Object> arrays = new ArrayList<>();
    for (int i = 0; i < fed.size(); i++) {
      arrays.addAll(
          ArrayColumns.values(routine.fed().get(i).types(), fed.get(i), pipeline.values()));
    }
    Sql sql =
        new Sql(input + ";" + run + ";FETCH " + name + "_out;CLOSE " + name + "_out", parameters);
    Routines.Result result =
        pipeline.run(
            Call.of(sql, bound, arrays.toArray()).with(Call.Trait.PLANNED_AFRESH),
            statement -> {
              statement.getMoreResults();
              statement.getMoreResults();
              return result(statement.getResultSet(), values);
            });
    if (writes && result.statements() > 0) {
      pipeline.ledger().noteChange();
    }
    return result;
  }

  @Override
  public void read(RowBuffer rows, RowSink sink) throws SQLException {
    String cursor = name + "_" + rows.index();
    pipeline.stream(
        Call.of("FETCH ALL " + cursor),
        row -> {
          for (int i = 0; i < row.length; i++) {
            row[i] =
                row[i] instanceof String text && rows.types().get(i).kind() == DataType.Kind.OTHER
                    ? new EngineValue(rows.types().get(i).otherName(), text)
                    : row[i];
          }
          sink.accept(row);
        });
    pipeline.execute(Call.of("CLOSE " + cursor));
  }

  @Override
  public void close() {
    function.drop();
  }

  boolean isSameAs(Routine other) {
    return quotedBody(other).equals(quotedBody);
  }

  private String quotedBody(Routine written) {
    return "$" + name + "$" + RoutineWriter.write(written, name) + "$" + name + "$";
  }

  private Routines.Result result(ResultSet row, @Nullable Object[] before) throws SQLException {
    row.next();
    @Nullable Object[] values = before.clone();
    for (int i = 0; i < shared.size(); i++) {
      values[shared.get(i).index()] =
          pipeline.values().read(row, COUNTS + 1 + i, shared.get(i).type());
    }
    return new Routines.Result(row.getInt(1), values, row.getLong(2), row.getLong(3));
  }
}
