package io.rowhold.procedure;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnPostgres;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

class CallableStatementTest {
  private static final String REPORT =
      """
      CREATE PROCEDURE report (IN least INTEGER, OUT total DECIMAL(8,2)) DYNAMIC RESULT SETS 3
      BEGIN
        DECLARE skipped INTEGER;
        DECLARE later CURSOR WITH RETURN ONLY FOR s;
        DECLARE sooner CURSOR WITH RETURN FOR SELECT id FROM item ORDER BY id;
        DECLARE closed CURSOR WITH RETURN FOR SELECT 0;
        OPEN sooner;
        FETCH sooner INTO skipped;
        OPEN closed;
        CLOSE closed;
        PREPARE s FROM 'SELECT id, price FROM item WHERE id >= ? ORDER BY id';
        OPEN later USING least;
        SELECT SUM(price) INTO total FROM item;
        COMMIT;
      END
      """;

  private static Connection connect(Environments environments, String... definitions)
      throws SQLException {
    Connection connection = environments.connect(environments.locator());
    execute(
        connection,
        "CREATE TABLE item (id INTEGER, price DECIMAL(8,2))",
        "INSERT INTO item VALUES (1, 1.50), (2, 2.50), (3, 3.00)");
    execute(connection, definitions);
    return connection;
  }

  private static List<List<String>> allResults(Statement statement) throws SQLException {
    List<List<String>> results = new ArrayList<>();
    while (statement.getResultSet() != null) {
      results.add(rows(statement.getResultSet()));
      statement.getMoreResults();
    }
    return results;
  }

  @OnBothEngines
  void outAndInoutValuesGoToTheirParameters(Environments environments) throws SQLException {
    Connection connection =
        connect(
            environments,
            """
            CREATE PROCEDURE p (IN step INTEGER, OUT due DATE, IN days INTEGER, INOUT n BIGINT, OUT nothing VARCHAR(5))
            BEGIN SET n = n + step; SET due = DATE '2031-01-31' + days; END
            """);
    CallableStatement call = connection.prepareCall(" {call p(2, ?, ?, ?, ?)} ");
    call.registerOutParameter(1, Types.DATE);
    call.setInt(2, 1);
    call.setLong(3, 40);
    call.registerOutParameter(3, Types.BIGINT);
    call.registerOutParameter(4, Types.VARCHAR);
    assertFails("HY010", () -> call.getLong(3));

    assertThat(call.execute()).isFalse();
    assertThat(call.getObject(1, LocalDate.class)).isEqualTo(LocalDate.of(2031, 2, 1));
    assertThat(call.getLong(3)).isEqualTo(42);
    assertThat(call.wasNull()).isFalse();
    assertThat(call.getString(4)).isNull();
    assertThat(call.wasNull()).isTrue();
    assertFails("HY010", () -> call.getInt(2));

    call.setLong(3, Long.MAX_VALUE);
    assertFails("22003", call::executeUpdate);
    assertFails("HY010", () -> call.getLong(3));
    assertFails("42T09", () -> call.getLong("n"));
  }

  @OnBothEngines
  void resultSetsComeInTheOrderOfTheirOpens(Environments environments) throws SQLException {
    Connection connection = connect(environments, REPORT);
    CallableStatement call = connection.prepareCall("CALL report(?, ?)");
    call.setInt(1, 3);
    call.registerOutParameter(2, Types.DECIMAL, 2);
    assertThat(call.execute()).isTrue();
    assertThat(call.getBigDecimal(2)).isEqualTo("7.00");
    assertThat(allResults(call)).containsExactly(List.of("2", "3"), List.of("3|3.00"));

    Statement plain = connection.createStatement();
    plain.execute("CALL report(9, total)");
    assertThat(allResults(plain)).containsExactly(List.of("7.00"), List.of("2", "3"), List.of());
  }

