package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A cursor over a result as it was at OPEN. */
final class ReadOnlyCursor extends OpenCursor {
  private final Spool rows;
  private final @Nullable String brokenRule;
  private long place;
  private long placeAtCommit;
  private Predicate<@Nullable Object[]> continued = row -> false;

  /** The rule is null unless the cursor was meant for writes. */
  ReadOnlyCursor(
      Declaration declaration,
      Cursors siblings,
      boolean kept,
      Spool rows,
      @Nullable String brokenRule) {
    super(declaration, siblings, kept);
    this.rows = rows;
    this.brokenRule = brokenRule;
  }

  @Override
  public List<ResultColumn> columns() {
    return rows.columns();
  }

  @Override
  public long rowCount() {
    return rows.size();
  }

  @Override
  public @Nullable Object @Nullable [] refetch() throws SQLException {
    enter();
    throw Condition.CURSOR_NOT_FOR_UPDATE.error(
        "REFETCH needs an updatable cursor, and " + name() + " is read-only. " + whyReadOnly());
  }

  @Override
  long write(CursorStatement.Write statement, Variables variables, RowSink returned)
      throws SQLException {
    enterToWrite();
    throw refusal();
  }

  /** The error of a write through this cursor, which may have rolled the transaction back. */
  SQLException refusal() {
    String message = "The cursor " + name() + " is read-only. " + whyReadOnly();
    return brokenRule == null
        ? Condition.CURSOR_NOT_FOR_UPDATE.error(message)
        : connection.transaction().abort(Condition.CURSOR_NOT_UPDATABLE.error(message));
  }

  String whyReadOnly() {
    if (brokenRule != null) {
      return brokenRule;
    }
    return declaration.statement().query() instanceof NativeStatement query
        ? "Its query went to the engine as typed."
            + (query.unread() == null ? "" : " " + query.problem())
        : "To write through it, declare it FOR UPDATE.";
  }

  @Override
  public long place() {
    return place;
  }

  @Override
  @Nullable Object @Nullable [] moveToNext(RowSink into) throws SQLException {
    return moveTo(Math.min(place, rows.size()) + 1, into);
  }

  @Override
  @Nullable Object @Nullable [] moveTo(Destination destination, RowSink into) throws SQLException {
    return moveTo(destination.place(), into);
  }

  @Override
  @Nullable Object[] listed(long index) throws SQLException {
    return rows.get(index);
  }

  void feedTogether(Predicate<@Nullable Object[]> hasSequel) {
    continued = hasSequel;
  }

  @Override
  boolean isContinued(@Nullable Object[] row) {
    return continued.test(row);
  }

  @Override
  void skip(long count, CursorTransfers.@Nullable Standing standing) {
    nextTurn();
    place = Math.min(place + count, rows.size() + 1);
  }

  private @Nullable Object @Nullable [] moveTo(long other, RowSink into) throws SQLException {
    @Nullable Object[] row = rowAt(other);
    if (row != null) {
      into.accept(row);
    }
    place = other;
    return row;
  }

  private @Nullable Object @Nullable [] rowAt(long any) throws SQLException {
    return any == 0 || any > rows.size() ? null : rows.get(any - 1).clone();
  }

  @Override
  void markCommitted() {
    placeAtCommit = place;
  }

  @Override
  void returnToCommitted() {
    place = placeAtCommit;
  }

  @Override
  void release() {
    rows.close();
  }

  @Override
  public @Nullable Object @Nullable [] present() throws SQLException {
    return rowAt(place);
  }
}
