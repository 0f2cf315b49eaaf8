package io.rowhold.internal.postgres.pipeline;

import io.rowhold.internal.engine.Address;
import io.rowhold.internal.engine.DirectAccess;
import io.rowhold.internal.postgres.types.PostgresTypes;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGNotification;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.TransactionState;
import org.postgresql.jdbc.AutoSave;
import org.postgresql.util.PSQLState;

/** The driver's connection. Work done through it can be cancelled, and fails with a condition. */
public final class Link {
  /** The setting that lets Rowhold's functions leave a note in the session. */
  public static final String UNPOOLED = "rowhold.unpooled";

  private static final System.Logger LOG = System.getLogger(Link.class.getName());
  private static final int CLOSING_LIMIT_MILLIS = 5_000;

  private final BaseConnection connection;
  private final Address address;
  private final Canceller canceller;
  private @Nullable SQLException lastFailure;
  private boolean pooled;
  private volatile @Nullable Relay relay;

  /** The types that the driver would take in binary, and then print in a form of its own. */
  private final List<Integer> textTypes;

  private boolean readsForRowhold;
  private volatile long heardAtNanos;
  private volatile @Nullable Errand errand;

  /** What has failed the transaction behind the program's back, until a call succeeds again. */
  private volatile @Nullable SQLException errandFailure;

  private long denials;
  private long roundTrips;

  /** Something to do with the driver. */
  interface Work<T> {
    T run() throws SQLException;
  }

  /** Opens another connection to the same database. */
  public interface Side {
    Connection open() throws SQLException;
  }

  public Link(BaseConnection connection, Address address, Side side) {
    this.connection = connection;
    this.address = address;
    this.canceller = new Canceller(connection, () -> cancelElsewhere(side));
    this.textTypes =
        connection.getQueryExecutor().getBinaryReceiveOids().stream()
            .filter(oid -> !PostgresTypes.readsAsBinary(oid))
            .map(Integer::intValue)
            .toList();
  }

  public BaseConnection driver() {
    return connection;
  }

  /**
   * Learns whether a pooler such as PgBouncer stands between, which makes up a process id. Call it
   * once, outside a transaction.
   *
   * @param unlessPooled an expression of type text that sets something for the session
   * @param question a condition, which it answers in the same round trip
   */
  public boolean greet(String unlessPooled, String question) throws SQLException {
    String query =
        "SELECT CASE WHEN pg_backend_pid() = "
            + connection.getBackendPID()
            + " THEN concat(set_config('"
            + UNPOOLED
            + "', 'on', false), "
            + unlessPooled
            + ") END IS NULL, "
            + question;
    try (ResultSet row = connection.execSQLQuery(query)) {
      row.next();
      pooled = row.getBoolean(1);
      return row.getBoolean(2);
    }
  }

  /** Null unless the server is one of a cluster. */
  public @Nullable Relay relay() {
    return relay;
  }

  void relayThrough(Relay chosen) {
    relay = chosen;
  }

  /** Tells the relay, if there is one, of the warnings that a statement has got. */
  void noteWarnings(Statement statement) throws SQLException {
    if (relay != null) {
      for (SQLWarning each = statement.getWarnings(); each != null; each = each.getNextWarning()) {
        relay.hear(each);
      }
    }
  }

  /**
   * A pooler passes the application's name on, but would leave any other setting to the next
   * client.
   */
  public boolean isPooled() {
    return pooled;
  }

  public void cancel() {
    canceller.cancel();
  }

  /** Closes the socket, from any thread. It needs no answer from the server. */
  public void cut() {
    canceller.cut();
  }

  /** Names the session, and begins no transaction. */
  public void setApplicationName(String name) throws SQLException {
    perform(
        Call.of(""),
        Preamble.NONE,
        () -> {
          connection.setClientInfo("ApplicationName", name);
          return true;
        });
  }

  /** Waits for NOTIFY outside a transaction, and gives the payloads that have come. */
  public List<String> notifications(int limitMillis) throws SQLException {
    return perform(
        Call.of(""),
        Preamble.NONE,
        () ->
            Arrays.stream(connection.getNotifications(limitMillis))
                .map(PGNotification::getParameter)
                .toList());
  }

