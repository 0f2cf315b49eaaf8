package io.rowhold.engine;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnEmbedded;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.h2.jdbc.JdbcConnection;
import org.junit.jupiter.api.io.TempDir;

/** Nothing that commits in plain H2 commits or undoes a part of a transaction here. */
public class HiddenCommitsTest {
  private static final String BALANCES = "SELECT balance FROM account ORDER BY id";
  private static final String WITHDRAWAL = "UPDATE account SET balance = balance - 30 WHERE id = 1";
  private static final String DEPOSIT = "UPDATE account SET balance = balance + 30 WHERE id = 2";

  /** Each may be refused or may run. */
  private static final List<String> STATEMENTS =
      List.of(
          "SCRIPT",
          "SCRIPT NODATA",
          "SCRIPT TO '%s/dump.sql'",
          "SELECT CSVWRITE('%s/dump.csv', 'SCRIPT')",
          "SELECT * FROM LINK_SCHEMA('linked', '', 'jdbc:h2:mem:', '', '', 'PUBLIC')",
          "SELECT run_in_h2('COMMIT')",
          "SELECT run_in_h2('ROLLBACK')",
          "SELECT run_in_h2('CREATE TABLE inner_one (n INTEGER)')",
          "SELECT run_in_h2('SET AUTOCOMMIT TRUE')",
          "SELECT abort_session(SESSION_ID())",
          "CREATE TABLE other (n INTEGER)",
          "CREATE LOCAL TEMPORARY TABLE scratch (n INTEGER PRIMARY KEY) TRANSACTIONAL",
          "CREATE LOCAL TEMPORARY TABLE broken TRANSACTIONAL AS SELECT 1 / (id - 2) n FROM account",
          "CREATE LOCAL TEMPORARY TABLE copied (n INTEGER PRIMARY KEY) TRANSACTIONAL AS SELECT id FROM account",
          "CREATE INDEX by_n ON scratch (n)",
          "DROP TABLE scratch",
          "TRUNCATE TABLE other",
          "TRUNCATE TABLE account",
          "COMMENT ON TABLE other IS 'x'",
          "CREATE SEQUENCE numbers NO CACHE",
          "SELECT NEXTVAL('numbers')",
          "ALTER SEQUENCE numbers RESTART WITH 5",
          "ANALYZE",
          "CHECKPOINT SYNC",
          "PREPARE COMMIT half",
          "PREPARE p AS COMMIT",
          "EXECUTE p",
          "SET CACHE_SIZE 20000",
          "SET @n = 1",
          "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL READ COMMITTED",
          "ALTER TABLE other SET REFERENTIAL_INTEGRITY TRUE",
          "GRANT SELECT ON other TO PUBLIC",
          "DROP ALL OBJECTS");

  @TempDir Path scratch;

  /** H2 calls it, with the connection of the statement. */
  public static int runInH2(Connection connection, String sql) throws SQLException {
    execute(connection, sql);
    return 1;
  }

  @OnEmbedded
  void aTransferStaysWholeWhateverRunsInItsMiddle(Environments environments) throws SQLException {
    String locator = environments.locator();
    try (Connection clerk = withAccounts(environments.connect(locator));
        Connection auditor = environments.connect(locator)) {
      for (String statement : STATEMENTS) {
        execute(clerk, WITHDRAWAL);
        try {
          execute(clerk, statement.formatted(scratch));
        } catch (SQLException refusal) {
          assertThat(refusal.getSQLState()).as(statement).doesNotStartWith("08");
        }
        assertThatCode(() -> execute(clerk, DEPOSIT)).as(statement).doesNotThrowAnyException();
        assertThat(rows(clerk, BALANCES)).as(statement).containsExactly("70", "130");
        assertThat(rows(auditor, BALANCES)).as(statement).containsExactly("100", "100");
        clerk.rollback();
        assertThat(rows(auditor, BALANCES)).as(statement).containsExactly("100", "100");
      }
    }
  }

  @OnEmbedded
  void noWriteRunsBesideTheTransaction(Environments environments) throws Exception {
    Path script = Files.writeString(scratch.resolve("half.sql"), WITHDRAWAL);
    try (Connection clerk = withAccounts(environments.connect(environments.locator()))) {
      for (String statement :
          List.of(
              "RUNSCRIPT FROM '" + script + "'",
              "EXECUTE IMMEDIATE '" + WITHDRAWAL + "'",
              "CREATE TABLE changed AS SELECT * FROM FINAL TABLE (" + WITHDRAWAL + ")",
              "BACKUP TO '" + scratch.resolve("a.zip") + "'")) {
        assertThatThrownBy(() -> execute(clerk, statement))
            .as(statement)
            .isInstanceOf(SQLException.class);
        clerk.rollback();
        assertThat(rows(clerk, BALANCES)).as(statement).containsExactly("100", "100");
      }
    }
  }

  @OnEmbedded
  void scriptAndH2sOwnCommitWaitForTheEndOfTheTransaction(Environments environments)
      throws SQLException {
    try (Connection clerk = withAccounts(environments.connect(environments.locator()))) {
      execute(clerk, WITHDRAWAL);
      assertThat(assertFails("42T09", () -> execute(clerk, "SCRIPT")).getMessage())
          .contains("COMMIT or ROLLBACK first");
      assertThatThrownBy(clerk.unwrap(JdbcConnection.class)::commit)
          .isInstanceOf(SQLException.class);
      clerk.rollback();

      assertThat(String.join("\n", rows(clerk, "SCRIPT"))).contains("(1, 100)");
    }
  }

  @OnEmbedded
  void aTemporaryTableLeavesTheGuardInPlace(Environments environments) throws SQLException {
    String create = "CREATE LOCAL TEMPORARY TABLE %s (n INTEGER PRIMARY KEY) TRANSACTIONAL";
    try (Connection clerk = withAccounts(environments.connect(environments.locator()))) {
      execute(clerk, create.formatted("first") + " AS SELECT id FROM account");
      execute(clerk, WITHDRAWAL, create.formatted("later"), "INSERT INTO later VALUES (1)");
      assertFails("42T09", () -> execute(clerk, "SCRIPT"));
      clerk.rollback();

      execute(clerk, create.formatted("third"), WITHDRAWAL);
      assertFails("42T09", () -> execute(clerk, "SCRIPT"));
      clerk.rollback();
      assertThat(rows(clerk, BALANCES)).containsExactly("100", "100");
    }
  }

  private static Connection withAccounts(Connection clerk) throws SQLException {
    execute(
        clerk,
        "CREATE TABLE account (id INTEGER NOT NULL PRIMARY KEY, balance INTEGER NOT NULL)",
        "INSERT INTO account VALUES (1, 100), (2, 100)",
        "CREATE ALIAS run_in_h2 FOR '" + HiddenCommitsTest.class.getName() + ".runInH2'");
    clerk.setAutoCommit(false);
    return clerk;
  }
}
