package io.rowhold.internal.engine;

import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The schema {@code rowhold}, whose tables each engine lists in its {@code schema.sql}, and the
 * standard SQL that a feature runs for itself. That SQL is part of the open transaction, takes no
 * lock beyond those of its writes, and has a {@code ?} for each value.
 */
public interface OwnSchema {
  /** Whether the tables are there. It creates nothing, and needs no privilege. */
  boolean isInstalled() throws SQLException;

  /**
   * False, at no round trip, if this process has never found the tables there. Connecting looks for
   * them.
   */
  default boolean mayBeInstalled() {
    return true;
  }

  /** Makes the tables if they are missing. They stay, whatever becomes of the transaction. */
  void install() throws SQLException;

  /** Quotes names and writes types as this engine does. */
  SqlWriter writer();

  void query(String sql, RowSink sink, @Nullable Object... values) throws SQLException;

  /** Returns how many rows it affected. */
  long write(String sql, @Nullable Object... values) throws SQLException;

  /**
   * Runs an UPDATE, and gives the new value of a column of whole numbers in each row that it
   * changed.
   */
  List<Long> updateReturning(String update, Name column, @Nullable Object... values)
      throws SQLException;

  /** Runs an INSERT that skips a row whose key is taken. It waits for an uncommitted one. */
  long insertUnlessPresent(String insert, @Nullable Object... values) throws SQLException;

  /** Runs a query with a small result. */
  default List<@Nullable Object[]> list(String sql, @Nullable Object... values)
      throws SQLException {
    List<@Nullable Object[]> rows = new ArrayList<>();
    query(sql, rows::add, values);
    return rows;
  }
}
