package io.rowhold;

import io.rowhold.internal.feature.job.handle.Found;
import io.rowhold.internal.feature.job.handle.RowActions;
import io.rowhold.internal.frontend.host.Columns;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts the values that pass between a job's code and its worker. */
record JobOutput(RowActions actions, Results results) implements Job.Output {
  /** Makes rows. Those of one query share what they have learnt of its labels. */
  static final class Results {
    private static final int MOST_QUERIES = 64;

    private final IdentityHashMap<List<ResultColumn>, Columns> known = new IdentityHashMap<>();

    List<Row> rows(Found found) {
      if (known.size() > MOST_QUERIES) {
        known.clear();
      }
      Columns columns = known.computeIfAbsent(found.columns(), Columns::new);
      List<Row> rows = new ArrayList<>(found.rows().size());
      found.rows().forEach(values -> rows.add(new Row.Stored(columns, values)));
      return Collections.unmodifiableList(rows);
    }
  }

  @Override
  public void write(String sql, @Nullable Object... values) throws SQLException {
    actions.write(sql, Session.values(values), false);
  }

  @Override
  public void writeOne(String sql, @Nullable Object... values) throws SQLException {
    actions.write(sql, Session.values(values), true);
  }

  @Override
  public Row lookUp(String name) throws SQLException {
    List<Row> rows = lookUpAll(name);
    if (rows.size() != 1) {
      throw Condition.NOT_ONE_ROW.error(
          "The lookup '"
              + name
              + "' found "
              + rows.size()
              + " rows, not one. If that may happen, use lookUpAll.");
    }
    return rows.get(0);
  }

  @Override
  public List<Row> lookUpAll(String name) throws SQLException {
    return results.rows(actions.lookUp(name));
  }

  @Override
  public List<Row> query(String sql, @Nullable Object... values) throws SQLException {
    return results.rows(actions.query(sql, Session.values(values)));
  }
}
