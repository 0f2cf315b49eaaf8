package io.rowhold.procedure;

import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.TestEngine;
import io.rowhold.testing.postgres.Relay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs as people write them go to the server unasked, and leave the interpreter's data. */
class OrdinaryJobsTest {
  private static final int ROWS = 1_000;

  private record Run(List<String> loops, int roundTrips, List<String> data) {}

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ledger-posting",
        "merging-duplicates",
        "price-history",
        "stock-allocation",
        "teradata-load",
        "usage-billing"
      })
  void aJobNeedsFewRoundTrips(String job) throws SQLException, IOException {
    String text = Files.readString(Path.of("src/test/resources/jobs", job + ".sql"));
    try (Environments environments = new Environments(TestEngine.POSTGRESQL)) {
      Run quick = run(text, "auto", environments);

      assertThat(quick.data).isEqualTo(run(text, "interpreter", environments).data);
      assertThat(quick.roundTrips).as("round trips of %s", quick.loops).isLessThan(ROWS / 3);
    }
  }

  /** The text has PostgreSQL's own SQL for the tables, and then Rowhold's. */
  private static Run run(String text, String way, Environments environments)
      throws SQLException, IOException {
    String[] parts = text.replace("{rows}", Integer.toString(ROWS)).split("-- The job:\n", 2);
    String locator = environments.locator();
    Connection plain = environments.closeLater(DriverManager.getConnection("jdbc:" + locator));
    execute(plain, parts[0]);
    Relay relay = environments.closeLater(new Relay(locator));
    Connection session = environments.connect(relay.locator(), Map.of("loops", way));
    execute(session, parts[1].split(";\n(?=CREATE|REPLACE)", -1));
    List<String> loops = rows(session, "EXPLAIN CALL job()");
    int before = relay.roundTrips();
    execute(session, "CALL job()");
    int roundTrips = relay.roundTrips() - before;
    List<String> data = new ArrayList<>();
    for (String table :
        rows(
            plain,
            "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND NOT starts_with(tablename, 'rowhold_') ORDER BY 1")) {
      data.addAll(rows(plain, "SELECT CAST(t AS text) FROM " + table + " t ORDER BY 1"));
    }
    data.addAll(rows(session, "SHOW COUNTERS"));
    return new Run(loops, roundTrips, data);
  }
}
