package io.rowhold.internal.postgres.pipeline;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The queued commands that go ahead of a statement, in its round trip.
 *
 * @param locks the table locks that they ask for
 * @param rowLocks those of them that lock a row, and have values
 * @param lastSavepoint the name of the last savepoint that they set
 * @param afterLastSavepoint the index of the command that follows it
 * @param rowLocksBeforeIt how many of the row locks come before that savepoint
 * @param endsInCheck whether the last is the query of the {@link Requirements}
 */
record Preamble(
    List<String> commands,
    List<Scope.TableRequest> locks,
    List<Call> rowLocks,
    @Nullable String lastSavepoint,
    int afterLastSavepoint,
    int rowLocksBeforeIt,
    boolean endsInCheck) {
  static final Preamble NONE = new Preamble(List.of(), List.of(), List.of(), null, 0, 0, false);

  String before(String statement) {
    return commands.isEmpty() ? statement : String.join(";", commands) + ";" + statement;
  }

  Preamble endingIn(String check) {
    List<String> all = new ArrayList<>(commands);
    all.add(check);
    return new Preamble(
        all, locks, rowLocks, lastSavepoint, afterLastSavepoint, rowLocksBeforeIt, true);
  }

  /** What to send again after a rollback to the last savepoint. */
  Preamble remainder() {
    return new Preamble(
        commands.subList(afterLastSavepoint, commands.size()),
        locks,
        rowLocks.subList(rowLocksBeforeIt, rowLocks.size()),
        null,
        0,
        0,
        endsInCheck);
  }
}
