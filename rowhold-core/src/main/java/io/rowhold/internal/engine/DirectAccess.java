package io.rowhold.internal.engine;

import io.rowhold.internal.sql.parse.NativeText.Effect;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Lets a program use the engine's own driver in the same transaction as Rowhold, which is what the
 * native dialect needs. The note methods tell of what the program has done by that means.
 */
public interface DirectAccess {
  /** How the engine's transaction stands. */
  enum State {
    IDLE,
    OPEN,
    /** It takes nothing but a rollback. */
    FAILED
  }

  /** A program's call to the driver. */
  interface DriverCall<T extends @Nullable Object> {
    T run() throws SQLException;
  }

  /** Restores the defaults that the program would have had without Rowhold. */
  void enable() throws SQLException;

  /** What the driver's connections offer besides JDBC, and programs cast them to. */
  Class<?> connectionExtension();

  Class<?> statementExtension();

  /** Makes no round trip. */
  State state();

  /** Sets the driver's auto-commit, but never so as to commit. Rowhold's own work needs it off. */
  void setAutoCommit(boolean on) throws SQLException;

  /** Sends whatever must come before such a call. Usually there is nothing. */
  void prepare(Effect effect) throws SQLException;

  /**
   * Makes the call, within reach of {@link EngineConnection#cancel}.
   *
   * @throws SQLException the driver's own error; but CANCELLED, CONNECTION_LOST, or TIMED_OUT for
   *     Rowhold's limit of waits, with the driver's error as the cause
   */
  <T extends @Nullable Object> T run(Effect effect, DriverCall<T> call) throws SQLException;

  Transactions.Savepoint noteSavepoint(Name name);

  void noteRollbackTo(Transactions.Savepoint savepoint);

  void noteRelease(Transactions.Savepoint savepoint);

  void noteEnd();

  /** Closes the engine's own cursor of that name, if there is one. */
  void closeCursor(Name name) throws SQLException;

  /** The driver's client information, without what Rowhold has added. */
  Properties clientInfo() throws SQLException;
}
