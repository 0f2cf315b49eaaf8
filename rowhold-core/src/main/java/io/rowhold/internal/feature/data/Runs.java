package io.rowhold.internal.feature.data;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Change;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.lock.StatementLocks;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Isolation;
import io.rowhold.internal.sql.tree.LockRequest;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.BoundStatement;
import io.rowhold.internal.statement.bind.KeyMatch;
import io.rowhold.internal.statement.bind.Usage;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps that every data statement is made of. Call them inside a statement. */
final class Runs {
  private static final int MOST_DRAWS = 100;

  private final Connection connection;
  private final Inputs inputs;
  private final Planner planner;
  private final Plans<Ready> plans = new Plans<>();

  /** Sends the values of some runs to the engine. */
  interface Sending<T> {
    T send(List<@Nullable Object[]> values) throws SQLException;
  }

  /** Binds and renders a statement. */
  interface Planner {
    Ready plan(DataStatement statement, Binding binding, Statements engine) throws SQLException;
  }

  Runs(Connection connection, Inputs inputs, Planner planner) {
    this.planner = planner;
    this.connection = connection;
    this.inputs = inputs;
  }

  Plan<Ready> plan(DataStatement statement, Variables variables) throws SQLException {
    return plans.get(
        statement,
        inputs,
        variables,
        binding -> planner.plan(statement, binding, connection.engine().statements()));
  }

  /** Runs a query under its locks. The caller closes the result. */
  Spool read(DataStatement statement, Plan<Ready> plan, Variables variables) throws SQLException {
    Split split = plan.work().split();
    Table target = split == null ? null : split.target();
    boolean loneQuery = target == null && connection.caller().commitsByItself();
    if (loneQuery) {
      inputs.allowUnstored(plan.usage());
    }
    @Nullable Object[] values = inputs.values(plan.usage(), variables);
    if (target != null && requireNonNull(split).updates()) {
      lockRowsToUpdate(
          plan, target, values, statement.locks().stream().anyMatch(LockRequest::nowait));
    }
    new StatementLocks(
            connection,
            plan.usage().reads(),
            target == null ? null : new StatementLocks.Write(target, false, null),
            values)
        .take(statement.locks(), isTwoPhase() && !loneQuery);
    Spool result = new Spool();
    try {
      fill(result, plan, values);
    } catch (SQLException | RuntimeException e) {
      result.close();
      throw e;
    }
    List<String> labels = plan.work().bound().labels();
    List<ResultColumn> columns = result.columns();
    if (labels.size() == columns.size()) {
      List<ResultColumn> labelled = new ArrayList<>(columns.size());
      columns.forEach(column -> labelled.add(column.labelled(labels.get(labelled.size()))));
      result.start(labelled);
    }
    return result;
  }

  /**
   * Draws and locks for some runs of a write, and sends them. If a writer that bypasses a counter
   * takes a number first, it all happens again for as long as that gives other numbers.
   */
  <T> T write(
      DataStatement statement, Plan<Ready> plan, List<? extends Variables> runs, Sending<T> sending)
      throws SQLException {
    List<Integer> repeatable = inputs.repeatableDraws(plan.usage());
    if (repeatable.isEmpty()) {
      return send(statement, plan, inputs.valuesOfAll(plan.usage(), runs), sending);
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
                    return send(statement, plan, values, sending);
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
  Outcome writeOne(
      DataStatement statement,
      Plan<Ready> plan,
      Variables variables,
      @Nullable List<Name> generatedKeys)
      throws SQLException {
    Statements.Prepared prepared = plan.work().prepared();
    return write(
        statement,
        plan,
        List.of(variables),
        values -> {
          if (prepared == null) {
            connection.engine().locks().acquireRequested();
            return Outcome.NONE;
          }
          Change change = plan.work().change();
          return connection.change(
              change,
              () ->
                  change.kind() == Change.Kind.INSERT
                      ? Insertion.run(
                          connection,
                          inputs,
                          requireNonNull(change.table()),
                          prepared,
                          values.get(0),
                          generatedKeys)
                      : Outcome.of(
                          isLoneWrite(plan)
                              ? prepared.writeAlone(values.get(0))
                              : prepared.write(values.get(0))));
        });
  }

  private <T> T send(
      DataStatement statement, Plan<Ready> plan, List<@Nullable Object[]> runs, Sending<T> sending)
      throws SQLException {
    BoundStatement.Target target = plan.work().bound().target();
    StatementLocks.Write write =
        target == null
            ? null
            : new StatementLocks.Write(
                target.table(), !(statement instanceof DataStatement.Insert), target.key());
    for (@Nullable Object[] values : runs) {
      new StatementLocks(connection, plan.usage().reads(), write, values)
          .take(
              statement.locks(),
              isTwoPhase() && (target != null || !connection.caller().commitsByItself()));
    }
    T result = sending.send(runs);
    announceFunctions(plan);
    return result;
  }

  /** A draw from a cache needs nothing of the engine, so neither does a query for just that. */
  private void fill(Spool result, Plan<Ready> plan, @Nullable Object[] values) throws SQLException {
    List<Expression.Parameter> echoed = plan.work().echoed();
    if (echoed.isEmpty() || !plan.usage().draws()) {
      Statements.Prepared prepared = requireNonNull(plan.work().prepared());
      if (connection.caller().commitsByItself() && readsByKey(plan)) {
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

  /** At any isolation level, a row must not change between being found and taking its number. */
  private void lockRowsToUpdate(
      Plan<Ready> plan, Table target, @Nullable Object[] values, boolean nowait)
      throws SQLException {
    DataStatement.Select source = (DataStatement.Select) plan.work().bound().tree();
    Query.Select rows = (Query.Select) source.query().body();
    KeyMatch key =
        KeyMatch.find(target, ((Source.Named) rows.from().get(0)).exposedName(), rows.where());
    if (key == null) {
      connection.engine().locks().lockTable(target, Locks.TableLock.SOLE_WRITER, nowait);
    } else {
      connection
          .engine()
          .locks()
          .lockRow(target, key.columns(), key.values(), values, true, nowait);
    }
  }

  private boolean isLoneWrite(Plan<Ready> plan) {
    Table target = plan.work().change().table();
    return connection.caller().isLoneWrite()
        && hasNoSideEffect(plan)
        && target != null
        && target.hooks().isEmpty();
  }

  private static boolean readsByKey(Plan<Ready> plan) {
    List<Usage.Read> reads = plan.usage().reads();
    return reads.size() == 1
        && reads.get(0).key() != null
        && hasNoSideEffect(plan)
        && plan.work().bound().tree() instanceof DataStatement.Select select
        && select.query().with().isEmpty()
        && select.query().body() instanceof Query.Select body
        && body.from().size() == 1
        && body.from().get(0) instanceof Source.Named;
  }

  private static boolean hasNoSideEffect(Plan<Ready> plan) {
    return !plan.usage().callsUnknownFunction() && !plan.usage().draws();
  }

  private boolean isTwoPhase() {
    return connection.settings().isolation() == Isolation.RR;
  }

  private void announceFunctions(Plan<Ready> plan) throws SQLException {
    if (plan.usage().changesSettings()) {
      connection.announce(Change.DEFINITION);
    }
    if (plan.usage().mayCallUnknownFunction()) {
      connection.announce(Change.UNKNOWN);
    }
  }
}
