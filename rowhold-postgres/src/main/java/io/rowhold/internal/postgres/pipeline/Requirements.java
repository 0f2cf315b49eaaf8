package io.rowhold.internal.postgres.pipeline;

import io.rowhold.internal.engine.Premises;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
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

  public boolean are(List<Test> others) {
    return tests.equals(others);
  }

  public List<Test> all() {
    return List.copyOf(tests);
  }

  /** A condition that is true or fails, for a statement that locks their tables itself. */
  public String ofColumns() {
    return failingUnless(Test::ofColumns);
  }

  /**
   * The server locks the tables of a query before it takes its snapshot. It asks for no privilege
   * on those of a WITH that goes unused.
   */
  String query() {
    StringJoiner tables =
        new StringJoiner(", ", "WITH locked AS (SELECT FROM ", ") ").setEmptyValue("");
    for (int i = 0; i < tests.size(); i++) {
      if (tests.get(i).table != null) {
        tables.add(tests.get(i).table + " t" + i);
      }
    }
    return tables + "SELECT " + failingUnless(Test::whole);
  }

  /** A failed cast is the one way to an error that needs no function of Rowhold's. */
  private String failingUnless(Function<Test, String> condition) {
    return tests.stream()
        .map(condition)
        .collect(
            Collectors.joining(
                " AND ", "CAST(CASE WHEN ", " THEN 'true' ELSE '" + MARK + "' END AS boolean)"));
  }
}
