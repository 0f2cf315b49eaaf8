package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.engine.DriverRows;
import io.rowhold.internal.feature.cursor.handle.CursorHandle;
import io.rowhold.internal.feature.cursor.handle.CursorOptions;
import io.rowhold.internal.feature.passthrough.CommonSql;
import io.rowhold.internal.feature.passthrough.ResultSetWork;
import io.rowhold.internal.session.Request;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.NativeText;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Query;
import java.lang.ref.WeakReference;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides which result sets of a native connection get a cursor of Rowhold's, and keeps those
 * cursors. Wherever a cursor could answer otherwise than the driver, the driver runs the query.
 */
final class NativeCursorChoice {
  private static final String SYNTAX_ERROR = "42601";
  private static final String NO_SUCH_FUNCTION = "42883";

  /**
   * What a statement's settings ask for.
   *
   * @param mostRows Long.MAX_VALUE if there is no limit
   */
  record Wish(
      @Nullable String name, boolean updatable, boolean hold, long mostRows, int timeoutSeconds) {
    /** Whether the program has asked for what only a cursor of Rowhold's does. */
    boolean promisesCursor() {
      return name != null || hold;
    }
  }

  /** Who gives the rows. */
  sealed interface Outcome {}

  record Opened(NativeCursorResultSet rows) implements Outcome {}

  enum Runner implements Outcome {
    DRIVER,
    /** The query may be one that only Rowhold can read, so that its result set is portable. */
    ROWHOLD
  }

  private final NativeConnection connection;
  private final ResultSetWork work;

  /** Those with no name, which a program may leave to the garbage collector. */
  private final Map<CursorHandle, WeakReference<NativeCursorResultSet>> open = new HashMap<>();

  NativeCursorChoice(NativeConnection connection) {
    this.connection = connection;
    this.work = connection.dialect.resultSets();
  }

  /**
   * Opens a cursor for a statement's query, or says who is to run it instead.
   *
   * @param sql null if the statement is prepared
   * @param warnings hears why a cursor with a name can't be had
   */
  Outcome open(
      Statement statement,
      SwitchingStatement sides,
      DataStatement.Select query,
      @Nullable String sql,
      Wish wish,
      Interruption interruption,
      Consumer<SQLWarning> warnings)
      throws SQLException {
    // Under auto-commit each write goes at once and no lock lasts, so a cursor would add nothing.
    boolean mayWrite =
        wish.name() == null
            ? work.isInTransaction()
            : wish.updatable() || query.forUpdate() != null;
    if (!mayWrite || sides.hasSpentParameter()) {
      return Runner.DRIVER;
    }
    closeAbandoned();
    DriverRows rows = null;
    try {
      Optional<DriverRows> described = work.run(() -> work.describe(sides.target(), sql));
      if (described.isEmpty()) {
        return wish.name() == null ? Runner.DRIVER : Runner.ROWHOLD;
      }
      rows = described.get();
      if (wish.name() == null
          && !(CommonSql.covers(query.query())
              && work.run(
                  () -> work.canStandIn(described.get(), sides.target(), sides.values())))) {
        return Runner.DRIVER;
      }
      CursorHandle cursor =
          interruption.allow(
              wish.timeoutSeconds(),
              () -> work.run(() -> openCursor(sides, query, wish, warnings)));
      if (cursor.columns().size() != rows.columnCount()) {
        close(cursor);
        return Runner.DRIVER;
      }
      NativeCursorResultSet result =
          new NativeCursorResultSet(
              connection, statement, rows, cursor, wish, interruption, query.forUpdate() != null);
      if (wish.name() == null) {
        synchronized (open) {
          open.put(cursor, new WeakReference<>(result));
        }
      }
      return new Opened(result);
    } catch (SQLException e) {
      return afterFailure(e, rows != null, wish, warnings);
    }
  }

  /** Gives the driver those result sets whose cursors the statement would close or hinder. */
  void makeWayFor(NativeText text) throws SQLException {
    if (text.effect() == NativeText.Effect.QUERY || text.effect().steersTransaction()) {
      return;
    }
    List<WeakReference<NativeCursorResultSet>> results;
    synchronized (open) {
      if (open.isEmpty()) {
        return;
      }
      results = List.copyOf(open.values());
    }
    for (WeakReference<NativeCursorResultSet> each : results) {
      NativeCursorResultSet result = each.get();
      if (result != null) {
        result.makeWayFor(text.sql());
      }
    }
  }

  /** Sends the cursor's writes that were put off, and closes it. */
  void close(CursorHandle cursor) throws SQLException {
    synchronized (open) {
      open.remove(cursor);
    }
    work.run(
        () -> {
          cursor.close();
          return true;
        });
  }

  private Outcome afterFailure(
      SQLException error, boolean described, Wish wish, Consumer<SQLWarning> warnings)
      throws SQLException {
    String state = work.enginesState(error).orElse("");
    if (ResultSetWork.isFinal(error) || Condition.CURSOR_ALREADY_OPEN.is(error)) {
      throw work.asDriverWould(error);
    }
    if (!described) {
      Set<String> portable =
          wish.name() == null ? Set.of(SYNTAX_ERROR) : Set.of(SYNTAX_ERROR, NO_SUCH_FUNCTION);
      return portable.contains(state) ? Runner.ROWHOLD : Runner.DRIVER;
    }
    if (wish.name() != null && state.isEmpty()) {
      warnings.accept(
          Condition.CURSOR_READ_ONLY.warning(
              "WHERE CURRENT OF can't name the cursor " + wish.name() + ". " + error.getMessage()));
    }
    return Runner.DRIVER;
  }

  private CursorHandle openCursor(
      SwitchingStatement sides,
      DataStatement.Select query,
      Wish wish,
      Consumer<SQLWarning> warnings)
      throws SQLException {
    boolean named = wish.name() != null;
    CursorOptions options =
        new CursorOptions(
            wish.name(),
            /* forUpdate= */ true,
            wish.hold(),
            /* severalStatements= */ false,
            /* locksAtOpen= */ !named && query.forUpdate() != null && !sides.fetchesInPieces(),
            wish.mostRows(),
            named ? CursorOptions.Use.DRIVER : CursorOptions.Use.DRIVER_ACROSS_TRANSACTIONS);
    Request request =
        Request.of(
            new ParsedStatement(limited(query, wish.mostRows()), "", 0),
            sides.arguments(),
            named ? warnings : warning -> {});
    return connection.portable.session().openCursor(request, options);
  }

  /** Keeps the cursor from listing and locking rows that the program will never get. */
  private static DataStatement.Select limited(DataStatement.Select select, long mostRows) {
    Query query = select.query();
    if (mostRows == Long.MAX_VALUE || query.limit() != null) {
      return select;
    }
    Expression limit = new Expression.Literal(mostRows, DataType.BIGINT);
    return new DataStatement.Select(
        select.locks(),
        new Query(query.with(), query.body(), query.orderBy(), limit, query.offset()),
        select.into(),
        select.forUpdate());
  }

  private void closeAbandoned() throws SQLException {
    List<CursorHandle> abandoned;
    synchronized (open) {
      abandoned =
          open.entrySet().stream()
              .filter(each -> !each.getKey().isOpen() || each.getValue().refersTo(null))
              .map(Map.Entry::getKey)
              .toList();
    }
    for (CursorHandle cursor : abandoned) {
      close(cursor);
    }
  }
}
