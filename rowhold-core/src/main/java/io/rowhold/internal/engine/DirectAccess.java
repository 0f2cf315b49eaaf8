package io.rowhold.internal.engine;

import io.rowhold.internal.sql.parse.NativeText.Effect;
import io.rowhold.internal.sql.tree.Name;
import java.lang.reflect.Method;
import java.sql.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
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

  /** Whether a method of those extensions runs SQL, or gives an object that can. */
  boolean exposesDriver(Method method);

  /**
   * Has an array make its statements through the connection that the program holds, which has the
   * {@link #connectionExtension}. False if that can't be done.
   */
  boolean redirect(Array array, Connection programs);

  /** Whether moving on in a result set of the driver's asks the engine for more rows. */
  boolean fetchesNext(ResultSet rows);

  /**
   * Gives a statement of the driver's an empty result for its query, which is not run. Call it
   * inside a statement.
   *
   * @param sql null if the statement is prepared
   * @return empty if the driver, as it is set up, can't do that
   */
  Optional<DriverRows> describe(Statement statement, @Nullable String sql) throws SQLException;

  /**
   * Whether a cursor that locks those rows would give the rows that the query gives, and no other
   * error. Call it inside a statement.
   */
  boolean canLock(DriverRows rows) throws SQLException;

  /**
   * Whether Rowhold would make the same of these values as the driver's statement, which has them.
   * Call it inside a statement.
   */
  boolean bindsAlike(Statement statement, List<@Nullable Object> parameters) throws SQLException;

  /** The driver's error, if one of Rowhold's statements failed because the engine refused it. */
  Optional<SQLException> driversError(SQLException error);

  /** Leaves the transaction as it is after a statement of the program's has failed. */
  void failStatement() throws SQLException;

  /** Makes no round trip. */
  State state();

  /** Sets the driver's auto-commit, but never so as to commit. Rowhold's own work needs it off. */
  void setAutoCommit(boolean on) throws SQLException;

  /** False if the program has undone what Rowhold has set for the session. It is no round trip. */
  boolean keepsSettings();

  /**
   * Sends whatever must come before such a call. Usually there is nothing.
   *
   * @param sql null if the call has no one text
   */
  void prepare(Effect effect, @Nullable String sql) throws SQLException;

  /**
   * Makes the call, within reach of {@link EngineConnection#cancel}.
   *
   * @throws SQLException the driver's own error; but CANCELLED, CONNECTION_LOST, or TIMED_OUT for
   *     Rowhold's limit of waits, with the driver's error as the cause
   */
  <T extends @Nullable Object> T run(Effect effect, DriverCall<T> call) throws SQLException;

  Transactions.Savepoint noteSavepoint(Name name);

  void noteRollbackTo(Transactions.Savepoint savepoint);

  /** The flag says that the program has named an earlier one, which is not known. */
  void noteRelease(Transactions.Savepoint savepoint, boolean ofEarlier);

  /**
   * Has the driver take an unnamed savepoint for released. Gives another by which to release it.
   */
  java.sql.Savepoint retire(java.sql.Savepoint unnamed) throws SQLException;

  void noteEnd();

  /** Closes the engine's own cursor of that name, if there is one. */
  void closeCursor(Name name) throws SQLException;

  /** What a method of the driver's connection has answered, without what Rowhold has added. */
  @Nullable Object asProgramSetIt(Method method, @Nullable Object answer);

  /** The driver's client information, without what Rowhold has added. */
  Properties clientInfo() throws SQLException;
}
