package io.rowhold.internal.postgres.pipeline;

import io.rowhold.internal.engine.Premises;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The premises that must hold before the next statement on data, as one query ahead of it. */
public final class Requirements {
  /** What the failed check's error holds. It is also meant for whoever reads the server's log. */
  static final String MARK = "Rowhold has met a changed definition, and will read it again";

  /** SQL for the role and the search path, as one text. */
  public static final String NAMES = "current_user || ' ' || current_setting('search_path')";

  private final List<Test> tests = new ArrayList<>();

  /**
   * A premise as SQL.
   *
   * @param whole a condition
   * @param ofColumns a cheaper one, enough for a statement that relies only on a table's columns
   * @param table the quoted name of the table that it is about, if there is one
   */
  public record Test(
      String whole, String ofColumns, @Nullable String table, boolean showsAllChanges)
      implements Premises.Premise {}

  public void add(Test test) {
    tests.add(test);
  }

  public void clear() {
    tests.clear();
  }

  public boolean isEmpty() {
    return tests.isEmpty();
  }

  /**
   * The server locks the tables of a query before it takes its snapshot. It asks for no privilege
   * on those of a WITH that goes unused. A failed cast is the one way to an error that needs no
   * function of Rowhold's.
   */
  String query(boolean columnsSuffice) {
    StringJoiner tables =
        new StringJoiner(", ", "WITH locked AS (SELECT FROM ", ") ").setEmptyValue("");
    StringJoiner all = new StringJoiner(" AND ");
    int count = 0;
    for (Test test : tests) {
      if (test.table != null) {
        tables.add(test.table + " t" + count++);
      }
      all.add(columnsSuffice ? test.ofColumns : test.whole);
    }
    return tables
        + "SELECT CAST(CASE WHEN "
        + all
        + " THEN NULL ELSE '"
        + MARK
        + "' END AS integer)";
  }
}
