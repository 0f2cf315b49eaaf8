package io.rowhold.internal.feature.passthrough;

import io.rowhold.internal.engine.DirectAccess;
import io.rowhold.internal.engine.DriverRows;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Requests;
import io.rowhold.internal.runtime.transaction.RequestKind;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.NativeText;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What Rowhold does behind a result set of the engine's driver. The program has asked for nothing
 * of Rowhold's, so errors must be the driver's, and do to the transaction what the driver's do.
 */
public final class ResultSetWork {
  private static final NativeText FAILURE = NativeText.engines(NativeText.Effect.QUERY);

  private final NativeDialect dialect;
  private final Requests requests;
  private final Connection connection;
  private final DirectAccess access;
  private final DirectTransaction transaction;

  ResultSetWork(
      NativeDialect dialect,
      Requests requests,
      Connection connection,
      DirectAccess access,
      DirectTransaction transaction) {
    this.dialect = dialect;
    this.requests = requests;
    this.connection = connection;
    this.access = access;
    this.transaction = transaction;
  }

  /** Makes requests that don't count as constructs of Rowhold's in the transaction. */
  public <T extends @Nullable Object> T run(DirectAccess.DriverCall<T> work) throws SQLException {
    synchronized (requests) {
      transaction.setServingResultSet(true);
      try {
        return work.run();
      } finally {
        transaction.setServingResultSet(false);
      }
    }
  }

  /** Whether what runs now is part of a longer transaction. */
  public boolean isInTransaction() {
    synchronized (requests) {
      return !connection.commitPolicy().autoCommit() || connection.transaction().isExplicit();
    }
  }

  /** See {@link DirectAccess#describe}. */
  public Optional<DriverRows> describe(Statement statement, @Nullable String sql)
      throws SQLException {
    return asStatement(() -> access.describe(statement, sql));
  }

  /** Whether a cursor would answer as the statement, with these parameters, would by itself. */
  public boolean canStandIn(DriverRows rows, Statement statement, List<@Nullable Object> parameters)
      throws SQLException {
    return asStatement(() -> access.canLock(rows) && access.bindsAlike(statement, parameters));
  }

  /** Whether work that failed so must not be tried again by the driver. */
  public static boolean isFinal(SQLException error) {
    return Condition.CANCELLED.is(error) || Condition.of(error).rollsBackTransaction();
  }

  /** The SQLSTATE that the engine gave, if the error is the engine's. */
  public Optional<String> enginesState(SQLException error) {
    return access.driversError(error).map(SQLException::getSQLState);
  }

  /**
   * Makes a failure of such work that of a statement of the program's own: it gives the driver's
   * error, and the transaction is aborted. Rowhold's own errors stay as they are.
   */
  public SQLException asDriverWould(SQLException error) {
    Optional<SQLException> own = access.driversError(error);
    if (own.isEmpty() || Condition.of(error).rollsBackTransaction()) {
      return Condition.CONNECTION_LOST.is(error) ? own.orElse(error) : error;
    }
    if (isInTransaction()) {
      try {
        dialect.call(
            FAILURE,
            Requests.UNHEARD,
            () -> {
              access.failStatement();
              return true;
            });
      } catch (SQLException intended) {
        return own.get();
      }
    }
    return own.get();
  }

  private <T> T asStatement(DirectAccess.DriverCall<T> work) throws SQLException {
    return requests.runOn(
        connection, RequestKind.READ, Requests.UNHEARD, () -> connection.atomically(work::run));
  }
}
