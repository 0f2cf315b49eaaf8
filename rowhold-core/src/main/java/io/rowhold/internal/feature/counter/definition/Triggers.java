package io.rowhold.internal.feature.counter.definition;

import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.Optional;

/** Finds the engine's triggers for a counter's ASSIGN clause. */
public final class Triggers {
  private Triggers() {}

  /**
   * Those of a method that only Rowhold can draw by just keep a renamed table from going
   * unnumbered.
   */
  public static Optional<RowNumbering.ByTriggers> of(
      CounterDefinition counter, Connection connection) {
    return counter.assign() != null
            && connection.engine().counters().rowNumbering()
                instanceof RowNumbering.ByTriggers triggers
        ? Optional.of(triggers)
        : Optional.empty();
  }

  /** Empty unless the triggers number the rows themselves. */
  public static Optional<RowNumbering.ByTriggers> thatDraw(
      CounterDefinition counter, Connection connection) {
    return counter.staysInEngine() ? of(counter, connection) : Optional.empty();
  }

  public static SQLException broken(QualifiedName counter) {
    return Condition.ENGINE_ERROR.errorWithState(
        "55000",
        "A trigger of the counter "
            + counter
            + " is disabled or missing, so this row would get no number. Enable it, or have the table's owner run RESYNC COUNTER.",
        null);
  }
}
