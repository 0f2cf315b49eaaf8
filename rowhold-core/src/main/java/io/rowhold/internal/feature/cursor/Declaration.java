package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.LockRequest;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A declared cursor, which may be open on any of its session's connections. */
public final class Declaration {
  private final CursorStatement.Declare statement;
  private final Variables variables;
  private final boolean positioned;
  private final boolean amongSeveralStatements;
  private final Map<Connection, OpenCursor> open = new LinkedHashMap<>();
  private String lastClosing = "";
  private boolean locksAtOpen;
  private boolean dynamic;
  private long mostRows = Long.MAX_VALUE;
  private boolean outlastsRequests;
  private boolean servesDriver;
  private boolean outlastsTransactions;

  /**
   * Declares a cursor whose query reads these variables at each OPEN.
   *
   * @param positioned whether it is meant for writes even without FOR UPDATE
   */
  public Declaration(
      CursorStatement.Declare statement,
      Variables variables,
      boolean positioned,
      boolean amongSeveralStatements) {
    this.statement = statement;
    this.variables = variables;
    this.positioned = positioned;
    this.amongSeveralStatements = amongSeveralStatements;
  }

  public Name name() {
    return statement.cursor();
  }

  /** Makes OPEN lock every row, for a program that may have asked only for the locks. */
  public void lockAtOpen() {
    locksAtOpen = true;
  }

  /** Notes that its query was given as text, to PREPARE. */
  public void markDynamic() {
    dynamic = true;
  }

  /** Notes that the program will fetch only so many rows. */
  public void limitTo(long rows) {
    mostRows = rows;
  }

  long mostRows() {
    return mostRows;
  }

  /**
   * Notes that it fills a result set of the engine's own driver. It then gives {@link
   * OpenCursor#printed} rows, and is refused where it would open read-only.
   *
   * @param lasting whether it keeps its place through commits and rollbacks, as those do
   */
  public void serveDriver(boolean lasting) {
    servesDriver = true;
    outlastsTransactions = lasting;
  }

  boolean servesDriver() {
    return servesDriver;
  }

  boolean outlastsTransactions() {
    return outlastsTransactions;
  }

  /** Notes that it is no block's, so that the program's own code may run while it is open. */
  void markOutlastingRequests() {
    outlastsRequests = true;
  }

  boolean outlastsRequests() {
    return outlastsRequests;
  }

  boolean isDynamic() {
    return dynamic;
  }

  boolean locksAtOpen() {
    return locksAtOpen;
  }

  CursorStatement.Declare statement() {
    return statement;
  }

  Variables variables() {
    return variables;
  }

  boolean isPositioned() {
    return positioned
        || (statement.query() instanceof DataStatement.Select select
            && (select.forUpdate() != null
                || select.locks().stream()
                    .anyMatch(lock -> lock.severity() == LockRequest.Severity.CHECKSUM)));
  }

  boolean isAmongSeveralStatements() {
    return amongSeveralStatements;
  }

  List<OpenCursor> openCursors() {
    return List.copyOf(open.values());
  }

  public boolean isOpenOn(Connection connection) {
    return open.containsKey(connection);
  }

  public OpenCursor openOn(Connection connection) throws SQLException {
    OpenCursor cursor = open.get(connection);
    if (cursor != null) {
      return cursor;
    }
    throw open.isEmpty()
        ? notOpen()
        : Condition.CURSOR_NOT_OPEN.error(
            "The cursor "
                + name()
                + " is open on connection '"
                + open.keySet().iterator().next().name()
                + "', not on '"
                + connection.name()
                + "'. SET CONNECTION to go back to it.");
  }

  /** The cursor of a FOR loop, which stays on its connection whichever is current. */
  public OpenCursor opened() throws SQLException {
    if (open.isEmpty()) {
      throw notOpen();
    }
    return open.values().iterator().next();
  }

  public Optional<OpenCursor> anyOpen() {
    return open.values().stream().findFirst();
  }

  /** Closes it on every connection. */
  public void close() throws SQLException {
    for (OpenCursor cursor : openCursors()) {
      cursor.close();
    }
  }

  public SQLException notOnRow() {
    return Condition.CURSOR_NOT_ON_ROW.error(
        "The cursor "
            + name()
            + " is on no row: it is before the first, past the last, or its row was deleted. FETCH a row first.");
  }

  SQLException notOpen() {
    return Condition.CURSOR_NOT_OPEN.error(
        "The cursor "
            + name()
            + " is not open"
            + (lastClosing.isEmpty()
                ? ". OPEN it first."
                : ": " + lastClosing + ". OPEN it again."));
  }

  void opened(Connection connection, OpenCursor cursor) {
    open.put(connection, cursor);
  }

  void closed(Connection connection, String reason) {
    open.remove(connection);
    lastClosing = reason;
  }
}
