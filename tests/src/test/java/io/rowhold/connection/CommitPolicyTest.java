package io.rowhold.connection;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.engine.Administration;
import io.rowhold.internal.runtime.connection.Caller;
import io.rowhold.internal.runtime.connection.Connections;
import io.rowhold.internal.runtime.connection.Requests;
import io.rowhold.internal.runtime.environment.Environment;
import io.rowhold.internal.runtime.transaction.CommitPolicy;
import io.rowhold.internal.runtime.transaction.RequestKind;
import io.rowhold.internal.runtime.waits.SessionIdentity;
import io.rowhold.internal.sql.tree.Isolation;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** What the policy tells a feature about the transaction that it runs in. */
class CommitPolicyTest {
  private static final String EACH_COMMITS = "each statement commits";
  private static final String ERROR_ENDS = "an error ends the transaction";
  private static final String FAILURE_UNDOES = "a failed block is rolled back";

  @OnBothEngines
  void inAnsiMode(Environments environments) throws SQLException {
    String locator = environments.locator();
    assertThat(inBlock(locator, SessionMode.ANSI, false, false)).isEmpty();
    assertThat(inBlock(locator, SessionMode.ANSI, true, false)).containsExactly(FAILURE_UNDOES);
    assertThat(inBlock(locator, SessionMode.ANSI, true, true)).isEmpty();
  }

  @OnBothEngines
  void inTeradataMode(Environments environments) throws SQLException {
    String locator = environments.locator();
    assertThat(inBlock(locator, SessionMode.TERADATA, true, false))
        .containsExactly(EACH_COMMITS, FAILURE_UNDOES);
    assertThat(inBlock(locator, SessionMode.TERADATA, true, true)).containsExactly(ERROR_ENDS);
    assertThat(inBlock(locator, SessionMode.TERADATA, false, false)).containsExactly(ERROR_ENDS);
  }

  /** The answers that are true while a block runs in a JDBC session. */
  private static List<String> inBlock(
      String locator, SessionMode mode, boolean autoCommit, boolean explicit) throws SQLException {
    Caller caller = new Caller();
    caller.setMode(mode);
    Connections connections =
        new Connections(
            caller, new SessionIdentity(false, false), Isolation.RR, null, true, autoCommit);
    Requests requests = new Requests(connections);
    CommitPolicy policy = connections.commitPolicy();
    List<String> answers = new ArrayList<>();
    try {
      connections.connect(
          Environment.find(locator), "c", new Properties(), Administration::options);
      if (explicit) {
        connections.current().transaction().begin();
      }
      requests.runQuietly(
          RequestKind.BLOCK,
          () -> {
            answers.add(policy.commitsEachStatementNow() ? EACH_COMMITS : "");
            answers.add(policy.errorEndsTransaction() ? ERROR_ENDS : "");
            answers.add(policy.failedRequestRollsBack() ? FAILURE_UNDOES : "");
          });
    } finally {
      requests.close();
    }
    answers.removeIf(String::isEmpty);
    return answers;
  }
}
