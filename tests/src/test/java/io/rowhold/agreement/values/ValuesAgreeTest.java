package io.rowhold.agreement.values;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.session.Request;
import io.rowhold.internal.session.SessionOptions;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.Length;
import io.rowhold.testing.TestEngine;
import io.rowhold.testing.Trial;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random expressions give the same on both engines and in Java: selected, stored and combined. */
@Trial
class ValuesAgreeTest {
  private static final long SEED = Long.getLong("rowhold.seed", 1);
  private static final int EXPRESSIONS =
      Integer.getInteger("rowhold.expressions", Length.of(700, 100_000));
  private static final int MOST_DIFFERENCES = 30;

  private final List<String> differences = new ArrayList<>();
  private final List<Connection> engines = new ArrayList<>();
  private int statements;
  private int refusals;
  private int errors;
  private int computedInJava;

  @ParameterizedTest
  @EnumSource
  void noValueDependsOnWhoComputesIt(SessionMode mode) throws SQLException, IOException {
    try (Environments environments = new Environments(TestEngine.EMBEDDED)) {
      InJava java = setUp(environments, mode);
      RandomValues random = new RandomValues(SEED, mode);
      for (int i = 0; i < EXPRESSIONS && differences.size() < MOST_DIFFERENCES; i++) {
        RandomValues.Value value = random.next();
        Answer answer =
            compare(value.approximate(), "SELECT " + value.sql() + " FROM sample ORDER BY id");
        if (answer != null) {
          compareJava(value.sql(), answer, java);
        }
        if (answer != null
            && answer.error().isEmpty()
            && value.sort() != null
            && isModest(answer)) {
          random.keep(value);
          useFurther(value.sql(), value.sort(), random, i % 16);
        }
      }
    }
    System.out.printf(
        "Seed %d, %s: %d statements, %d refused, %d failed on both, %d also computed in Java%n",
        SEED, mode, statements, refusals, errors, computedInJava);
    assertThat(differences.size())
        .as("differences with seed %d:%n%s%n", SEED, String.join("\n", differences))
        .isZero();
    assertThat(refusals).isLessThan(statements / 50);
    assertThat(errors).isLessThan(statements / 5);
    assertThat(computedInJava).isGreaterThan(EXPRESSIONS / 3);
  }

  private InJava setUp(Environments environments, SessionMode mode) throws SQLException {
    String columns =
        Sort.allColumns().stream()
            .map(column -> column.name() + " " + column.type())
            .collect(Collectors.joining(", "));
    String locator = "";
    for (TestEngine engine : List.of(TestEngine.POSTGRESQL, TestEngine.EMBEDDED)) {
      locator = environments.locator(engine);
      Connection connection =
          environments.connect(locator, Map.of("mode", mode.name(), "isolation", "RC"));
      for (String table : List.of("sample", "target")) {
        Jdbc.execute(
            connection,
            "CREATE MULTISET TABLE "
                + table
                + " (id INTEGER NOT NULL PRIMARY KEY, "
                + columns
                + ")");
      }
      for (int id = 0; id < Sort.ROWS; id++) {
        int row = id;
        String values =
            Sort.allColumns().stream()
                .map(column -> column.values().get(row))
                .collect(Collectors.joining(", "));
        Jdbc.execute(connection, "INSERT INTO sample VALUES (" + id + ", " + values + ")");
      }
      engines.add(connection);
    }
    SessionRuntime session =
        environments.closeLater(new SessionRuntime(SessionOptions.inMode(mode)));
    session.connect(locator, null, new Properties(), false);
    return new InJava(
        mode,
        session
            .execute(
                Request.of(
                    SessionRuntime.parse("SELECT * FROM sample ORDER BY id").get(0),
                    Arguments.NONE,
                    warning -> {}))
            .rows());
  }