  /** For how long the server has heard nothing. */
  long silentNanos() {
    return canceller.isRunning() ? 0 : System.nanoTime() - heardAtNanos;
  }

  /** Whether the server has no transaction open. */
  public boolean isIdle() {
    return state() == TransactionState.IDLE;
  }

  /** Whether the next round trip is a transaction of its own. */
  boolean commitsByItself() throws SQLException {
    return isIdle() && !connection.isClosed() && connection.getAutoCommit();
  }

  /** Whether the server takes nothing but a rollback. */
  public boolean hasFailed() {
    return state() == TransactionState.FAILED;
  }

  /** The driver would wait for an errand. If that fails, whoever has started it rolls back. */
  TransactionState state() {
    return errand != null ? TransactionState.OPEN : connection.getTransactionState();
  }

  /** Rolls back first, so that the locks are free by the time this returns. */
  public void close() {
    Errand running = errand;
    if (running != null) {
      running.await(CLOSING_LIMIT_MILLIS);
      errand = null;
    }
    try (connection) {
      if (canceller.isRunning()) {
        canceller.cut();
      } else if (!connection.isClosed() && !isIdle()) {
        connection.setNetworkTimeout(Runnable::run, CLOSING_LIMIT_MILLIS);
        connection.rollback();
      }
    } catch (SQLException e) {
      LOG.log(System.Logger.Level.DEBUG, "The connection to " + address + " was already lost", e);
    }
  }

  /** Runs a command, and begins no transaction for it. */
  void command(String sql) throws SQLException {
    perform(
        Call.of(""),
        Preamble.NONE,
        () -> {
          connection.execSQLUpdate(sql);
          return true;
        });
  }

  /** Runs a query for one truth value, and begins no transaction for it. */
  boolean testAlone(String query) throws SQLException {
    return perform(
        Call.of(""),
        Preamble.NONE,
        () -> {
          try (ResultSet row = connection.execSQLQuery(query)) {
            return row.next() && row.getBoolean(1);
          }
        });
  }

  /** Those of Rowhold's own work. A batch counts as one. */
  public long roundTrips() {
    return roundTrips;
  }

  /** For one that the driver makes by itself, to fetch more rows. */
  void noteRoundTrip() {
    roundTrips++;
  }

  /** How often the server has refused for want of a privilege. */
  long denials() {
    return denials;
  }

  /** Makes a program's own call to the driver, whose errors stay as they are. */
  <T extends @Nullable Object> T performForProgram(DirectAccess.DriverCall<T> call)
      throws SQLException {
    awaitErrand();
    readFor(false);
    canceller.beginCall();
    try {
      T result = call.run();
      errandFailure = null;
      return result;
    } finally {
      canceller.endCall();
      heardAtNanos = System.nanoTime();
    }
  }

  /** The error of a program's call, or a condition if Rowhold must act on it. */
  SQLException interpret(SQLException error, boolean waitsAreLimited) throws SQLException {
    SQLException first = Errors.unwrapBatch(error);
    if (connection.isClosed() || Errors.isFatal(first)) {
      return Condition.CONNECTION_LOST.error("The connection to " + address + " is lost.", error);
    }
    if (relay != null) {
      relay.hear(first);
    }
    if (Condition.CANCELLED.sqlState().equals(first.getSQLState())
        || canceller.hasEndedWaitElsewhere()) {
      return Condition.CANCELLED.error("The statement was cancelled.", error);
    }
    return waitsAreLimited && Errors.isLockTimeout(first)
        ? Errors.translate(first, Call.of(""), List.of())
        : error;
  }

  /** Has another thread make a call inside the open transaction. Any later one waits for it. */
  Pipeline.Counted start(Call call, Work<Long> work) {
    awaitErrand();
    readFor(true);
    Errand started =
        new Errand(
            () -> {
              try {
                return performNow(call, Preamble.NONE, work);
              } catch (SQLException e) {
                errandFailure = e;
                throw e;
              }
            });
    errand = started;
    return () -> {
      started.await();
      errand = started.equals(errand) ? null : errand;
      return started.result();
    };
  }

