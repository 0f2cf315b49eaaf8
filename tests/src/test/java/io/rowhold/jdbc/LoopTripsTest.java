package io.rowhold.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.postgres.Relay;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;

/** A Java loop with several statements a row makes no more round trips than its twin on pgjdbc. */
class LoopTripsTest {
  private static final int ROWS = 300;

  /** The first rows pay for what Rowhold must learn of the tables. */
  private static final int LEARNING_ROWS = 100;

  /** For blocks of rows, commits, and definitions that are read again each second. */
  private static final double SLACK_A_ROW = 0.3;

  private static final String[] TABLES = {
    "CREATE TABLE rate (kind int PRIMARY KEY, r numeric)",
    "CREATE TABLE account (id int PRIMARY KEY, balance numeric(12,2) NOT NULL, kind int, revision int DEFAULT 0)",
    "CREATE TABLE history (id serial PRIMARY KEY, account int REFERENCES account, amount numeric CHECK (amount > 0))",
    "CREATE TABLE total AS SELECT 0 AS n",
    "INSERT INTO rate VALUES (0, 1), (1, 2), (2, 3)",
    "INSERT INTO account SELECT i, i, i % 3 FROM generate_series(1, " + ROWS + ") i"
  };

  private static final String[] TRIGGERS = {
    "CREATE FUNCTION revise() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.revision := OLD.revision + 1; RETURN NEW; END'",
    "CREATE TRIGGER revise BEFORE UPDATE ON account FOR EACH ROW EXECUTE FUNCTION revise()",
    "CREATE FUNCTION tally() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN UPDATE total SET n = n + 1; RETURN NEW; END'",
    "CREATE TRIGGER tally AFTER INSERT ON history FOR EACH ROW EXECUTE FUNCTION tally()"
  };

  private static final String DIGEST =
      "SELECT sum(balance), sum(revision), (SELECT count(*) FROM history), (SELECT n FROM total) FROM account";

  private record Outcome(double tripsARow, List<String> data) {}

  @OnPostgres
  void withLookupsInsertsAndPositionedWrites(Environments environments) throws Exception {
    assertNoMoreTrips(environments, false);
  }

  @OnPostgres
  void withTriggersSavepointsFailingRowsAndCommitsToo(Environments environments) throws Exception {
    assertNoMoreTrips(environments, true);
  }

  private static void assertNoMoreTrips(Environments environments, boolean heavy) throws Exception {
    Outcome twin = run(environments, "", heavy);
    for (String options :
        List.of("dialect=native", "dialect=portable", "dialect=portable&isolation=RR")) {
      Outcome ours = run(environments, options, heavy);
      assertThat(ours.data).as(options).isEqualTo(twin.data);
      assertThat(ours.tripsARow).as(options).isLessThan(twin.tripsARow + SLACK_A_ROW);
    }
  }

  /** With no options it is the twin. */
  private static Outcome run(Environments environments, String options, boolean heavy)
      throws Exception {
    String locator = environments.locator();
    Relay relay = environments.closeLater(new Relay(locator));
    boolean keyed = options.isEmpty();
    try (Connection owner = DriverManager.getConnection("jdbc:" + locator);
        Connection connection =
            DriverManager.getConnection(
                keyed
                    ? "jdbc:" + relay.locator()
                    : "jdbc:rowhold:" + relay.locator() + "&" + options)) {
      Jdbc.execute(owner, TABLES);
      Jdbc.execute(owner, heavy ? TRIGGERS : new String[0]);
      connection.setAutoCommit(false);
      int before = 0;
      try (Statement query =
              connection.createStatement(
                  ResultSet.TYPE_FORWARD_ONLY,
                  keyed ? ResultSet.CONCUR_READ_ONLY : ResultSet.CONCUR_UPDATABLE,
                  ResultSet.HOLD_CURSORS_OVER_COMMIT);
          ResultSet accounts =
              query.executeQuery(
                  "SELECT id, balance, kind FROM account WHERE balance > 0 ORDER BY id")) {
        for (int row = 1; accounts.next(); row++) {
          before = row == LEARNING_ROWS + 1 ? relay.roundTrips() : before;
          if (heavy) {
            chargeOrUndo(connection, accounts, row);
          } else {
            charge(connection, accounts, 1);
          }
        }
      }
      double trips = (relay.roundTrips() - before) / (double) (ROWS - LEARNING_ROWS);
      connection.commit();
      return new Outcome(trips, Jdbc.rows(owner, DIGEST));
    }
  }

  private static void chargeOrUndo(Connection connection, ResultSet account, int row)
      throws SQLException {
    Savepoint start = connection.setSavepoint();
    if (row % 10 == 0) {
      Jdbc.assertFails("23514", () -> charge(connection, account, 0));
      connection.rollback(start);
    } else {
      charge(connection, account, 1);
    }
    connection.releaseSavepoint(start);
    if (row % LEARNING_ROWS == 0) {
      connection.commit();
    }
  }

  private static void charge(Connection connection, ResultSet account, int amount)
      throws SQLException {
    try (PreparedStatement lookUp =
            connection.prepareStatement("SELECT r FROM rate WHERE kind = ?");
        PreparedStatement note =
            connection.prepareStatement("INSERT INTO history (account, amount) VALUES (?, ?)");
        PreparedStatement byKey =
            connection.prepareStatement("UPDATE account SET balance = ? WHERE id = ?")) {
      lookUp.setInt(1, account.getInt("kind"));
      ResultSet rate = lookUp.executeQuery();
      rate.next();
      BigDecimal balance = account.getBigDecimal("balance").add(rate.getBigDecimal(1));
      note.setInt(1, account.getInt("id"));
      note.setInt(2, amount);
      note.executeUpdate();
      if (account.getConcurrency() == ResultSet.CONCUR_UPDATABLE) {
        account.updateBigDecimal("balance", balance);
        account.updateRow();
      } else {
        byKey.setBigDecimal(1, balance);
        byKey.setInt(2, account.getInt("id"));
        byKey.executeUpdate();
      }
    }
  }
}
