package io.rowhold.internal.feature.procedure.translate;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.RowBuffer;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.feature.data.Calculator;
import io.rowhold.internal.feature.data.DataStatements;
import io.rowhold.internal.feature.data.NumberedRows;
import io.rowhold.internal.feature.queue.Queues;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.lock.StatementLocks;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Returning;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.BoundStatement;
import io.rowhold.internal.statement.bind.Functions;
import io.rowhold.internal.statement.bind.Usage;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.statement.plan.PerRowDraws;
import io.rowhold.internal.statement.plan.StatementPlan;
import io.rowhold.internal.statement.translation.Typed;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Adds the actions of expressions, queries and searched writes. */
final class StatementActions {
  private final NodeActions node;
  private final Draft draft;
  private final Connection connection;

  StatementActions(NodeActions node) {
    this.node = node;
    this.draft = node.draft();
    this.connection = draft.place.connection();
  }

  /** The value of an expression, converted for the variable that it goes to if there is one. */
  Typed compute(Expression expression, @Nullable Expression target) throws Obstacle, SQLException {
    DataStatement.Select query = Calculator.asQuery(expression, target);
    Parameters parameters = new Parameters(node);
    StatementPlan plan = plan(query, node.state().variables(), parameters);
    Query bound = ((DataStatement.Select) parameters.over(plan.bound().tree())).query();
    if (Nodes.find(bound, Query.class).size() == 1
        && plan.usage().reads().isEmpty()
        && !plan.usage().callsUnknownFunction()
        && bound.body() instanceof Query.Select select
        && select.items().get(0) instanceof Query.Single item) {
      return node.typed(item.expression());
    }
    Slot value = draft.slots.temporary(draft.inquiries.columns(bound).get(0).type());
    run(query, plan, parameters, List.of(value), draft.slots.temporary(DataType.BIGINT), true);
    return new Typed(value.value(), value.type());
  }

  /** Returns the slot of the statement's count. */
  Slot execute(DataStatement statement) throws Obstacle, SQLException {
    Obstacle.when(Queues.consumes(statement), "consumes from a queue");
    StatementLocks.refuseChecksum(statement.locks());
    if (statement instanceof DataStatement.Select select && select.forUpdate() != null) {
      return new CursorActions(node).selectForUpdate(select);
    }
    Slot count = draft.slots.temporary(DataType.BIGINT);
    List<DataStatement> singleRows = singleRows(statement);
    if (!singleRows.isEmpty()) {
      Obstacle.when(
          singleRows.size() > 1, "lists several rows for an ON CONFLICT that must go row by row");
      storeInto(
          statement,
          writeOneRow(statement, singleRows.get(0), node.state().variables(), count),
          count,
          true);
      return count;
    }
    Parameters parameters = new Parameters(node);
    StatementPlan plan = plan(statement, node.state().variables(), parameters);

    if (statement instanceof DataStatement.Lock) {
      parameters.lock(plan.locks(draft.circumstances.twoPhase()));
      node.add(Terms.set(count, 0L));
      return count;
    }
    List<Slot> row;
    if (plan.perRow() == null) {
      row = rowFor(statement, parameters.over(plan.bound().tree()));
      run(statement, plan, parameters, row, count, givesOneRowAtMost(plan));
    } else {
      row = writeEachRow(statement, plan, parameters, count);
    }
    storeInto(statement, row, count, plan.perRow() == null && givesOneRowAtMost(plan));
    return count;
  }

  /** Stores the row of INTO, if the statement has that clause and has found one. */
  void storeInto(Statement statement, List<Slot> row, Slot count, boolean single)
      throws Obstacle, SQLException {
    if (statement.into().isEmpty()) {
      Obstacle.when(
          !row.isEmpty() || statement instanceof DataStatement.Select,
          "has rows with nowhere to go");
      return;
    }
    if (!single) {
      node.add(
          new Action.Require(
              Terms.compare(count, Operator.LESS_OR_EQUAL, Terms.literal(1)),
              DataStatements.severalRows(
                  !(statement instanceof DataStatement.Select), Action.Require.DETAIL),
              count));
    }
    List<Slot> targets = node.targets(statement.into(), row.size());
    node.when(Terms.is(count, 1), () -> node.storeAll(targets, row));
  }