  <T> T perform(Call call, Preamble preamble, Work<T> work) throws SQLException {
    awaitErrand();
    return performNow(call, preamble, work);
  }

  /** A pooler hides which backend is this connection's. */
  private boolean cancelElsewhere(Side side) throws SQLException {
    Relay present = relay;
    if (present == null || pooled) {
      return false;
    }
    try (Connection other = side.open();
        Statement statement = other.createStatement()) {
      other.setNetworkTimeout(Runnable::run, CLOSING_LIMIT_MILLIS);
      ResultSet answer = statement.executeQuery(present.cancellation(connection.getBackendPID()));
      return answer.next() && answer.getBoolean(1);
    }
  }

  private void awaitErrand() {
    Errand running = errand;
    if (running != null) {
      running.await();
      errand = null;
    }
  }

  private <T> T performNow(Call call, Preamble preamble, Work<T> work) throws SQLException {
    // The driver's own savepoints would interleave with Rowhold's.
    AutoSave asked = connection.getQueryExecutor().getAutoSave();
    connection.getQueryExecutor().setAutoSave(AutoSave.NEVER);
    readFor(true);
    roundTrips++;
    canceller.beginCall();
    try {
      T result = work.run();
      errandFailure = null;
      return result;
    } catch (SQLException e) {
      if (relay != null) {
        relay.hear(Errors.unwrapBatch(e));
      }
      SQLException failure =
          Errors.isTranslated(e) ? e : translate(Errors.unwrapBatch(e), call, preamble);
      if (PSQLState.IN_FAILED_SQL_TRANSACTION.getState().equals(failure.getSQLState())) {
        failure = Objects.requireNonNullElse(errandFailure, failure);
      }
      lastFailure = failure;
      denials += Errors.isDenied(failure) ? 1 : 0;
      throw failure;
    } finally {
      connection.getQueryExecutor().setAutoSave(asked);
      canceller.endCall();
      heardAtNanos = System.nanoTime();
    }
  }

  /** Rowhold needs the server's text of its own types, and the program what it has set up. */
  private void readFor(boolean rowhold) {
    if (rowhold != readsForRowhold) {
      readsForRowhold = rowhold;
      QueryExecutor executor = connection.getQueryExecutor();
      textTypes.forEach(rowhold ? executor::removeBinaryReceiveOid : executor::addBinaryReceiveOid);
    }
  }

  /** For the stretches of a call in which the server is not at work, and can't be cancelled. */
  void stopIfCancelled() throws SQLException {
    if (canceller.isRequested()) {
      throw Condition.CANCELLED.error("The statement was cancelled.");
    }
  }

  Optional<SQLException> lastFailure() {
    return Optional.ofNullable(lastFailure);
  }

  /** The error for a connection that was lost with a commit on its way. */
  SQLException outcomeUnknown(SQLException loss) {
    return Condition.COMMIT_OUTCOME_UNKNOWN.error(
        "The connection to "
            + address
            + " was lost during the commit, which may or may not have taken effect. Connect again, and look before you repeat the work.",
        loss.getCause());
  }

  private SQLException translate(SQLException error, Call call, Preamble preamble)
      throws SQLException {
    if (relay != null && !connection.isClosed() && relay.isLoss(error)) {
      return Condition.NODE_LOST.error(
          "A worker of the cluster has lost its part of the transaction. "
              + Errors.words(error)
              + " Run the transaction again.",
          error);
    }
    if (connection.isClosed() || Errors.isFatal(error)) {
      connection.close();
      return Condition.CONNECTION_LOST.error(
          "The connection to " + address + " is lost. " + Errors.words(error) + " Connect again.",
          error);
    }
    if (Errors.isStalePlan(error)) {
      return Condition.ENGINE_ERROR.error(
          "A table that the statement reads has been altered meanwhile. Run it again.", error);
    }
    return relay != null && relay.hasPassedOn(error)
        ? relay.inProgramsNames(Errors.translatePassedOn(error, call, preamble))
        : Errors.translate(error, call, preamble.locks());
  }
}
