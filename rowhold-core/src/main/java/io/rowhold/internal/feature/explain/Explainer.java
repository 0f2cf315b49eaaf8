package io.rowhold.internal.feature.explain;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.feature.cursor.CursorOpener;
import io.rowhold.internal.feature.cursor.CursorPreview;
import io.rowhold.internal.feature.data.Draws;
import io.rowhold.internal.feature.data.Inputs;
import io.rowhold.internal.feature.queue.Queues;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.lock.StatementLocks;
import io.rowhold.internal.sql.tree.CursorRules;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.ExplainStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.statement.plan.InlineDraw;
import io.rowhold.internal.statement.plan.PerRowDraws;
import io.rowhold.internal.statement.plan.StatementPlan;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Says what a statement would do on one connection. It runs nothing, draws nothing and keeps no
 * lock.
 */
public record Explainer(
    Connection connection, Inputs inputs, Draws draws, CursorOpener opener, Queues queues) {
  public Outcome explain(ExplainStatement explain, Variables variables, CursorRules rules)
      throws SQLException {
    return connection.look(
        () -> {
          // A lock that another holds is often the very reason for asking.
          connection.engine().locks().limitWaits(Duration.ZERO);
          Steps steps = new Steps(connection, draws);
          if (explain.statement() instanceof CursorStatement.Declare declare) {
            cursor(opener.preview(declare, variables, rules), variables, steps);
          } else if (explain.statement() instanceof DataStatement.Select select
              && select.forUpdate() != null) {
            cursor(opener.preview(select, variables), variables, steps);
          } else {
            data((DataStatement) explain.statement(), variables, steps);
          }
          return steps.toOutcome();
        });
  }

  private void cursor(CursorPreview preview, Variables variables, Steps steps) throws SQLException {
    if (preview instanceof CursorPreview.Plain plain) {
      if (plain.whyReadOnly() != null) {
        steps.note("The cursor opens read-only. " + plain.whyReadOnly());
      }
      data(plain.query(), variables, steps);
      return;
    }
    CursorPreview.Updatable updatable = (CursorPreview.Updatable) preview;
    steps.locks(updatable.locks(), updatable.usage(), Locks.TableLock.ACCESS);
    steps.rowLocks(updatable.table(), updatable.locksAtFetch() ? "fetches" : "writes");
    Statements.Prepared listing = connection.engine().statements().prepare(updatable.listing());
    steps.sql(listing, updatable.usage());
    steps.plan(listing, inputs.valuesAtHand(updatable.usage(), variables));
    steps.note(
        "That query lists the rows. They are then read by key, in blocks where that is safe.");
  }

  private void data(DataStatement statement, Variables variables, Steps steps) throws SQLException {
    StatementLocks.refuseChecksum(Queues.consumes(statement) ? List.of() : statement.locks());
    if (Queues.consumes(statement)) {
      Queues.Preview preview = queues.preview(statement, variables);
      steps.note("It takes the oldest row that is not locked, or waits for one.");
      steps.rowLocks(preview.queue(), "takes");
      steps.sql(preview.sql());
      if (preview.onRow() != null) {
        data(preview.onRow(), preview.variables(), steps);
      }
      return;
    }
    StatementPlan plan = StatementPlan.of(statement, new Binding(inputs, variables), connection);
    if (!plan.singleRows().isEmpty()) {
      steps.note("Each row is written by itself. This is the first.");
      oneRow(plan.singleRows().get(0), variables, steps);
      return;
    }
    InlineDraw inline = plan.inlineDraw();
    Optional<List<String>> call =
        inline == null ? Optional.empty() : draws.engineCall(inline.draw().counter());
    Statements.Prepared sent =
        describe(call.isPresent() ? plan.drawingBy(call.get()) : plan, steps);
    if (sent != null) {
      steps.plan(sent, inputs.valuesAtHand(plan.usage(), variables));
    }
    PerRowDraws perRow = plan.perRow();
    if (perRow != null) {
      eachRow(statement, perRow, plan.bound().columns(), variables, steps);
    }
  }

  private void eachRow(
      DataStatement statement,
      PerRowDraws perRow,
      List<ResultColumn> columns,
      Variables variables,
      Steps steps)
      throws SQLException {
    steps.note("Then, for each row of that query:");
    if (perRow.target() != null) {
      oneRow(
          perRow.write(columns),
          PerRowDraws.variables(new Object[columns.size()], columns, variables),
          steps);
      return;
    }
    for (Expression.NextValue draw : Nodes.find(statement, Expression.NextValue.class)) {
      steps.draw(draw.counter(), "");
    }
  }

  /** Such a write has its row's key, so its plan would tell nothing. */
  private void oneRow(DataStatement write, Variables row, Steps steps) throws SQLException {
    StatementPlan plan = StatementPlan.ofOneRow(write, new Binding(inputs, row), connection);
    describe(plan, steps);
    StatementPlan.Upsert upsert = plan.upsert();
    if (upsert != null && upsert.search() != null) {
      steps.note("If its key is taken:");
      steps.sql(upsert.search(), plan.usage());
      if (upsert.update() != null) {
        steps.sql(requireNonNull(upsert.update().prepared()), plan.usage());
      }
    }
  }

  /** Gives the statement that is sent, unless there are only locks. */
  private Statements.@Nullable Prepared describe(StatementPlan plan, Steps steps)
      throws SQLException {
    steps.draws(plan.usage());
    boolean locksRows =
        plan.bound().tree() instanceof DataStatement.Select select && select.forUpdate() != null;
    boolean onlyReads = !plan.writes() && (plan.perRow() == null || plan.perRow().target() == null);
    steps.locks(
        plan.locks(
            connection.settings().locksReads()
                && !(onlyReads && connection.commitPolicy().commitsByItself())),
        plan.usage(),
        locksRows ? Locks.TableLock.INTENT_READ : Locks.TableLock.ACCESS);
    if (plan.writes()) {
      steps.rowLocks(requireNonNull(plan.change().table()), "writes");
    } else if (locksRows) {
      steps.note("The engine locks each row that the query returns.");
    }
    Statements.Prepared sent = plan.prepared();
    if (sent != null) {
      steps.sql(sent, plan.usage());
    }
    return sent;
  }
}