  /** In a write, a set operator, an aggregate or a view. */
  private void useFurther(String sql, Sort sort, RandomValues random, int way) {
    if (way < 3) {
      Sort.Column column = random.pick(random.pick(targets(sort)).columns);
      compare(
          false,
          "DELETE FROM target",
          "INSERT INTO target (id, " + column.name() + ") SELECT id, " + sql + " FROM sample",
          "SELECT " + column.name() + " FROM target ORDER BY id");
    } else if (way < 5) {
      compare(
          false,
          "SELECT x FROM (SELECT id, "
              + sql
              + " AS x FROM sample UNION ALL SELECT id + 10, "
              + random.part(sort)
              + " FROM sample) AS both_sides ORDER BY id");
    } else if (way == 5
        && Set.of(Sort.INTEGER, Sort.DECIMAL, Sort.MONTHS, Sort.SECONDS).contains(sort)) {
      // Decimals with no scale may be equal and still be written differently.
      String function =
          random.pick(
              sort == Sort.DECIMAL ? List.of("SUM", "AVG") : List.of("SUM", "AVG", "MIN", "MAX"));
      compare(true, "SELECT " + function + "(" + sql + ") FROM sample");
    } else if (way == 6 && statements % 4 == 0) {
      compare(
          false,
          "REPLACE VIEW shown AS SELECT id, " + sql + " AS x FROM sample",
          "SELECT "
              + (sort == Sort.DECIMAL ? "x / 3" : sort == Sort.BYTES ? "x" : "x || '>'")
              + " FROM shown ORDER BY id");
    }
  }

  private static List<Sort> targets(Sort sort) {
    return switch (sort) {
      case INTEGER, DECIMAL, FLOAT -> List.of(Sort.INTEGER, Sort.DECIMAL, Sort.FLOAT, Sort.AMOUNT);
      case DATE, TIMESTAMP, INSTANT -> List.of(Sort.DATE, Sort.TIMESTAMP, Sort.INSTANT);
      case TEXT -> List.of(Sort.TEXT, Sort.AMOUNT);
      default -> List.of(sort);
    };
  }

  /** Whether its values are short, and its years have four digits. */
  private static boolean isModest(Answer answer) {
    boolean moments = answer.type().startsWith("DATE") || answer.type().startsWith("TIMESTAMP");
    return answer.values().stream()
        .allMatch(
            value ->
                value.length() < 50
                    && (!moments || value.equals("NULL") || value.matches("(19|2[01]).*"))
                    && (!answer.type().startsWith("INTERVAL")
                        || !value.matches("-?(\\d{7}|\\d{5,} day|\\d{3,} year).*")));
  }

  /** Null if an engine refuses, or if they differ. */
  private @Nullable Answer compare(boolean approximate, String... sql) {
    Answer postgres = Answer.of(engines.get(0), List.of(sql));
    Answer embedded = Answer.of(engines.get(1), List.of(sql));
    statements++;
    if (postgres.isRefusal() || embedded.isRefusal()) {
      refusals++;
      return null;
    } else if (!postgres.agreesWith(
        embedded, approximate && postgres.type().startsWith("DOUBLE"))) {
      differences.add(
          String.join("; ", sql) + "\n  PostgreSQL: " + postgres + "\n  embedded:   " + embedded);
      return null;
    }
    errors += postgres.error().isEmpty() ? 0 : 1;
    return postgres;
  }

  private void compareJava(String sql, Answer answer, InJava java) throws SQLException {
    List<String> values = java.values(sql);
    computedInJava += values.isEmpty() ? 0 : 1;
    boolean agrees =
        answer.error().isEmpty()
            ? IntStream.range(0, values.size())
                .allMatch(
                    row ->
                        values.get(row).equals(InJava.UNSURE)
                            || values.get(row).equals(answer.values().get(row)))
            : values.isEmpty() || values.contains(InJava.ERROR) || values.contains(InJava.UNSURE);
    if (!agrees) {
      differences.add(sql + "\n  engines: " + answer + "\n  Java:    " + values);
    }
  }
}
