package io.rowhold.agreement;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.TestEngine;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs rounds on one engine, in one environment for each setting. */
final class Player {
  /** As many as every engine's average has. */
  private static final MathContext DIGITS = new MathContext(14);

  private final Map<Setting, Connection> connections = new HashMap<>();

  private final Environments environments;
  private final TestEngine engine;

  Player(Environments environments, TestEngine engine) {
    this.environments = environments;
    this.engine = engine;
  }

  private Connection connectionFor(Setting setting) throws SQLException {
    if (!connections.containsKey(setting)) {
      Connection connection = environments.connect(environments.locator(engine));
      if (engine == TestEngine.POSTGRESQL) {
        // It takes tables that it hasn't analysed for large, and would compile the queries.
        Jdbc.rows(connection, "SELECT set_config('jit', 'off', FALSE)");
      }
      Jdbc.execute(connection, Schema.definitions(setting).toArray(String[]::new));
      connections.put(setting, connection);
    }
    return connections.get(setting);
  }

  /** An answer for each statement of the set-up, and then for each step. */
  List<Answer> play(Round round) throws SQLException {
    Connection connection = connectionFor(round.setting());
    List<Answer> answers = new ArrayList<>();
    for (Step step : round.setUp()) {
      answers.add(answer(connection, step, round.setting()));
    }
    for (Step step : round.steps()) {
      connection.setAutoCommit(step.written().isEmpty());

      answers.add(answer(connection, step, round.setting()));

      if (!step.written().isEmpty()) {
        connection.rollback();
      }
    }
    connection.setAutoCommit(true);
    Jdbc.execute(connection, "DROP VIEW IF EXISTS any_rows", "DROP VIEW IF EXISTS some_rows");
    return answers;
  }

  private static Answer answer(Connection connection, Step step, Setting setting) {
    try {
      List<String> lines = new ArrayList<>(run(connection, step, setting));
      for (String table : step.written()) {
        lines.add(table + run(connection, new Step("SELECT * FROM " + table), setting));
      }
      return new Answer(Answer.SUCCESS, lines);
    } catch (SQLException e) {
      return new Answer(e.getSQLState(), List.of(String.valueOf(e.getMessage())));
    } catch (RuntimeException | AssertionError e) {
      return new Answer("crash", List.of(e + " at " + e.getStackTrace()[0]));
    }
  }

  private static List<String> run(Connection connection, Step step, Setting setting)
      throws SQLException {
    String[] pieces = step.sql().split(Scalars.PARAMETER, -1);
    String sql =
        IntStream.range(0, pieces.length)
            .mapToObj(i -> i % 2 == 0 ? pieces[i] : "?")
            .collect(Collectors.joining());
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 1; i < pieces.length; i += 2) {
        statement.setObject(i / 2 + 1, valueOf(pieces[i]));
      }
      if (!statement.execute()) {
        return List.of("count " + statement.getUpdateCount());
      }
      List<String> rows = rows(statement.getResultSet(), setting);
      return step.ordered() ? rows : rows.stream().sorted().toList();
    }
  }

  private static Object valueOf(String literal) {
    if (literal.endsWith("'")) {
      String text = literal.substring(literal.indexOf('\'') + 1, literal.length() - 1);
      return literal.startsWith("DATE") ? LocalDate.parse(text) : text;
    } else if (literal.endsWith("E")) {
      return Boolean.valueOf(literal);
    }
    return literal.contains(".") ? new BigDecimal(literal) : (Object) Integer.valueOf(literal);
  }

  private static List<String> rows(ResultSet result, Setting setting) throws SQLException {
    int width = result.getMetaData().getColumnCount();
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner("|");
      for (int column = 1; column <= width; column++) {
        Object value = result.getObject(column);
        if (value instanceof Number number) {
          row.add(new BigDecimal(number.toString(), DIGITS).stripTrailingZeros().toPlainString());
        } else {
          row.add(
              value instanceof String text
                  ? "'" + setting.comparable(text) + "'"
                  : String.valueOf(value));
        }
      }
      rows.add(row.toString());
    }
    return rows;
  }
}
