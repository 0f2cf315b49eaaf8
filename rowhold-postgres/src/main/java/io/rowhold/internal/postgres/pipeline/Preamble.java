package io.rowhold.internal.postgres.pipeline;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The queued commands that go ahead of a statement, in its round trip.
 *
 * @param locks the table locks that they ask for
 * @param lastSavepoint the name of the last savepoint that they set
 * @param afterLastSavepoint the index of the command that follows it
 * @param endsInCheck whether the last is the query of the {@link Requirements}
 */
record Preamble(
    List<String> commands,
    List<Scope.TableRequest> locks,
    @Nullable String lastSavepoint,
    int afterLastSavepoint,
    boolean endsInCheck) {
  static final Preamble NONE = new Preamble(List.of(), List.of(), null, 0, false);

  String before(String statement) {
    return commands.isEmpty() ? statement : String.join(";", commands) + ";" + statement;
  }

  Preamble endingIn(String check) {
    List<String> all = new ArrayList<>(commands);
    all.add(check);
    return new Preamble(all, locks, lastSavepoint, afterLastSavepoint, true);
  }

  /** What to send again after a rollback to the last savepoint. */
  Preamble remainder() {
    return new Preamble(
        commands.subList(afterLastSavepoint, commands.size()), locks, null, 0, endsInCheck);
  }
}