  /** Slots for the columns of a bound query, or of a bound write's RETURNING. */
  List<Slot> rowFor(Statement written, DataStatement bound) throws SQLException {
    Returning returning = Returning.of(bound);
    if (written.into().isEmpty() && returning == null) {
      return List.of();
    }
    Query query =
        returning == null
            ? ((DataStatement.Select) bound).query()
            : Query.of(
                Query.Select.of(
                    returning.items(), List.of(((DataStatement.Write) bound).target()), null));
    return node.temporaries(types(draft.inquiries.columns(query)));
  }

  /** Runs a query into a new buffer. */
  Filled fill(
      DataStatement.Select query,
      Variables variables,
      Function<List<DataType>, RowBuffer> buffer,
      boolean bounded)
      throws Obstacle, SQLException {
    StatementLocks.refuseChecksum(query.locks());
    Parameters parameters = new Parameters(node);
    StatementPlan plan = plan(query, variables, parameters);
    Obstacle.when(plan.isSplit(), "draws a number for each row of a query");
    return fill(query, plan, parameters, buffer, bounded);
  }

  /** A buffer, and the columns of the query that fills it. */
  record Filled(RowBuffer rows, List<ResultColumn> columns) {}

  static List<DataType> types(List<ResultColumn> columns) {
    return columns.stream().map(ResultColumn::type).toList();
  }

  private Filled fill(
      DataStatement written,
      StatementPlan plan,
      Parameters parameters,
      Function<List<DataType>, RowBuffer> buffer,
      boolean bounded)
      throws Obstacle, SQLException {
    DataStatement.Select bound = (DataStatement.Select) parameters.over(plan.bound().tree());
    List<ResultColumn> columns = plan.labelled(draft.inquiries.columns(bound.query()));
    RowBuffer rows = buffer.apply(types(columns));
    parameters.lock(plan.locks(draft.circumstances.twoPhase()));
    new CursorActions(node).fill(rows, bound, new Effects(draft, written, plan.usage()), bounded);
    return new Filled(rows, columns);
  }

  /** A write that needs a number for each row: its query, and then a write of one row for each. */
  private List<Slot> writeEachRow(
      DataStatement written, StatementPlan plan, Parameters parameters, Slot count)
      throws Obstacle, SQLException {
    Obstacle.when(
        written instanceof DataStatement.Select, "draws a number for each row of a query");
    Filled source = fill(written, plan, parameters, types -> draft.buffer(types, false), false);
    RowBuffer rows = source.rows();
    List<Slot> values = node.temporaries(rows.types());
    DataStatement write = requireNonNull(plan.perRow()).write(source.columns());
    // Only the interpreter remembers the keys, so as to refuse a second write of one row.
    Obstacle.when(
        write instanceof DataStatement.Insert insert
            && insert.onConflict() != null
            && insert.onConflict().updates(),
        "has a query for an ON CONFLICT DO UPDATE that must go row by row");
    List<Slot> returned = new ArrayList<>();
    node.add(Terms.set(count, 0L));
    node.add(
        new Action.While(
            CursorActions.hasRowAtHand(rows),
            node.apart(
                () -> {
                  node.addAll(
                      List.of(
                          new Action.Peek(rows, values),
                          Terms.add(rows.taken(), Terms.literal(1))));
                  Slot wrote = draft.slots.temporary(DataType.BIGINT);
                  List<Slot> row =
                      writeOneRow(
                          written,
                          write,
                          PerRowDraws.variables(
                              values.stream().map(draft.slots::variable).toList(),
                              node.state().variables()),
                          wrote);
                  node.add(Terms.add(count, wrote.value()));
                  returned.addAll(node.temporaries(row.stream().map(Slot::type).toList()));
                  if (!row.isEmpty()) {
                    node.add(new Action.When(Terms.is(wrote, 1), Terms.copy(row, returned)));
                  }
                })));
    return returned;
  }

  /** As {@link StatementPlan#singleRows}, with no action added. */
  private List<DataStatement> singleRows(DataStatement statement) throws SQLException {
    return statement instanceof DataStatement.Insert insert && insert.onConflict() != null
        ? StatementPlan.of(
                insert, new Binding(draft.place.inputs(), node.state().variables()), connection)
            .singleRows()
        : List.of();
  }

