package io.rowhold.fault;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.Length;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Trial;
import io.rowhold.testing.postgres.Relay;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;

/**
 * The line to PostgreSQL breaks at a transaction's first request, then at its second, and so on.
 */
@Trial
class EachRequestIsCutTest {
  private static final long SEED = Long.getLong("rowhold.seed", 9);
  private static final int VARIANTS = Length.of(1, 20);
  private static final List<Work> WORKS =
      Length.of(List.of(Work.LOOP, Work.CONSUME), List.of(Work.values()));

  private final Receipts receipts = new Receipts();
  private int token;

  @OnPostgres
  void aTransactionIsWholeOrAbsentAsItsConditionSays(Environments environments) throws Exception {
    System.out.println("Seed " + SEED);
    String locator = environments.locator();
    Books.create(locator, 10);
    try (Relay relay = new Relay(locator)) {
      for (long seed = SEED; seed < SEED + VARIANTS; seed++) {
        for (Work work : WORKS) {
          cutEachRequest(relay, work, seed, false);
          cutEachRequest(relay, work, seed, true);
        }
      }
    }
    Audit.check(locator, receipts);
    System.out.println(receipts);
    assertThat(receipts.conditions()).contains("08006", "08007");
  }

  @OnPostgres
  void aStatementThatCommitsByItselfIsStoredOnlyIfItsConditionAllows(Environments environments)
      throws Exception {
    String locator = environments.locator();
    Connection observer = environments.connect(locator);
    Jdbc.execute(
        observer,
        "CREATE TABLE note (token INTEGER PRIMARY KEY, num INTEGER)",
        "CREATE TABLE bill (token INTEGER PRIMARY KEY, num INTEGER)",
        "CREATE COUNTER bills FOR bill (num)");
    try (Relay relay = new Relay(locator)) {
      for (String dialect : List.of("portable", "native")) {
        cutEachRequest(relay, dialect, "INSERT INTO note VALUES (?, 0)");
        cutEachRequest(relay, dialect, "INSERT INTO bill VALUES (?, NEXT VALUE FOR bills)");
      }
    }
    List<String> stored =
        Jdbc.rows(observer, "SELECT token FROM note UNION SELECT token FROM bill");
    assertThat(stored)
        .containsAll(
            receipts.tokens(Receipts.Outcome.COMMITTED).stream().mapToObj(String::valueOf).toList())
        .noneMatch(each -> receipts.tokens(Receipts.Outcome.UNDONE).get(Integer.parseInt(each)));
    assertThat(Jdbc.rows(observer, "CHECK COUNTER bills")).isEmpty();
  }

  private void cutEachRequest(Relay relay, Work work, long seed, boolean delivered)
      throws SQLException {
    boolean pastTheEnd = false;
    for (int request = 1; !pastTheEnd; request++) {
      try (Clerk clerk = new Clerk(relay.locator(), seed)) {
        clerk.connect();
        relay.breakAtRequest(request, delivered);
        clerk.commit(++token, work).addTo(receipts);
        pastTheEnd = relay.cancelBreak();
      }
    }
  }

  private void cutEachRequest(Relay relay, String dialect, String insert) throws SQLException {
    boolean pastTheEnd = false;
    for (int request = 1; !pastTheEnd; request++) {
      try (Connection connection =
              DriverManager.getConnection(
                  "jdbc:rowhold:" + relay.locator() + "&dialect=" + dialect);
          PreparedStatement statement = connection.prepareStatement(insert)) {
        statement.setInt(1, ++token);
        relay.breakAtRequest(request, true);
        try {
          statement.executeUpdate();
          receipts.note(token, Receipts.Outcome.COMMITTED);
        } catch (SQLException e) {
          assertThat(e.getSQLState()).as(e.getMessage()).isIn("08006", "08007");
          // An error of pgjdbc's own, which the native dialect passes on, says nothing of the
          // outcome.
          receipts.note(
              token,
              Condition.CONNECTION_LOST.is(e) ? Receipts.Outcome.UNDONE : Receipts.Outcome.UNKNOWN);
        }
        pastTheEnd = relay.cancelBreak();
      }
    }
  }
}
