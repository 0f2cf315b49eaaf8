package io.rowhold.internal.feature.data;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.Usage;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.statement.plan.InlineDraw;
import io.rowhold.internal.statement.plan.PerRowDraws;
import io.rowhold.internal.statement.plan.Plans;
import io.rowhold.internal.statement.plan.StatementPlan;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes the steps of a plan in order: draws, locks, the engine. Call it inside a statement. */
final class PlanRunner {
  private static final int MOST_DRAWS = 100;

  private final Connection connection;
  private final Inputs inputs;
  private final Planner planner;
  private final Plans<StatementPlan> plans = new Plans<>();

  /** Sends the values of some runs to the engine. */
  interface Sending<T> {
    T send(List<@Nullable Object[]> values) throws SQLException;
  }

  /** Binds and renders a statement. */
  interface Planner {
    StatementPlan plan(DataStatement statement, Binding binding, Connection connection)
        throws SQLException;
  }

  PlanRunner(Connection connection, Inputs inputs, Planner planner) {
    this.planner = planner;
    this.connection = connection;
    this.inputs = inputs;
  }

  StatementPlan plan(DataStatement statement, Variables variables) throws SQLException {
    return plans
        .get(statement, inputs, variables, binding -> planner.plan(statement, binding, connection))
        .work();
  }

  /** Runs a query under its locks. The caller closes the result. */
  Spool read(StatementPlan plan, Variables variables, long mostRows) throws SQLException {
    PerRowDraws perRow = plan.perRow();
    boolean storesNothing = perRow == null || perRow.target() == null;
    if (storesNothing) {
      inputs.beforeUnstoredDraws(plan.usage());
    }
    @Nullable Object[] values = inputs.values(plan.usage(), variables);
    lockForOneRun(plan, locks(plan, storesNothing), values);
    Spool result = new Spool(mostRows);
    try {
      fill(result, plan, values);
    } catch (SQLException | RuntimeException e) {
      result.close();
      throw e;
    }
    result.start(plan.labelled(result.columns()));
    return result;
  }

  /**
   * Draws and locks for some runs of a write, and sends them. If a writer that bypasses a counter
   * takes a number first, it all happens again for as long as that gives other numbers.
   */
  <T> T write(StatementPlan plan, List<? extends Variables> runs, Sending<T> sending)
      throws SQLException {
    List<Integer> repeatable = inputs.repeatableDraws(plan.usage());
    if (repeatable.isEmpty()) {
      return send(plan, inputs.valuesOfAll(plan.usage(), runs), sending);
    }
    Set<List<@Nullable Object>> tried = new HashSet<>();
    while (true) {
      List<@Nullable Object> drawn = new ArrayList<>();
      Optional<T> sent =
          connection
              .transaction()
              .attempt(
                  () -> {
                    List<@Nullable Object[]> values = inputs.valuesOfAll(plan.usage(), runs);
                    values.forEach(run -> repeatable.forEach(place -> drawn.add(run[place])));
                    return send(plan, values, sending);
                  },
                  error ->
                      Condition.DUPLICATE_KEY.is(error)
                          && tried.add(drawn)
                          && tried.size() < MOST_DRAWS);
      if (sent.isPresent()) {
        return sent.get();
      }
    }
  }

  /** Runs a write, or LOCK TABLE, once. */
  long writeOne(StatementPlan plan, Variables variables, WrittenRows rows) throws SQLException {
    NumberedRows numbered = inputs.numberedRows(plan);
    long count =
        plan.keyHandovers().isEmpty()
            ? drawAndWrite(plan, variables, rows)
            : writeUnlessKeysPass(plan, variables, rows);
    if (numbered != null) {
      numbered.require(count);
    }
    return count;
  }

  /** Tells a duplicate key from one that the engine has met only on the way. */
  private long writeUnlessKeysPass(StatementPlan plan, Variables variables, WrittenRows rows)
      throws SQLException {
    List<SQLException> duplicates = new ArrayList<>();
    Optional<Long> count =
        connection
            .transaction()
            .attempt(
                () -> drawAndWrite(plan, variables, rows),
                error ->
                    (Condition.DUPLICATE_KEY.is(error) || Condition.DUPLICATE_ROW.is(error))
                        && duplicates.add(error));
    if (count.isPresent()) {
      return count.get();
    }
    for (Query handovers : plan.keyHandovers()) {
      try (Spool found = read(plan(DataStatement.Select.of(handovers), variables), variables, 1)) {
        if (found.size() > 0) {
          throw Condition.NOT_SUPPORTED.error(
              "This engine checks a unique key after each row, and this statement gives a row of "
                  + requireNonNull(plan.change().table()).name()
                  + " a key that another gives up. Move the keys to unused values first.",
              duplicates.get(0));
        }
      }
    }
    throw duplicates.get(0);
  }

