package io.rowhold.internal.feature.passthrough;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowhold.internal.engine.DirectAccess;
import io.rowhold.internal.engine.Shards;
import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Requests;
import io.rowhold.internal.runtime.transaction.DriverReports;
import io.rowhold.internal.runtime.transaction.RequestKind;
import io.rowhold.internal.sql.parse.NativeText;
import io.rowhold.internal.sql.parse.NativeText.Effect;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.support.observe.Observe;
import java.lang.reflect.Method;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Savepoint;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The native dialect of a session's first connection: the program's SQL goes through the engine's
 * own driver, and only Rowhold's constructs go through the session.
 */
public final class NativeDialect {
  private static final int MOST_CACHED_CHARACTERS = 2_000_000;
  private static final Cache<String, NativeText> READ =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MOST_CACHED_CHARACTERS)
          .weigher((String text, NativeText read) -> text.length() + 100)
          .build();

  private static final int RECENT_TEXTS = 256;
  private static final int LONGEST_RECENT_TEXT = 4096;

  /** By the hash of the text, since a look into the shared cache costs many times more. */
  private final @Nullable NativeText[] recent = new NativeText[RECENT_TEXTS];

  private final Requests requests;
  private final Connection connection;
  private final DirectAccess access;
  private final DirectTransaction transaction;
  private final DirectCalls calls;
  private final Routes routes;
  private final ResultSetWork resultSets;

  /** Gives the current connection the dialect. The caller is synchronized on the requests. */
  public NativeDialect(
      Requests requests, Routes.OwnProcedures procedures, Declarations cursors, DirectAccess access)
      throws SQLException {
    this.requests = requests;
    this.connection = requests.connections().current();
    this.access = access;
    this.transaction = new DirectTransaction(connection, access);
    this.calls = new DirectCalls(connection, access, transaction);
    this.routes = new Routes(requests, connection, procedures, cursors, access);
    this.resultSets = new ResultSetWork(this, requests, connection, access, transaction);
    access.enable();
    requests.shareDriver(connection, transaction);
    transaction.handBack();
  }

  /** Any thread may call it. */
  public NativeText read(String sql) {
    int place = sql.hashCode() & (RECENT_TEXTS - 1);
    NativeText text = recent[place];
    if (text == null || !text.sql().equals(sql)) {
      text = READ.get(sql, NativeText::of).withSql(sql);
      recent[place] = sql.length() <= LONGEST_RECENT_TEXT ? text : null;
    }
    return text;
  }

  /** On a cluster, the driver's own cancel and query timeout don't reach a wait in a commit. */
  public boolean isOnCluster() {
    return connection.engine().ability(Shards.class).isPresent();
  }

  public Routes routes() {
    return routes;
  }

  public ResultSetWork resultSets() {
    return resultSets;
  }

  /** See {@link DirectAccess#fetchesNext}. */
  public boolean fetchesNext(ResultSet rows) {
    return access.fetchesNext(rows);
  }

  /** Call it before a method of the driver's extensions, which may go round Rowhold. */
  public void beforeExtension(Method method) throws SQLException {
    if (access.exposesDriver(method)) {
      expose();
    }
  }

  /** Keeps an array of the driver's from being a way round Rowhold. */
  public void adopt(Array array, java.sql.Connection programs) throws SQLException {
    if (!access.redirect(array, programs)) {
      expose();
    }
  }

  public java.sql.Connection driver() {
    return connection.engine().driverConnection();
  }

  public Class<?> connectionExtension() {
    return access.connectionExtension();
  }

  public Class<?> statementExtension() {
    return access.statementExtension();
  }

  /** See {@link DirectAccess#asProgramSetIt}. */
  public @Nullable Object asProgramSetIt(Method method, @Nullable Object answer) {
    return access.asProgramSetIt(method, answer);
  }

  public Properties clientInfo() throws SQLException {
    return access.clientInfo();
  }

  /** Makes a call to the driver that runs SQL, or steers the transaction. */
  public <T> T call(NativeText text, Consumer<SQLWarning> warnings, DirectAccess.DriverCall<T> call)
      throws SQLException {
    // A result set's fetches and writes have no text, and are no statements.
    boolean steers = text.effect().steersTransaction();
    if (text.sql().isEmpty() && !steers) {
      return perform(text, warnings, call);
    }
    String sql = text.sql().isEmpty() ? nameOf(text.effect()) : text.sql();
    return Observe.statement(sql, () -> perform(text, warnings, call), NativeDialect::rowsOf);
  }

  private static String nameOf(Effect steering) {
    return switch (steering) {
      case ROLLBACK_TO -> "ROLLBACK TO";
      case MIXED -> "SAVEPOINT";
      default -> steering.name();
    };
  }

  /** The driver's result set doesn't say how many rows it has. */
  private static long rowsOf(Object result) {
    if (result instanceof int[] counts) {
      return rowsOf(Arrays.stream(counts).asLongStream().toArray());
    } else if (result instanceof long[] counts) {
      return Arrays.stream(counts).anyMatch(count -> count < 0)
          ? Observe.UNKNOWN_ROWS
          : Arrays.stream(counts).sum();
    }
    return result instanceof Number count ? count.longValue() : Observe.UNKNOWN_ROWS;
  }

  private <T> T perform(
      NativeText text, Consumer<SQLWarning> warnings, DirectAccess.DriverCall<T> call)
      throws SQLException {
    Effect effect = text.effect();
    synchronized (requests) {
      requests.announce();
      transaction.catchUp();
      boolean forewarned = false;
      if (effect != Effect.QUERY && effect != Effect.WRITE && isHeldByCursor()) {
        // It may be a statement that can't run in a transaction.
        requests.runOn(connection, RequestKind.BOUNDARY, warnings, () -> true);
        forewarned = effect == Effect.DEFINITION && !connection.inTransaction();
        if (forewarned) {
          requests.runOn(connection, RequestKind.WRITE, warnings, () -> calls.forewarn(text));
        }
      }
      if (isHeldByCursor()
          && !effect.steersTransaction()
          && (effect != Effect.DEFINITION || connection.inTransaction())) {
        return requests.runOn(
            connection,
            effect == Effect.QUERY ? RequestKind.READ : RequestKind.WRITE,
            warnings,
            () -> calls.runBesideCursor(text, call::run));
      }
      connection.caller().startRequest(warnings);
      try {
        return calls.run(text, connection.commitPolicy().autoCommit(), forewarned, call::run);
      } finally {
        connection.caller().endRequest();
        transaction.handBack();
      }
    }
  }

  /** Call it before the program gets an object of the driver's that can run SQL unseen. */
  public void expose() throws SQLException {
    if (connection.isExposed() || requests.isClosed()) {
      return;
    }
    resultSets.run(
        () -> {
          DirectTransaction.expose(requests, connection);
          return true;
        });
  }

  private boolean isHeldByCursor() {
    return connection.commitPolicy().waitsForCursor(connection.transaction());
  }

  /**
   * The names of the latest savepoints, oldest first. None unless a release would succeed and may
   * wait, which is only where Rowhold has a part in the transaction anyway.
   */
  public List<Name> savepointsThatMayWait(int most) throws SQLException {
    synchronized (requests) {
      if (driver().isClosed()
          || connection.isExposed()
          || connection.commitPolicy().autoCommit()
          || access.state() != DirectAccess.State.OPEN) {
        return List.of();
      }
      DriverReports reports = connection.transaction().driverReports();
      return reports.hasOwnWork() ? reports.latestSavepoints(most) : List.of();
    }
  }

  /** See {@link DirectAccess#retire}. */
  public Savepoint retire(Savepoint unnamed) throws SQLException {
    return access.retire(unnamed);
  }
}