  /** Returns the slots of its RETURNING. */
  private List<Slot> writeOneRow(
      DataStatement written, DataStatement write, Variables variables, Slot count)
      throws Obstacle, SQLException {
    Parameters parameters = new Parameters(node);
    List<StatementPlan> planned = new ArrayList<>();
    List<Action> inputs =
        node.apart(
            () ->
                planned.add(
                    parameters.bind(
                        variables,
                        binding -> StatementPlan.ofOneRow(write, binding, connection),
                        UpsertActions::trees)));
    StatementPlan plan = planned.get(0);
    List<Slot> row = rowFor(written, parameters.over(plan.bound().tree()));
    if (plan.upsert() == null) {
      node.addAll(inputs);
      run(written, plan, parameters, row, count, true);
    } else {
      new UpsertActions(node, written, parameters, inputs, row, count).add(plan);
    }
    return row;
  }

  private StatementPlan plan(DataStatement statement, Variables variables, Parameters parameters)
      throws Obstacle, SQLException {
    return parameters.bind(
        variables,
        binding -> StatementPlan.of(statement, binding, connection),
        plan -> plan.bound().tree());
  }

  void run(
      DataStatement written,
      StatementPlan plan,
      Parameters parameters,
      List<Slot> into,
      Slot count,
      boolean single)
      throws Obstacle, SQLException {
    parameters.lock(plan.locks(draft.circumstances.twoPhase()));
    runLocked(written, plan, parameters, into, count, single);
    NumberedRows numbered = draft.place.inputs().numberedRows(plan);
    if (numbered != null) {
      node.add(
          new Action.Require(
              Terms.compare(count, Operator.GREATER_OR_EQUAL, Terms.literal(numbered.count())),
              numbered.dropped(),
              null));
    }
  }

  /** The same, once the locks are held. */
  void runLocked(
      DataStatement written,
      StatementPlan plan,
      Parameters parameters,
      List<Slot> into,
      Slot count,
      boolean single)
      throws Obstacle, SQLException {
    DataStatement bound = parameters.over(plan.bound().tree());
    Effects effects = new Effects(draft, written, plan.usage());
    BoundStatement.Target target = plan.bound().target();
    Action.Run run = new Action.Run(bound, into, count, single);
    if (target == null) {
      node.add(run, effects.reads(), effects.all(), null);
      return;
    }
    NewKeys keys = new NewKeys(node, plan.change(), bound, single);
    new CursorActions(node).requireNoConflict(plan.change(), bound, null, keys.guarded());
    effects.addWrite(target.table(), bound);
    node.add(keys.returningKey(run), effects.reads(), effects.all(), target);
    keys.requireUnlisted(count);
  }

  /** A function that is not known may return a set. */
  private static boolean givesOneRowAtMost(StatementPlan plan) {
    DataStatement bound = plan.bound().tree();
    if (bound instanceof DataStatement.Insert insert) {
      return insert.rows().body() instanceof Query.Values values && values.rows().size() == 1;
    } else if (!(bound instanceof DataStatement.Select select)) {
      return requireNonNull(plan.bound().target()).key() != null;
    } else if (select.query().limit() instanceof Expression.Literal limit
        && limit.value() instanceof Number rows
        && rows.doubleValue() <= 1) {
      return true;
    } else if (!(select.query().body() instanceof Query.Select body)
        || !body.groupBy().isEmpty()
        || plan.usage().callsUnknownFunction()) {
      return false;
    } else {
      List<Usage.Read> reads = plan.usage().reads();
      boolean byKey =
          reads.size() == 1
              && reads.get(0).key() != null
              && select.query().with().isEmpty()
              && body.from().size() == 1
              && body.from().get(0) instanceof Source.Named;
      return byKey
          || body.from().isEmpty()
          || body.items().stream()
              .filter(Query.Single.class::isInstance)
              .flatMap(item -> Expressions.walk(((Query.Single) item).expression()))
              .anyMatch(
                  part ->
                      Functions.isAggregate(part)
                          && !(part instanceof Expression.Aggregate aggregate
                              && aggregate.window() != null));
    }
  }
}
