package io.rowhold.internal.feature.counter.definition;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.tree.CounterStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One scope and period of a counter, which has a count of its own. The engines' SQL spells both as
 * this does.
 *
 * @param scope the values as text
 * @param period such as 2031, 2031-01 or 2031-01-31; empty for a counter that is never reset
 */
public record Series(List<String> scope, String period) {
  public static final Series ONLY = new Series(List.of(), "");

  /** The scope as one text: commas between the values, and a backslash before any in them. */
  public String key() {
    return scope.isEmpty()
        ? ""
        : scope.stream()
            .map(value -> value.replace("\\", "\\\\").replace(",", "\\,"))
            .collect(Collectors.joining(","));
  }

  /** The series of a row whose first two columns are a key and a period. */
  public static Series of(CounterDefinition counter, @Nullable Object[] row) {
    String key = (String) requireNonNull(row[0]);
    List<String> scope = new ArrayList<>();
    StringBuilder value = new StringBuilder();
    boolean escaped = false;
    for (int i = 0; i < key.length(); i++) {
      char character = key.charAt(i);
      if (!escaped && character == ',') {
        scope.add(value.toString());
        value.setLength(0);
      } else if (escaped || character != '\\') {
        value.append(character);
      }
      escaped = !escaped && character == '\\';
    }
    scope.add(value.toString());
    return new Series(
        counter.scopes().isEmpty() ? List.of() : scope, (String) requireNonNull(row[1]));
  }

  /** How many characters of an ISO date name a period. */
  public static int periodLength(CounterStatement.@Nullable Period period) {
    if (period == null) {
      return 0;
    }
    return switch (period) {
      case YEARLY -> "YYYY".length();
      case MONTHLY -> "YYYY-MM".length();
      case DAILY -> "YYYY-MM-DD".length();
    };
  }

  public @Nullable String shownScope() {
    return scope.isEmpty() ? null : key();
  }

  public @Nullable String shownPeriod() {
    return period.isEmpty() ? null : period;
  }
}
