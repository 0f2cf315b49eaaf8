package io.rowhold.internal.feature.procedure.blocks;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.feature.procedure.translate.Footprint;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.ForUpdate;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the operations that read and lock rows. Each is a question for the whole block. */
final class Lookups {
  private static final Object[] NO_VALUES = {};

  private final BlockPlan plan;

  Lookups(BlockPlan plan) {
    this.plan = plan;
  }

  static int[] indexes(List<Slot> slots) {
    return slots.stream().mapToInt(Slot::index).toArray();
  }

  /** With no row, the slots become unknown. */
  static void store(@Nullable Object @Nullable [] row, int[] into, Pass pass) {
    for (int i = 0; i < into.length; i++) {
      pass.values[into[i]] = row == null ? Pass.UNKNOWN : row[i];
    }
  }

  Operation of(Footprint footprint) throws Dependence, SQLException {
    Action action = footprint.action();
    if (action instanceof Action.Run run) {
      return into(
          reading((DataStatement.Select) run.statement(), footprint, footprint.reads()),
          run.into(),
          run.count());
    } else if (action instanceof Action.LockAndRead read) {
      Dependence.when(
          footprint.reads().stream().anyMatch(table -> plan.tables().written(table) != null),
          footprint,
          "fetches a value from a table that the loop writes");
      return into(
          reading(asQuery(read), footprint, Set.of(read.table())), read.into(), read.count());
    }
    Action.Fill fill = (Action.Fill) action;
    Reading reading = reading(fill.query(), footprint, footprint.reads());
    return pass -> {
      List<@Nullable Object[]> rows = reading.rows(pass);
      if (rows == null) {
        throw Halt.forAnswers();
      }
      pass.buffers.put(fill.rows(), rows);
      pass.values[fill.rows().size().index()] = (long) rows.size();
    };
  }

  Operation lock(Locks.Request request) {
    Locks locks = plan.place().connection().engine().locks();
    if (!(request instanceof Locks.OfRow row)) {
      Question question =
          plan.question(Question.Kind.LOCKS, (values, answers) -> locks.take(request, NO_VALUES));
      return pass -> question.rows(NO_VALUES, pass);
    }
    Operands<List<Expression>> key = Operands.of(row.key());
    Locks.OfRow each = row.withKey(key.tree());
    Question question =
        plan.question(
            Question.Kind.LOCKS,
            (values, answers) -> {
              plan.engine().lock(each, key.types(), values);
              for (int i = 0; i < values.size(); i++) {
                answers.accept(i, NO_VALUES);
              }
            });
    return pass -> question.rows(key.in(pass), pass);
  }

  /** Gives the rows of a query, or null until the engine has. */
  private interface Reading {
    @Nullable List<@Nullable Object[]> rows(Pass pass) throws Halt;
  }

  /** The guess is that it finds one row. */
  private static Operation into(Reading reading, List<Slot> targets, Slot count) {
    int[] into = indexes(targets);
    return pass -> {
      List<@Nullable Object[]> rows = reading.rows(pass);
      pass.values[count.index()] = rows == null ? 1L : rows.size();
      if (rows == null || !rows.isEmpty()) {
        store(rows == null ? null : rows.get(0), into, pass);
      }
    };
  }

  private Reading reading(DataStatement.Select query, Footprint footprint, Set<Table> tables)
      throws Dependence, SQLException {
    Dependence.when(query.skipsLocked(), footprint, "skips locked rows, so it must not lock ahead");
    Operands<DataStatement.Select> operands = Operands.of(query);
    Question question =
        plan.question(
            query.forUpdate() == null ? Question.Kind.READS : Question.Kind.LOCKS,
            (values, answers) ->
                plan.send(
                    footprint,
                    values.size(),
                    () -> plan.engine().query(operands.tree(), operands.types(), values, answers)));
    WrittenTable written =
        tables.stream()
            .map(plan.tables()::written)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (written == null) {
      return pass -> question.rows(operands.in(pass), pass);
    }
    // The rows of a table that the loop writes are as the block found them until it writes them.
    Key key = written.keyOfRead(operands.tree(), footprint);
    return pass -> {
      @Nullable Object[] values = operands.in(pass);
      if (values != null && pass.journal.hasWritten(written, key.of(values))) {
        throw Halt.forRoutine();
      }
      return question.rows(values, pass);
    };
  }

  private static DataStatement.Select asQuery(Action.LockAndRead read) {
    List<Expression> tests =
        IntStream.range(0, read.key().size())
            .<Expression>mapToObj(
                i ->
                    new Expression.Binary(
                        Operator.EQUAL,
                        Expression.Reference.to(read.alias(), read.table().primaryKey().get(i)),
                        read.key().get(i).value()))
            .toList();
    Query query =
        Query.of(
            Query.Select.of(
                read.values().stream().<Query.Item>map(Query.Single::of).toList(),
                List.of(new Source.Named(read.table().name(), read.alias())),
                Expression.And.of(tests)));
    return new DataStatement.Select(
        List.of(),
        query,
        List.of(),
        new ForUpdate(
            List.of(),
            read.ifLocked() == ForUpdate.IfLocked.SKIP_LOCKED
                ? read.ifLocked()
                : ForUpdate.IfLocked.NOWAIT));
  }
}
