package io.rowhold.internal.engine;

import io.rowhold.internal.sql.tree.Expression;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows the rows of a table with a primary key from version to version, whatever becomes of their
 * keys. A version is a text.
 */
public interface RowVersions {
  /** Keeps the versions that are read after it from being forgotten. */
  interface Hold {
    /** False once its transaction has ended, or has been rolled back to before it. */
    boolean stands();
  }

  /** What to select to get a row's version. */
  Expression column();

  /** Costs no round trip. */
  Hold hold();

  /**
   * The newest committed or own version of each row. One that is deleted keeps its last. Null where
   * it can't be told, since the transaction's own DDL may have rewritten the table.
   */
  List<@Nullable Object> latest(List<Object> versions) throws SQLException;

  /** The key in each version, or null if that is no longer its row's newest. */
  List<@Nullable RowId> keysIn(List<Object> versions) throws SQLException;

  /** Deletes a row unless it has been changed since this version. */
  boolean deleteUnchanged(Object version) throws SQLException;
}
