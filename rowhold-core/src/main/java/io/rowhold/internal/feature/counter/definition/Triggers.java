package io.rowhold.internal.feature.counter.definition;

import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.Optional;

/** Finds the engine's triggers for a counter's ASSIGN, CHRONOLOGICAL and SEALED. */
public final class Triggers {
  private Triggers() {}

  /** Those of a method that only Rowhold can draw by just refuse a row with no number. */
  public static Optional<RowNumbering.ByTriggers> of(
      CounterDefinition counter, Connection connection) {
    return counter.rules().any()
            && connection.engine().counters().rowNumbering()
                instanceof RowNumbering.ByTriggers triggers
        ? Optional.of(triggers)
        : Optional.empty();
  }

  /**
   * Empty unless the engine can draw from the counter by itself, as Rowhold has it do for ROW or
   * ASSIGN.
   */
  public static Optional<RowNumbering.ByTriggers> ofEngine(
      CounterDefinition counter, Connection connection) {
    return counter.method() instanceof CounterStatement.UsingRow
            && connection.engine().counters().rowNumbering()
                instanceof RowNumbering.ByTriggers engine
        ? Optional.of(engine)
        : thatDraw(counter, connection);
  }

  /** Empty unless the triggers number the rows themselves. */
  public static Optional<RowNumbering.ByTriggers> thatDraw(
      CounterDefinition counter, Connection connection) {
    return counter.assign() != null && counter.staysInEngine()
        ? of(counter, connection)
        : Optional.empty();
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
