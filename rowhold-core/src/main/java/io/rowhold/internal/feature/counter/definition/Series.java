package io.rowhold.internal.feature.counter.definition;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.ScopeKeys;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One scope and period of a counter, which has a count of its own. The engines' SQL spells both as
 * this does.
 *
 * @param scope the values as text
 * @param period such as 2031, 2031-Q1, 2031-01, 2031-W05 or 2031-01-31; empty for a counter that is
 *     never reset
 */
public record Series(List<String> scope, String period) {
  public static final Series ONLY = new Series(List.of(), "");

  /** The scope as one text. */
  public String key() {
    return ScopeKeys.of(scope);
  }

  /** The series of a row whose first two columns are a key and a period. */
  public static Series of(CounterDefinition counter, @Nullable Object[] row) {
    return new Series(
        counter.scopes().isEmpty()
            ? List.of()
            : ScopeKeys.valuesIn((String) requireNonNull(row[0])),
        (String) requireNonNull(row[1]));
  }

  public @Nullable String shownScope() {
    return scope.isEmpty() ? null : key();
  }

  public @Nullable String shownPeriod() {
    return period.isEmpty() ? null : period;
  }
}
