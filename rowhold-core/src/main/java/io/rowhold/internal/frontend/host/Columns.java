package io.rowhold.internal.frontend.host;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the columns of a result. Programs count them from 1. */
public final class Columns {
  private final List<ResultColumn> columns;
  private final Map<String, Integer> foundByLabel = new ConcurrentHashMap<>();

  public Columns(List<ResultColumn> columns) {
    this.columns = columns;
  }

  public int count() {
    return columns.size();
  }

  public List<String> labels() {
    return columns.stream().map(ResultColumn::label).toList();
  }

  /** The first column with just this label, or else the first with it in another case. */
  public int find(String label) throws SQLException {
    Integer found = foundByLabel.get(Misuse.given(label, "column's label"));
    if (found != null) {
      return found;
    }
    List<String> labels = labels();
    int index = labels.indexOf(label);
    for (int i = 0; index < 0 && i < labels.size(); i++) {
      if (labels.get(i).equalsIgnoreCase(label)) {
        index = i;
      }
    }
    if (index < 0) {
      throw Condition.NO_SUCH_COLUMN.error(
          "The result has no column '"
              + label
              + "'. Its columns are "
              + String.join(", ", labels)
              + ".");
    }
    foundByLabel.put(label, index + 1);
    return index + 1;
  }

  /** Where a column's value is in a row. */
  public int offset(int column) throws SQLException {
    if (column < 1 || column > columns.size()) {
      throw Condition.NO_SUCH_COLUMN.error(
          "The result has no column " + column + ". Its columns are 1 to " + columns.size() + ".");
    }
    return column - 1;
  }

  public ResultColumn get(int column) throws SQLException {
    return columns.get(offset(column));
  }
}
