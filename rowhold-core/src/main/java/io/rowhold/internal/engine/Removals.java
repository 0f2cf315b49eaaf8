package io.rowhold.internal.engine;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells which keys of a table this connection's statements have left without a row, by a delete or
 * a change of key. Its cost doesn't depend on the size of the table.
 */
public interface Removals {
  /**
   * Forgets what has happened so far.
   *
   * @param likely the row that the next statement most likely writes, if any
   * @param locked whether this transaction holds that row's lock
   */
  void mark(@Nullable RowId likely, boolean locked) throws SQLException;

  /**
   * The keys that may have lost their rows since the latest mark, and sets a new mark.
   *
   * @param keysMayChange false if the caller knows that no update has set a key
   * @return empty if the engine can't tell, so that it might be any
   */
  Optional<List<RowId>> sinceMark(boolean keysMayChange) throws SQLException;
}
