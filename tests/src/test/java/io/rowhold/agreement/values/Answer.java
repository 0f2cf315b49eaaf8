package io.rowhold.agreement.values;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.sql.condition.Condition;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a statement gave.
 *
 * @param type of its one column
 * @param values as text; empty after an error
 * @param error its SQLSTATE and message, or empty
 */
record Answer(String type, List<String> values, String error) {
  private static final double LAST_DIGITS = 1e-12;

  /** The statements before the last, which is a query, must succeed too. */
  static Answer of(Connection connection, List<String> statements) {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
      ResultSet rows = statement.getResultSet();
      ResultSetMetaData column = rows.getMetaData();
      String type =
          column.getColumnTypeName(1)
              + (column.getColumnType(1) == Types.DECIMAL
                      || column.getColumnType(1) == Types.NUMERIC
                  ? " " + column.getScale(1)
                  : "");
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(requireNonNullElse(rows.getString(1), "NULL"));
      }
      return new Answer(type, values, "");
    } catch (SQLException e) {
      return new Answer("", List.of(), e.getSQLState() + " " + e.getMessage());
    }
  }

  boolean isRefusal() {
    return error.startsWith(Condition.NOT_SUPPORTED.sqlState());
  }

  /** Of two rows with bad data, either may be met first. */
  boolean agreesWith(Answer other, boolean approximate) {
    if (!error.isEmpty() || !other.error.isEmpty()) {
      return error.startsWith("22") && other.error.startsWith("22");
    }
    // The embedded engine forgets the type of a view's column that can only be NULL.
    return (type.equals(other.type) || values.stream().allMatch("NULL"::equals))
        && values.size() == other.values.size()
        && IntStream.range(0, values.size())
            .allMatch(
                row ->
                    values.get(row).equals(other.values.get(row))
                        || (approximate && areClose(values.get(row), other.values.get(row))));
  }

  private static boolean areClose(String one, String other) {
    return !one.equals("NULL")
        && !other.equals("NULL")
        && Math.abs(Double.parseDouble(one) - Double.parseDouble(other))
            <= LAST_DIGITS * Math.abs(Double.parseDouble(one));
  }
}
