package io.rowhold.internal.postgres.pipeline;

import io.rowhold.internal.engine.DirectAccess;
import io.rowhold.internal.sql.parse.EngineToken;
import io.rowhold.internal.sql.parse.NativeText.Effect;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives a program's own calls to the driver the checks of a {@link Relay}. */
record RelayedCalls(Pipeline pipeline, Relay relay) {
  /** A check would take the transaction's snapshot, which these must come before. */
  private static final Set<String> PRELUDES = Set.of("LOCK", "SET", "SHOW");

  private static final String NOT_IN_A_TRANSACTION = "25001";
  private static final String LOCK_NOT_AVAILABLE = "55P03";

  /** Whether the check must stand before such a call. One under a savepoint would not last. */
  static boolean needsCheck(Effect effect, @Nullable String sql) {
    if (effect != Effect.QUERY && effect != Effect.WRITE) {
      return effect == Effect.SAVEPOINT;
    }
    List<String> words =
        Optional.ofNullable(sql).flatMap(EngineToken::allOf).orElse(List.of()).stream()
            .map(EngineToken::text)
            .toList();
    return words.isEmpty()
        || IntStream.range(0, words.size())
            .filter(i -> i == 0 || words.get(i - 1).equals(";"))
            .anyMatch(i -> !PRELUDES.contains(words.get(i)));
  }

  /** Inside a transaction. */
  void checkIfDue() throws SQLException {
    if (pipeline.ledger().takeDueCheck()) {
      pipeline.link().performForProgram(() -> execute(relay.check()));
    }
  }

  /** The other servers get the check only inside a transaction, so the call is given one. */
  <T extends @Nullable Object> T alone(Effect effect, DirectAccess.DriverCall<T> call)
      throws SQLException {
    Link link = pipeline.link();
    String limit =
        pipeline.ledger().lockTimeout().isApplied()
            ? ""
            : "SET LOCAL " + pipeline.ledger().lockTimeout().assignment() + ";";
    return link.performForProgram(
        () -> {
          try {
            execute("BEGIN;" + limit + relay.check());
            T result = call.run();
            committing(commit -> commit.make(relay.beforeCommit(), "COMMIT"));
            return result;
          } catch (SQLException e) {
            relay.hear(Errors.unwrapBatch(e));
            if (effect != Effect.QUERY || !NOT_IN_A_TRANSACTION.equals(e.getSQLState())) {
              throw e;
            }
          } finally {
            if (!link.driver().isClosed() && !link.isIdle()) {
              link.driver().execSQLUpdate("ROLLBACK");
            }
          }
          return call.run();
        });
  }

  /** The program's own commit of an open transaction. */
  <T extends @Nullable Object> T commit(DirectAccess.DriverCall<T> call) throws SQLException {
    Link link = pipeline.link();
    return link.performForProgram(
        () -> {
          committing(commit -> commit.prepare(relay.beforeCommit()));
          SQLWarning last = link.driver().getWarnings();
          while (last != null && last.getNextWarning() != null) {
            last = last.getNextWarning();
          }
          T result = call.run();
          relay.committed(last == null ? link.driver().getWarnings() : last.getNextWarning());
          return result;
        });
  }

  /** Another server's timeout looks like a refusal of NOWAIT, which a commit can't meet. */
  private void committing(Step step) throws SQLException {
    try {
      step.run(new RelayedCommit(pipeline.link(), relay));
    } catch (SQLException e) {
      throw LOCK_NOT_AVAILABLE.equals(e.getSQLState())
          ? Errors.translatePassedOn(e, Call.of(""), Preamble.NONE)
          : e;
    }
  }

  private interface Step {
    void run(RelayedCommit commit) throws SQLException;
  }

  private boolean execute(String text) throws SQLException {
    try (PreparedStatement statement = pipeline.link().driver().prepareStatement(text)) {
      return statement.execute();
    }
  }
}
