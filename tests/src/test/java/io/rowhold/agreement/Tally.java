package io.rowhold.agreement;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Compares the engines' answers, and counts how they went. */
final class Tally {
  private static final int SHOWN = Integer.getInteger("rowhold.shown", 10);

  private final Map<String, Integer> errors = new TreeMap<>();
  private final Map<String, Integer> refusals = new TreeMap<>();
  private final Map<String, String> shortestRefused = new HashMap<>();
  private final List<String> shortestDifferences = new ArrayList<>();
  private int statements;
  private int withRows;
  private int severalFaults;
  private int differences;

  void add(Round round, List<Answer> embedded, List<Answer> postgres) {
    List<Step> all = Stream.concat(round.setUp().stream(), round.steps().stream()).toList();
    Set<String> refusedViews = new HashSet<>();
    for (int i = 0; i < all.size(); i++) {
      Step step = all.get(i);
      Answer one = embedded.get(i);
      Answer other = postgres.get(i);
      if (refusedViews.stream().anyMatch(step.sql()::contains)) {
        continue;
      }
      boolean counts = i >= round.setUp().size();
      statements += counts ? 1 : 0;
      if (one.isRefusal() || other.isRefusal()) {
        String message = (one.isRefusal() ? one : other).lines().get(0);
        String reason = message.substring(0, Math.min(message.length(), 70));
        refusals.merge(reason, 1, Integer::sum);
        shortestRefused.merge(
            reason, step.sql(), (known, sql) -> sql.length() < known.length() ? sql : known);

        if (!counts) {
          refusedViews.add(step.sql().split(" ", -1)[2]);
        }
      } else if (!agree(one, other)) {
        note(
            "seed %d, %s: %s%n  embedded:   %s%n  PostgreSQL: %s"
                .formatted(round.seed(), round.setting(), step.sql(), one, other));
      } else if (counts) {
        count(one, other);
      }
    }
  }

  /**
   * A write may have several faults, and SQL doesn't say which is reported. No other error is
   * meant.
   */
  private static boolean agree(Answer one, Answer other) {
    return one.succeeded() ? one.equals(other) : one.blamesRows() && other.blamesRows();
  }

  private void count(Answer one, Answer other) {
    if (one.succeeded()) {
      withRows += one.lines().isEmpty() || one.lines().get(0).equals("count 0") ? 0 : 1;
    } else if (one.state().equals(other.state())) {
      errors.merge(one.state(), 1, Integer::sum);
    } else {
      severalFaults++;
    }
  }

  private void note(String difference) {
    differences++;
    System.out.println(difference);
    shortestDifferences.add(difference);
    shortestDifferences.sort(Comparator.comparingInt(text -> text.indexOf('\n')));
    if (shortestDifferences.size() > SHOWN) {
      shortestDifferences.remove(SHOWN);
    }
  }

  int statements() {
    return statements;
  }

  int refused() {
    return refusals.values().stream().mapToInt(Integer::intValue).sum();
  }

  /** The statements that gave or changed a row. */
  int withRows() {
    return withRows;
  }

  /** The writes that failed on both engines, for different faults. */
  int severalFaults() {
    return severalFaults;
  }

  List<String> shortestDifferences() {
    return shortestDifferences;
  }

  String summary() {
    return "%d statements: %d differ, %d refused, %d gave or changed rows, errors on both %s, and %d with different faults"
        .formatted(statements, differences, refused(), withRows, errors, severalFaults);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(summary());
    refusals.forEach(
        (message, count) ->
            text.append(
                "%n%8d %s... As in: %s".formatted(count, message, shortestRefused.get(message))));
    return text.toString();
  }
}
