package io.rowhold.procedure;

import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static io.rowhold.testing.Jdbc.states;

import io.rowhold.testing.Environments;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Runs generated programs in a chosen way, and writes down all that can be seen of each run. */
final class LoopRuns {
  private static final Pattern PLACE = Pattern.compile("(\\w+ at )?[Ll]ine \\d+|handling \\w+");
  private static final List<String> COUNTERS =
      List.of("bills", "few", "documents", "lines", "tickets", "receipts", "stamps");

  private static final String FIRST_DRAWS =
      """
      BEGIN
        DECLARE number BIGINT;
        DECLARE code VARCHAR(24);
        BEGIN ATOMIC
          DECLARE UNDO HANDLER FOR SQLSTATE 'U0001' SET number = 0;
          SET number = bills.NEXTVAL + tickets.NEXTVAL + stamps.NEXTVAL;
          SET number = NEXT VALUE FOR few(0) + NEXT VALUE FOR lines(0);
          SET code = NEXT VALUE FOR documents('X', DATE '2000-01-01');
          SIGNAL SQLSTATE 'U0001';
        END;
        INSERT INTO receipt (id) VALUES (0);
      END""";

  private final Environments environments;
  private final LoopTables tables;
  private final Map<Map<String, String>, Connection> sessions = new HashMap<>();

  LoopRuns(Environments environments) throws SQLException {
    this.environments = environments;
    this.tables = new LoopTables(environments);
  }

  void define(LoopProgram program) throws SQLException {
    if (program.definition() != null) {
      execute(session(program, "interpreter"), program.definition());
    }
  }

  /** The way of the main loop, as EXPLAIN gives it, and then the reason. */
  String explain(LoopProgram program) throws SQLException {
    try (Statement statement = session(program, "blocks").createStatement();
        ResultSet loops = statement.executeQuery("EXPLAIN " + program.request())) {
      loops.next();
      return loops.getString("way") + ": " + loops.getString("reason");
    }
  }

  List<String> observe(LoopProgram program, String way) throws SQLException {
    Connection session = session(program, way);
    tables.reset(program.items());
    // CURRVAL outlasts a program, so each run starts from the same.
    execute(session, FIRST_DRAWS);
    session.setAutoCommit(program.autoCommit());
    List<String> seen = new ArrayList<>();
    try (Statement statement = session.createStatement()) {
      statement.setQueryTimeout(20);
      try {
        boolean hasRow = statement.execute(program.request());
        seen.add(
            hasRow
                ? "gives " + rows(statement.getResultSet())
                : "counts " + statement.getUpdateCount());
      } catch (SQLException e) {
        seen.add(describe(e));
      }
      seen.add("warns " + states(statement.getWarnings()));
    }
    // How many rows an updatable cursor locks ahead is not promised.
    tables
        .locks(program.hasUpdatableCursor() ? 1 : program.items())
        .forEach(lock -> seen.add("holds " + lock));
    if (!program.autoCommit()) {
      tables.contents().forEach(row -> seen.add("has committed " + row));
      seen.add(end(session, program.commits()));
      session.setAutoCommit(true);
    }
    seen.add(leaveBt(session));
    for (String counter : COUNTERS) {
      seen.add(counter + " " + answer(session, "SELECT " + counter + ".CURRVAL"));
    }
    seen.addAll(tables.contents());
    return seen;
  }

  private static String end(Connection session, boolean commits) {
    try {
      if (commits) {
        session.commit();
      } else {
        session.rollback();
      }
      return "ends";
    } catch (SQLException e) {
      return describe(e);
    }
  }

  /** A program that returns early leaves its BT open. */
  private static String leaveBt(Connection session) {
    try {
      execute(session, "ET");
      return "was inside BT";
    } catch (SQLException e) {
      return "was outside BT";
    }
  }

  private static String answer(Connection session, String query) {
    try {
      return rows(session, query).toString();
    } catch (SQLException e) {
      return describe(e);
    }
  }

  private static String describe(SQLException error) {
    List<String> places =
        PLACE
            .matcher(String.valueOf(error.getMessage()))
            .results()
            .map(MatchResult::group)
            .toList();
    return "fails " + error.getSQLState() + " " + error.getErrorCode() + " " + places;
  }

  private Connection session(LoopProgram program, String way) throws SQLException {
    Map<String, String> options = new HashMap<>(program.options());
    options.put("loops", way);
    Connection session = sessions.get(options);
    if (session == null) {
      session = environments.connect(tables.locator(), options);
      sessions.put(options, session);
    }
    return session;
  }
}