  @OnBothEngines
  void onlyResultSetsForTheClientPassThroughACaller(Environments environments) throws SQLException {
    Statement statement =
        connect(
                environments,
                """
                CREATE PROCEDURE callee () DYNAMIC RESULT SETS 2
                BEGIN
                  DECLARE a CURSOR WITH RETURN TO CALLER FOR SELECT 'caller';
                  DECLARE b CURSOR WITH RETURN ONLY TO CLIENT FOR SELECT 'client';
                  OPEN a; OPEN b;
                END
                """,
                """
                CREATE PROCEDURE middle () DYNAMIC RESULT SETS 1
                BEGIN
                  DECLARE a CURSOR WITH RETURN FOR SELECT 'own';
                  DECLARE b CURSOR WITH RETURN FOR SELECT 'one too many';
                  CALL callee(); OPEN a; OPEN b;
                END
                """)
            .createStatement();
    statement.execute("CALL middle()");
    assertThat(Jdbc.states(statement.getWarnings())).containsExactly("0100E");
    assertThat(allResults(statement)).containsExactly(List.of("client"), List.of("own"));
  }

  @OnBothEngines
  void callsRunInABatch(Environments environments) throws SQLException {
    Connection connection =
        connect(environments, "CREATE PROCEDURE remove (k INTEGER) DELETE FROM item WHERE id = k");
    CallableStatement call = connection.prepareCall("{call remove(?)}");
    for (int id = 1; id <= 2; id++) {
      call.setInt(1, id);
      call.addBatch();
    }
    assertThat(call.executeBatch()).hasSize(2);
    assertThat(rows(connection, "SELECT id FROM item")).containsExactly("3");
  }

  @OnBothEngines
  void noHandlerKeepsARunawayProcedureFromBeingCancelled(Environments environments)
      throws SQLException {
    Connection connection =
        connect(
            environments,
            """
            CREATE PROCEDURE runaway ()
            BEGIN
              DECLARE CONTINUE HANDLER FOR SQLEXCEPTION, SQLSTATE '57014' BEGIN END;
              DELETE FROM item;
              LOOP CALL runaway(); END LOOP;
            END
            """);
    CallableStatement call = connection.prepareCall("CALL runaway()");
    call.setQueryTimeout(1);
    assertFails("57014", call::execute);
    assertThat(rows(connection, "SELECT COUNT(*) FROM item")).containsExactly("3");
  }

  @OnPostgres
  void aProcedureOfTheServerGivesItsOutValuesToo(Environments environments) throws SQLException {
    CallableStatement call =
        connect(
                environments,
                "CREATE PROCEDURE twice (a INTEGER, INOUT b INTEGER) LANGUAGE plpgsql AS $$ BEGIN b := 2 * a + b; END $$")
            .prepareCall("{call twice(?, ?)}");
    call.setInt(1, 20);
    call.setInt(2, 2);
    call.registerOutParameter(2, Types.INTEGER);
    assertThat(call.execute()).isFalse();
    assertThat(call.getInt(2)).isEqualTo(42);
  }

  @OnPostgres
  void whatAnotherProcessStoresIsSeenSoon(Environments environments) throws SQLException {
    String locator = environments.locator();
    Connection connection = environments.connect(locator);
    execute(connection, "CREATE PROCEDURE p (OUT n INTEGER) SET n = 1");
    assertThat(rows(connection, "CALL p(n)")).containsExactly("1");
    try (Connection other = DriverManager.getConnection("jdbc:" + locator)) {
      execute(
          other,
          "DO 'BEGIN EXECUTE replace(pg_get_functiondef(to_regproc(''rowhold_procedure_p'')), ''n = 1'', ''n = 2''); END'");
    }
    long deadline = System.nanoTime() + Duration.ofSeconds(10).toNanos();
    while (rows(connection, "CALL p(n)").contains("1")) {
      assertThat(System.nanoTime()).isLessThan(deadline);
    }
    assertThat(rows(connection, "CALL p(n)")).containsExactly("2");
  }
}
