package io.rowhold;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.frontend.host.JavaValues;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A counter or sequence to draw numbers from, on the current connection of its session. A draw
 * belongs to the open transaction. An instance never changes: {@link #per} and {@link #on} return
 * another.
 */
public final class Counter {
  private final Session session;
  private final QualifiedName name;
  private final List<Object> scope;
  private final @Nullable Object date;

  Counter(Session session, QualifiedName name, List<Object> scope, @Nullable Object date) {
    this.session = session;
    this.name = name;
    this.scope = scope;
    this.date = date;
  }

  /** Returns this counter in one scope: a value for each name of its PER clause, in order. */
  public Counter per(Object... scopeValues) {
    return new Counter(session, name, List.of(scopeValues), date);
  }

  /** Returns this counter in the period of a date, instead of today's. */
  public Counter on(LocalDate day) {
    return new Counter(session, name, scope, requireNonNull(day));
  }

  /** Returns this counter in the period of an instant, which is read in the counter's time zone. */
  public Counter on(Instant instant) {
    return new Counter(session, name, scope, requireNonNull(instant));
  }

  /** Draws the next number. For a counter with a FORMAT, use {@link #nextText()}. */
  public long next() throws SQLException {
    return draw(1, Long.class).get(0);
  }

  /** Draws several numbers in one round trip. */
  public List<Long> next(int count) throws SQLException {
    return draw(count, Long.class);
  }

  /** Draws the next value, printed in the counter's FORMAT if it has one. */
  public String nextText() throws SQLException {
    return draw(1, String.class).get(0);
  }

  /** As {@link #nextText()}, for several values in one round trip. */
  public List<String> nextText(int count) throws SQLException {
    return draw(count, String.class);
  }

  @Override
  public String toString() {
    return name.toString();
  }

  private <T> List<T> draw(int count, Class<T> type) throws SQLException {
    @Nullable Object[] arguments = new Object[scope.size() + (date == null ? 0 : 1)];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = JavaValues.from(i < scope.size() ? scope.get(i) : date);
    }
    List<T> drawn = new ArrayList<>(1);
    for (Object value : session.draw(name, arguments, count)) {
      drawn.add(
          type.isInstance(value) ? type.cast(value) : requireNonNull(JavaValues.as(value, type)));
    }
    return Collections.unmodifiableList(drawn);
  }
}