  private long drawAndWrite(StatementPlan plan, Variables variables, WrittenRows rows)
      throws SQLException {
    InlineDraw inline = plan.inlineDraw();
    List<String> call = inline == null ? null : inputs.engineCall(inline).orElse(null);
    if (inline != null && call != null) {
      @Nullable Object[] values = inputs.valuesWithoutDraw(plan.usage(), variables);
      StatementPlan chosen = inputs.askEngine(inline, values) ? plan.drawingBy(call) : plan;
      return send(chosen, Collections.singletonList(values), runs -> rows.write(chosen, values));
    }
    Statements.Prepared prepared = plan.prepared();
    return write(
        plan,
        List.of(variables),
        values -> {
          if (prepared == null) {
            connection.engine().locks().acquireRequested();
            return 0L;
          }
          return isLoneWrite(plan) && !rows.areWanted(plan)
              ? connection.change(plan.change(), () -> prepared.writeAlone(values.get(0)))
              : rows.write(plan, values.get(0));
        });
  }

  /** Takes the locks of one run of a write. */
  void lock(StatementPlan plan, @Nullable Object[] values) throws SQLException {
    connection.engine().locks().takeAll(locks(plan, false), values);
  }

  private <T> T send(StatementPlan plan, List<@Nullable Object[]> runs, Sending<T> sending)
      throws SQLException {
    List<Locks.Request> locks = locks(plan, !plan.writes());
    if (runs.size() == 1) {
      lockForOneRun(plan, locks, runs.get(0));
    } else {
      for (@Nullable Object[] values : runs) {
        connection.engine().locks().takeAll(locks, values);
      }
    }
    forewarnOfFunctions(plan);
    T result = sending.send(runs);

    announceFunctions(plan);
    return result;
  }

  private void lockForOneRun(
      StatementPlan plan, List<Locks.Request> locks, @Nullable Object[] values)
      throws SQLException {
    if (plan.prepared() != null && connection.freshness().isOnFirstTry()) {
      connection.engine().locks().requestAll(locks, values);
    } else {
      connection.engine().locks().takeAll(locks, values);
    }
  }

  /** A draw from a cache needs nothing of the engine, so neither does a query for just that. */
  private void fill(Spool result, StatementPlan plan, @Nullable Object[] values)
      throws SQLException {
    List<Expression.Parameter> echoed = plan.echoed();
    if (echoed.isEmpty() || !plan.usage().draws()) {
      Statements.Prepared prepared = requireNonNull(plan.prepared());
      forewarnOfFunctions(plan);
      if (connection.commitPolicy().commitsByItself() && readsByKey(plan)) {
        prepared.queryAlone(values, result);
      } else {
        prepared.query(values, result);
      }
      announceFunctions(plan);
      return;
    }
    List<ResultColumn> columns = new ArrayList<>(echoed.size());
    @Nullable Object[] row = new Object[echoed.size()];
    for (Expression.Parameter parameter : echoed) {
      row[columns.size()] = values[parameter.index()];
      columns.add(new ResultColumn("", parameter.type(), true));
    }
    result.start(columns);
    result.accept(row);
  }

  private boolean isLoneWrite(StatementPlan plan) {
    Table target = plan.change().table();
    return connection.commitPolicy().isLoneWrite()
        && !(plan.bound().tree() instanceof DataStatement.Insert)
        && plan.keyHandovers().isEmpty()
        && hasNoSideEffect(plan)
        && target != null
        && target.hooks().isEmpty();
  }

  private static boolean readsByKey(StatementPlan plan) {
    List<Usage.Read> reads = plan.usage().reads();
    return reads.size() == 1
        && reads.get(0).key() != null
        && hasNoSideEffect(plan)
        && plan.bound().tree() instanceof DataStatement.Select select
        && select.forUpdate() == null
        && select.query().with().isEmpty()
        && select.query().body() instanceof Query.Select body
        && body.from().size() == 1
        && body.from().get(0) instanceof Source.Named;
  }

  private static boolean hasNoSideEffect(StatementPlan plan) {
    return !plan.usage().callsUnknownFunction() && !plan.usage().draws();
  }

  /** A read that is its whole transaction is repeatable without RR's locks. */
  private List<Locks.Request> locks(StatementPlan plan, boolean onlyReads) throws SQLException {
    return plan.locks(
        connection.settings().locksReads()
            && !(onlyReads && connection.commitPolicy().commitsByItself()));
  }

  void forewarnOfFunctions(StatementPlan plan) throws SQLException {
    if (plan.usage().mayCallUnknownFunction()) {
      connection.forewarn(plan.changeByCalls());
    }
  }

  void announceFunctions(StatementPlan plan) throws SQLException {
    if (plan.usage().changesSettings()) {
      connection.announce(Change.DEFINITION);
    }
    if (plan.usage().mayCallUnknownFunction()) {
      connection.announce(plan.changeByCalls());
    }
  }
}
