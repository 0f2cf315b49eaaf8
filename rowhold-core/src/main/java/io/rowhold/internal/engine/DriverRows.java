package io.rowhold.internal.engine;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A result set of the engine's own driver whose rows come from one of Rowhold's cursors. The driver
 * still decodes values, keeps what updaters are given, and answers for positions and metadata.
 */
public interface DriverRows {
  ResultSet resultSet();

  int columnCount();

  /**
   * Forgets all rows, and stands on a row or before the first.
   *
   * @param number of that row, or 0
   * @param more whether the cursor has rows after it
   */
  void standOn(long number, @Nullable Object @Nullable [] row, boolean more) throws SQLException;

  /** Whether the result set's next row is one that the cursor has yet to give. */
  boolean awaitsRow();

  /** Gives that row, or null if the cursor turns out to have no more. */
  void supply(@Nullable Object @Nullable [] row, boolean more) throws SQLException;

  /**
   * What updateRow would store, by the offset of the column. Null unless there is something, and
   * the cursor would store just the same.
   */
  @Nullable Map<Integer, @Nullable Object> changes() throws SQLException;

  /**
   * Lets the updaters work even if the query leaves out the key, which the driver alone would need.
   *
   * @return false if it does, so that only the cursor can find a row again
   */
  boolean allowUpdates() throws SQLException;

  /** What the updaters were given, by the offset of the column. */
  Map<Integer, @Nullable Object> givenChanges() throws SQLException;

  boolean isOnInsertRow();

  /** The driver reads the key before it writes a row, and wasNull then tells of that. */
  void noteKeyRead();

  /** Does what updateRow does once it has stored the changes. */
  void noteUpdated() throws SQLException;

  /**
   * Whether deleteRow would delete the current row.
   *
   * @throws SQLException the driver's, if it takes the result set for read-only
   */
  boolean mayDelete() throws SQLException;

  /** Does what deleteRow does once it has deleted the row. */
  void noteDeleted() throws SQLException;
}
