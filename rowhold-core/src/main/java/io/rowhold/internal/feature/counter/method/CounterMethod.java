package io.rowhold.internal.feature.counter.method;

import io.rowhold.internal.feature.counter.definition.DrawArguments;
import io.rowhold.internal.feature.counter.definition.NumberSearch;
import io.rowhold.internal.feature.counter.definition.Series;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One way of keeping a counter's values, for one definition on one connection. Each call is made
 * inside a statement. A method that knows nothing of its past need only draw and lock.
 */
public interface CounterMethod {
  /** Takes the last number of each series. It must not use the connection. */
  interface Listener {
    void accept(Series series, long last) throws SQLException;
  }

  /** The next numbers of a series: all of them, or none. */
  long[] draw(Series series, int count) throws SQLException;

  /** A number, and whether the FOR table is known not to hold it. */
  record Drawn(long number, boolean isFree) {}

  /** As {@link #draw}, for a method that can search the FOR table in the same statement. */
  default Drawn drawOne(DrawArguments place, NumberSearch search) throws SQLException {
    return new Drawn(draw(place.series(), 1)[0], false);
  }

  /** As {@link #draw} for each series in turn, with its count. */
  default List<long[]> drawAll(List<Series> series, int[] counts) throws SQLException {
    List<long[]> numbers = new ArrayList<>(counts.length);
    for (int i = 0; i < counts.length; i++) {
      numbers.add(draw(series.get(i), counts[i]));
    }
    return numbers;
  }

  /**
   * The next number, if it can be had with no use of the connection. This alone may be called
   * outside a statement.
   */
  default OptionalLong drawInHand(Series series) {
    return OptionalLong.empty();
  }

  /** Whether a rollback returns the numbers. */
  default boolean isGapless() {
    return false;
  }

  /**
   * Takes back a number if it is the last, and says whether it was. Asked only of gapless methods.
   */
  default boolean release(Series series, long number) throws SQLException {
    return false;
  }

  /**
   * Waits for whoever has drawn from a series, keeps others from it if the method can, and gives
   * its last number.
   */
  long lock(Series series) throws SQLException;

  /** Empty if it is the definition's. */
  default OptionalLong increment() throws SQLException {
    return OptionalLong.empty();
  }

  /** Tells of each series that has been used, in order. */
  default void list(Listener listener) throws SQLException {}

  /** A query for the scope, period and last_value of each series, if one can read them. */
  default Optional<String> valuesQuery() throws SQLException {
    return Optional.empty();
  }

  /**
   * Where a series stands that no query can read. Empty if it can't fall behind the stored rows.
   */
  default OptionalLong last(Series series) throws SQLException {
    return OptionalLong.empty();
  }

  /** Moves a series up to a number, and never down. */
  default void raise(Series series, long last) throws SQLException {}

  /** Whether {@link #list} tells of all that has been drawn. */
  default boolean knowsItsValues() throws SQLException {
    return true;
  }

  /** Called once no series is behind the stored numbers. */
  default void ready() throws SQLException {}

  /** Makes what the method needs, unless it is there. */
  default void create() throws SQLException {}

  /** Waits for the drawers that don't hold the definition, and keeps them out. */
  default void freeze() throws SQLException {}

  /** Removes what only this definition uses. */
  default void drop() throws SQLException {}
}
