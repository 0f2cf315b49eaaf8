package io.rowhold.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.Length;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Trial;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/**
 * Makes the same random calls with and without {@code rowhold:} in the URL. Replay one program with
 * {@code -Drowhold.seed=N}.
 */
@Trial
class NativeRandomCallsTest {
  private static final long FIRST_SEED = Long.getLong("rowhold.seed", 1);
  private static final int PROGRAMS = Integer.getInteger("rowhold.programs", Length.of(120, 3000));
  private static final int CALLS_SHOWN = 25;

  @OnPostgres
  void eachAnswerAndEachErrorIsTheDrivers(Environments environments) throws SQLException {
    Connection plain = connect(environments, "jdbc:");
    Connection rowhold = connect(environments, "jdbc:rowhold:");
    for (long seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS; seed++) {
      List<String> expected = RandomCalls.run(plain, seed);
      List<String> actual = RandomCalls.run(rowhold, seed);
      for (int i = 0; i < expected.size(); i++) {
        String program = "seed " + seed + ": " + expected.subList(0, 2);
        List<String> before = expected.subList(Math.max(0, i - CALLS_SHOWN), i);
        assertThat(actual.get(i))
            .as(() -> program + " ...\n" + String.join("\n", before))
            .isEqualTo(expected.get(i));
      }
    }
  }

  private static Connection connect(Environments environments, String prefix) throws SQLException {
    Connection connection =
        environments.closeLater(DriverManager.getConnection(prefix + environments.locator()));
    Jdbc.execute(connection, ServerType.DEFINITIONS.toArray(String[]::new));
    // Only a generic plan lets a bad value pass where no row is found.
    Jdbc.execute(connection, "SET plan_cache_mode = force_custom_plan");
    return connection;
  }
}
