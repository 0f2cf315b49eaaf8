package io.rowhold.agreement;

import java.util.List;

/**
 * A generated statement.
 *
 * @param ordered whether the order of its rows is settled
 * @param written the tables to compare after it, before it is rolled back
 */
record Step(String sql, boolean ordered, List<String> written) {
  Step(String sql) {
    this(sql, false, List.of());
  }
}
