package io.rowhold.internal.feature.procedure.translate;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Drawing;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.statement.plan.StatementPlan;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Adds the actions of one row of an INSERT ... ON CONFLICT that can't be left to the engine. They
 * are the interpreter's steps: insert unless a key is taken, or else take the draws back, look for
 * the stored row and perhaps update it.
 *
 * @param inputs the actions that compute the parameters and draw
 * @param row the slots of RETURNING
 */
record UpsertActions(
    NodeActions node,
    DataStatement written,
    Parameters parameters,
    List<Action> inputs,
    List<Slot> row,
    Slot count) {
  /** All that may run of the plan of one row. */
  static List<DataStatement> trees(StatementPlan plan) {
    StatementPlan update = plan.upsert() == null ? null : plan.upsert().update();
    return Stream.concat(Stream.of(plan), Stream.ofNullable(update))
        .map(each -> each.bound().tree())
        .toList();
  }

  void add(StatementPlan plan) throws Obstacle, SQLException {
    Obstacle.when(
        inputs.stream()
            .flatMap(Action::withInner)
            .anyMatch(
                action ->
                    action instanceof Action.Draw draw
                        && draw.counter().method() == Drawing.Method.MAX),
        "draws by MAX for an ON CONFLICT");
    StatementPlan.Upsert upsert = requireNonNull(plan.upsert());
    Slot tries = node.draft().slots.temporary(DataType.INTEGER);
    Slot found = node.draft().slots.temporary(DataType.BIGINT);
    Expression undecided = Terms.and(Terms.is(count, 0), Terms.is(found, 0));
    node.addAll(List.of(Terms.set(tries, 1), Terms.set(count, 0L), Terms.set(found, 0L)));
    node.add(
        new Action.While(
            Terms.and(
                undecided,
                Terms.compare(
                    tries, Operator.LESS, Terms.literal(StatementPlan.Upsert.MOST_TRIES))),
            node.apart(
                () -> {
                  node.add(Terms.add(tries, Terms.literal(1)));
                  tryInsert(plan);
                  node.when(Terms.is(count, 0), () -> meetStoredRow(upsert, found));
                })));
    // With no row to be found, the clash is on another key, and a plain INSERT reports that.
    node.when(undecided, () -> insert(upsert.insert()));
  }

  private void tryInsert(StatementPlan plan) throws Obstacle, SQLException {
    if (!plan.usage().draws()) {
      insert(plan);
      return;
    }
    // The only shared slots that inputs set are those of CURRVAL.
    List<Slot> lastDrawn =
        inputs.stream()
            .flatMap(Action::withInner)
            .flatMap(
                action ->
                    action instanceof Action.Let let ? Stream.of(let.target()) : Stream.empty())
            .filter(Slot::shared)
            .toList();
    List<Slot> before = node.temporaries(lastDrawn.stream().map(Slot::type).toList());
    node.addAll(Terms.copy(lastDrawn, before));
    node.add(new Action.Tentative(node.apart(() -> insert(plan)), Terms.is(count, 1)));
    node.when(
        Terms.is(count, 0),
        () -> {
          node.addAll(Terms.copy(before, lastDrawn));
          parameters.lock(plan.locks(node.draft().circumstances.twoPhase()));
        });
  }

  private void insert(StatementPlan plan) throws Obstacle, SQLException {
    node.addAll(inputs);
    new StatementActions(node).run(written, plan, parameters, row, count, true);
  }

  private void meetStoredRow(StatementPlan.Upsert upsert, Slot found)
      throws Obstacle, SQLException {
    DataStatement.Select search = upsert.searchTree();
    if (search == null) {
      node.add(Terms.set(found, 1L));
      return;
    }
    Set<Table> table = Set.of(requireNonNull(upsert.insert().change().table()));
    List<Slot> key =
        node.temporaries(upsert.key().stream().map(Expression.Parameter::type).toList());
    node.add(new Action.Run(parameters.over(search), key, found, true), table, List.of(), null);
    StatementPlan update = upsert.update();
    if (update != null) {
      node.when(
          Terms.is(found, 1),
          () ->
              new StatementActions(node).runLocked(written, update, parameters, row, count, true));
    }
  }
}
