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
import org.jspecify.annotations.Nullable;

/** A cursor over a result as it was at OPEN. */
final class ReadOnlyCursor extends OpenCursor {
  private final Spool rows;
  private final @Nullable String brokenRule;
  private long next;
  private long nextAtCommit;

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
  public long write(CursorStatement.Write statement, Variables variables) throws SQLException {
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
        ? "Its query went to the engine as typed. " + query.problem()
        : "To write through it, declare it FOR UPDATE.";
  }

  @Override
  @Nullable Object @Nullable [] move(boolean first, RowSink into) throws SQLException {
    long index = first ? 0 : next;
    if (index >= rows.size()) {
      next = rows.size() + 1;
      return null;
    }
    @Nullable Object[] row = rows.get(index).clone();
    into.accept(row);
    next = index + 1;
    return row;
  }

  @Override
  void markCommitted() {
    nextAtCommit = next;
  }

  @Override
  void returnToCommitted() {
    next = nextAtCommit;
  }

  @Override
  void release() {
    rows.close();
  }

  @Override
  public @Nullable Object @Nullable [] present() throws SQLException {
    return next == 0 || next > rows.size() ? null : rows.get(next - 1).clone();
  }
}
