package io.rowhold.internal.engine;

import static java.util.Objects.requireNonNull;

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
   * Runs an UPDATE that calls its table by an alias, and gives a select list for each changed row.
   */
  List<@Nullable Object[]> updateComputing(
      String update,
      String alias,
      String expressions,
      List<Object> updateValues,
      List<Object> expressionValues)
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

  /**
   * Runs an UPDATE as {@link #updateComputing} does, and gives the new value of a column of whole
   * numbers in each row that it changed.
   */
  default List<Long> updateReturning(String update, Name column, Object... values)
      throws SQLException {
    return updateComputing(
            update, "changed", writer().name(column).toSql().text(), List.of(values), List.of())
        .stream()
        .map(row -> ((Number) requireNonNull(row[0])).longValue())
        .toList();
  }
}
