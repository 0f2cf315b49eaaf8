package io.rowhold.internal.feature.procedure.interpret;

import io.rowhold.internal.feature.procedure.ir.Loop;
import io.rowhold.internal.feature.procedure.ir.Nest;
import io.rowhold.internal.support.value.Outcome;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A quicker way to run one loop of one run. */
public interface Shortcut extends AutoCloseable {
  /** Leaves every turn to the interpreter. */
  Shortcut NONE = nest -> null;

  /** Finds the shortcuts of a session. */
  interface Finder {
    Shortcut of(Loop loop, Activation run) throws SQLException;

    /**
     * Runs a whole FOR loop in the place of its OPEN, if it can, and then gives the number of its
     * rows.
     */
    Optional<Long> runWhole(Loop loop, Activation run) throws SQLException;

    /** EXPLAIN, for a run that has not started. */
    Outcome explain(Activation run) throws SQLException;
  }

  /**
   * Called at the start of a turn, and may run any number of them.
   *
   * @return null if the interpreter is to run the turn that is due
   * @throws SQLException an error of the loop as a whole, such as a cancel
   */
  @Nullable Resumption take(Nest nest) throws SQLException;

  /** How many turns it has run so far, or a negative number if it can't tell. */
  default long turnsRun() {
    return 0;
  }

  /** Called when the run ends. */
  @Override
  default void close() {}
}
