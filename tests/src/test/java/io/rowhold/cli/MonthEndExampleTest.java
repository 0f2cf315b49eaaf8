package io.rowhold.cli;

import static io.rowhold.testing.CommandRun.rowhold;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.CommandProcess;
import io.rowhold.testing.CommandRun;
import io.rowhold.testing.Environments;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.postgres.Relay;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonthEndExampleTest {
  private static final Path SCRIPT = Path.of("..", "examples", "month-end.sql").toAbsolutePath();
  private static final String RESULTS =
      """
      invoices,first_code,last_code,total
      980,INV-2031-00001,INV-2031-00980,44000.60
      state,not_billed
      23502,10
      23514,10
      problem,scope,period,first,last
      """;

  @Test
  void runsWithNoOptionsAndLeavesNothing(@TempDir Path folder) throws Exception {
    CommandRun run = CommandProcess.run(folder, "run", SCRIPT, "--format=csv");

    assertThat(run.succeeded()).contains("bill,4,FOR,interpreter,").endsWith(RESULTS);
    assertThat(run.err()).isEmpty();
    assertThat(folder).isEmptyDirectory();
  }

  @OnPostgres
  void oneMoreFlagRunsItOnPostgresqlInBlocks(Environments environments) throws Exception {
    try (Relay relay = new Relay(environments.locator())) {
      String printed =
          rowhold("run", SCRIPT, "--format=csv", "--connect", relay.locator()).succeeded();

      assertThat(printed).contains("bill,4,FOR,blocks,").endsWith(RESULTS);
      assertThat(relay.roundTrips())
          .as("round trips for 1,000 rows, with the set-up")
          .isLessThan(400);
    }
  }
}
