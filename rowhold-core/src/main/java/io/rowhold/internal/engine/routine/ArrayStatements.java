package io.rowhold.internal.engine.routine;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a bound statement for each of many lists of values, as one statement. A parameter's index
 * points into such a list, and the types are those of the list. Its side effects are known. Each
 * call is made inside a statement.
 */
public interface ArrayStatements {
  /**
   * Takes the rows of a query, in their order, with the index of the list that each was found for.
   */
  interface Answers {
    void accept(int index, @Nullable Object[] row) throws SQLException;
  }

  void query(
      DataStatement.Select query,
      List<DataType> types,
      List<@Nullable Object[]> values,
      Answers answers)
      throws SQLException;

  /**
   * Locks the rows, or the table for an absent one. It fails if one is there and escapes its lock.
   */
  void lock(Locks.OfRow row, List<DataType> types, List<@Nullable Object[]> values)
      throws SQLException;

  /**
   * Runs an INSERT of one row of values in the order of the lists, or in any order an UPDATE or a
   * DELETE of which no two runs find the same row.
   *
   * @return the count of all
   */
  long write(DataStatement.Write write, List<DataType> types, List<@Nullable Object[]> values)
      throws SQLException;

  /**
   * Whether a {@link Table} tells all of a table's rules: it has no parent, children, domains or
   * generated columns, and each unique index is one of its unique keys, with nulls distinct and
   * text equal only if its characters are.
   */
  boolean isPlain(Table table) throws SQLException;

  /** How long the engine lets one statement take. Zero if it has no limit. */
  Duration statementLimit() throws SQLException;
}
