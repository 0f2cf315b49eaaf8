package io.rowhold.internal.runtime.waits;

import static java.util.stream.Collectors.joining;

import io.rowhold.internal.engine.Contender;
import io.rowhold.internal.engine.Waits;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;

/**
 * Waits that would never end.
 *
 * @param cycle each is held up by the next, and the last by the first, which is the victim
 * @param blockers for each wait, the connection through which the next holds it up
 */
record Hang(List<Waits.Wait> cycle, List<Contender> blockers) {
  /** Every process must choose alike, so this uses only what all of them see. */
  static final Comparator<Waits.Wait> VICTIM_FIRST =
      Comparator.comparing((Waits.Wait wait) -> wait.waiter().session() != null)
          .thenComparing(wait -> wait.waiter().priority())
          .thenComparing(Waits.Wait::since)
          .thenComparing(wait -> wait.waiter().id())
          .reversed();

  /** Those whose end would end the hang, the victim first. Only Rowhold's waits can be ended. */
  List<Waits.Wait> candidates() {
    return cycle.stream()
        .filter(wait -> wait.waiter().session() != null)
        .sorted(VICTIM_FIRST)
        .toList();
  }

  SQLException verdict(Waits.Wait victim) {
    int start = cycle.indexOf(victim);
    StringJoiner story = new StringJoiner("; ");
    for (int step = 0; step < cycle.size(); step++) {
      int index = (start + step) % cycle.size();
      Waits.Wait wait = cycle.get(index);
      Contender blocker = blockers.get(index);
      story.add(
          wait.waiter().description()
              + " waits for "
              + wait.object()
              + (wait.holders().contains(blocker) ? ", held by " : ", behind ")
              + blocker.description());
    }
    return cycle.size() == 1
        ? Condition.SELF_WAIT.error(
            "Self-wait: "
                + story
                + ", which can't go on until that wait ends. End the holder's transaction first,"
                + " or do this work on its connection.")
        : Condition.DEADLOCK.error("Deadlock: " + story + ". Run the transaction again.");
  }

  static String names(List<Contender> contenders) {
    return contenders.stream().map(Contender::description).collect(joining(" and "));
  }
}
