package io.rowhold.internal.feature.export;

import io.rowhold.internal.feature.counter.CounterScript;
import io.rowhold.internal.feature.job.store.JobTables;
import io.rowhold.internal.feature.queue.QueueTables;
import io.rowhold.internal.runtime.environment.Environment;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Statement;
import java.sql.SQLException;
import java.util.Optional;

/**
 * Rowhold's own definitions as SQL that needs no Rowhold, for an administrator or a migration tool.
 */
public final class PlainDefinitions {
  private PlainDefinitions() {}

  /** The script that installs Rowhold's schema. */
  public static String schema() throws SQLException {
    return Environment.scripts().schema();
  }

  /** The script that brings the schema of an earlier release up to date. */
  public static String upgrade() throws SQLException {
    return Environment.scripts().upgrade();
  }

  /** Empty for a statement that defines nothing of Rowhold's own. */
  public static Optional<String> of(Statement statement) throws SQLException {
    if (statement instanceof Definition.CreateTable create && QueueTables.isQueue(create)) {
      return Optional.of(QueueTables.script(create, Environment.scripts()));
    }
    boolean defines =
        statement instanceof CounterStatement.Create
            || statement instanceof CounterStatement.Alter
            || statement instanceof CounterStatement.Restart
            || statement instanceof CounterStatement.Drop;
    return defines
        ? Optional.of(CounterScript.of((CounterStatement) statement, Environment.scripts()))
        : Optional.empty();
  }

  public static String jobTables() {
    return JobTables.script();
  }
}
