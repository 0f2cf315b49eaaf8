package io.rowhold.internal.postgres.pipeline;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A commit on a server that passes its work on. Errors are the driver's own. */
record RelayedCommit(Link link, Relay relay) {
  /** The relay's check and the commit go in one round trip. If the first fails, it rolls back. */
  void make(String check, String commit) throws SQLException {
    relay.committed(send(check + ";" + commit));
  }

  /** Only the check, for a program that commits through the driver. */
  void prepare(String check) throws SQLException {
    Optional<SQLException> failure = relay.failureIn(send(check));
    if (failure.isPresent()) {
      link.driver().execSQLUpdate("ROLLBACK");
      throw failure.get();
    }
  }

  private @Nullable SQLWarning send(String text) throws SQLException {
    try (PreparedStatement statement = link.driver().prepareStatement(text)) {
      try {
        statement.execute();
        return statement.getWarnings();
      } catch (SQLException e) {
        if (link.driver().isClosed()) {
          throw e;
        }
        SQLException cause = relay.failureIn(statement.getWarnings()).orElse(e);
        if (link.hasFailed()) {
          link.driver().execSQLUpdate("ROLLBACK");
        }
        throw cause;
      }
    }
  }
}
