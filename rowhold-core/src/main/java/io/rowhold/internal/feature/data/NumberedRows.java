package io.rowhold.internal.feature.data;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.statement.bind.BoundStatement;
import io.rowhold.internal.statement.bind.Input;
import io.rowhold.internal.statement.plan.StatementPlan;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a write that draws gapless numbers for them, where a trigger may drop a row. Its
 * number would be missing for good, so a short count fails the statement.
 *
 * @param count how many rows one run must store
 */
public record NumberedRows(QualifiedName counter, Table table, int count) {
  /** Null unless the plan is of such a write. */
  static @Nullable NumberedRows of(StatementPlan plan, Draws draws) throws SQLException {
    BoundStatement.Target target = plan.bound().target();
    if (target == null || !target.table().hooks().contains(Table.Hook.ROW_FILTER)) {
      return null;
    }
    DataStatement write = plan.bound().tree();
    int count = write instanceof DataStatement.Update ? 1 : 0;
    if (write instanceof DataStatement.Insert insert
        && insert.onConflict() == null
        && insert.rows().body() instanceof Query.Values values) {
      count = values.rows().size();
    }
    for (Input input : plan.usage().inputs()) {
      if (count > 0
          && input instanceof Input.Drawn drawn
          && draws.isGaplessFor(drawn.counter(), target.table())) {
        return new NumberedRows(drawn.counter(), target.table(), count);
      }
    }
    return null;
  }

  void require(long stored) throws SQLException {
    if (stored < count) {
      throw dropped();
    }
  }

  public SQLException dropped() {
    return Condition.NUMBER_UNUSED.error(
        "A trigger of "
            + table.name()
            + " dropped a row that had drawn from the gapless counter "
            + counter
            + ". Give the counter ASSIGN ON INSERT and leave the number out, so that only stored rows draw.");
  }
}
