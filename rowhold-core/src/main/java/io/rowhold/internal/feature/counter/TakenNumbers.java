package io.rowhold.internal.feature.counter;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.DrawErrors;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.DrawArguments;
import io.rowhold.internal.feature.counter.definition.NumberSearch;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.feature.data.Draws;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Tables;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.runtime.transaction.Observer;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Binding;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a drawn number that the FOR table holds already. A transaction's first draws are looked
 * up one by one. After those, and for a CACHE, one search clears many numbers ahead.
 */
final class TakenNumbers implements Observer {
  /** As many as an engine makes in the counter's row, where the search costs no round trip. */
  private static final int FIRST_DRAWS = 32;

  private static final int NUMBERS_AHEAD = 1_000;
  private static final int MOST_ENTRIES = 20_000;

  /** A table, and the search of it, which is null if the role may not read the numbers. */
  private record Target(Table table, @Nullable NumberSearch search, Tables.Stamp stamp) {}

  /** The numbers of one counter that the transaction has found free. */
  private static final class Free {
    final Map<NumberSearch.Line, NumberSearch.Range> ranges = new HashMap<>();
    boolean drawnSinceWrite;
  }

  private final Connection connection;
  private final Map<Long, Target> targets = new HashMap<>();
  private final Map<CounterStatement.TableColumn, Free> free = new HashMap<>();
  private long draws;

  TakenNumbers(Connection connection) {
    this.connection = connection;
  }

  /** The search for a draw that is looked up by itself, or null. */
  @Nullable NumberSearch searchForOne(CounterDefinition counter) throws SQLException {
    return draws++ < FIRST_DRAWS && !counter.isCached() ? search(counter) : null;
  }

  /** Null if there is nothing to search. MAX has read the table anyway. */
  @Nullable NumberSearch search(CounterDefinition counter) throws SQLException {
    Target target = target(counter);
    return target == null || counter.method() instanceof CounterStatement.UsingMax
        ? null
        : target.search();
  }

  /** How many characters the FOR column takes. */
  int longest(CounterDefinition counter) throws SQLException {
    Target target = target(counter);
    DataType type =
        target == null
            ? DataType.TEXT
            : Binding.column(target.table(), requireNonNull(counter.target()).column()).type();
    return type.isText() && type.isBounded() ? type.size() : Integer.MAX_VALUE;
  }

  /** Fails unless each number is free in its place. */
  void requireFree(CounterDefinition counter, List<DrawArguments> places, long[] numbers)
      throws SQLException {
    NumberSearch search = search(counter);
    if (search == null) {
      return;
    }
    boolean looksAhead = draws > FIRST_DRAWS || counter.isCached();
    Free known =
        looksAhead ? free.computeIfAbsent(counter.target(), unused -> new Free()) : new Free();
    known.drawnSinceWrite = true;
    if (known.ranges.size() > MOST_ENTRIES) {
      known.ranges.clear();
    }
    Map<DrawArguments, NumberSearch.Line> lines = new HashMap<>();
    Map<NumberSearch.Line, NavigableSet<Long>> open = new LinkedHashMap<>();
    for (int i = 0; i < numbers.length; i++) {
      NumberSearch.Line line = lines.computeIfAbsent(places.get(i), search::lineOf);
      NumberSearch.Range range = known.ranges.get(line);
      if (range == null || numbers[i] < range.first() || numbers[i] > range.last()) {
        open.computeIfAbsent(line, unused -> new TreeSet<>()).add(numbers[i]);
      }
    }
    while (!open.isEmpty()) {
      searchOnce(counter, search, open, looksAhead ? NUMBERS_AHEAD : 0, known);
    }
  }

  /**
   * As {@link Draws#requireApart}. The given values may also lie among those that were found free.
   */
  void requireApart(CounterDefinition counter, List<Draws.NewValue> values) throws SQLException {
    CounterStatement.TableColumn target = requireNonNull(counter.target());
    Map<Object, List<Draws.NewValue>> drawn =
        values.stream()
            .filter(Draws.NewValue::drawn)
            .collect(Collectors.groupingBy(Draws.NewValue::value));
    for (Draws.NewValue given : values) {
      if (given.drawn()) {
        continue;
      }
      free.remove(target);
      for (Draws.NewValue same : drawn.getOrDefault(given.value(), List.of())) {
        if (!given.arguments().contains(null)
            && seriesOf(counter, given).equals(seriesOf(counter, same))) {
          throw Condition.DUPLICATE_KEY.error(
              "The counter "
                  + counter.name()
                  + " has come to "
                  + given.value()
                  + ", which the statement gives to another row. Store the rows that have numbers first, and run RESYNC COUNTER.");
        }
      }
    }
  }

  private Series seriesOf(CounterDefinition counter, Draws.NewValue value) throws SQLException {
    return DrawArguments.of(counter, connection, value.arguments().toArray()).series();
  }

  /** A write that no draw came before may have brought numbers of its own. */
  @Override
  public void afterChange(Change change) {
    Table table = change.table();
    free.forEach(
        (column, known) -> {
          boolean written =
              table == null
                  || table.view() != null
                  || (table.name().equals(column.table())
                      && (change.kind() == Change.Kind.INSERT
                          || change.kind() == Change.Kind.MERGE
                          || change.columns().contains(column.column())));
          if (written && (!known.drawnSinceWrite || change.kind() == Change.Kind.DEFINITION)) {
            known.ranges.clear();
          }
          known.drawnSinceWrite &= !written;
        });
  }

  /** A rollback may bring a deleted row back. */
  @Override
  public Runnable savepoint() {
    return free::clear;
  }

  @Override
  public void committed(boolean automatic) {
    rolledBack();
  }

  @Override
  public void rolledBack() {
    free.clear();
    draws = 0;
  }

  /** Removes at least the lowest open number of each line. */
  private static void searchOnce(
      CounterDefinition counter,
      NumberSearch search,
      Map<NumberSearch.Line, NavigableSet<Long>> open,
      int ahead,
      Free known)
      throws SQLException {
    List<NumberSearch.Range> ranges = new ArrayList<>();
    open.forEach(
        (line, numbers) ->
            ranges.add(
                search.range(
                    line,
                    numbers.first(),
                    numbers.last() + Math.min(ahead, Long.MAX_VALUE - numbers.last()))));
    List<@Nullable Long> lowest = search.lowestIn(ranges);
    for (int i = 0; i < ranges.size(); i++) {
      NumberSearch.Range range = ranges.get(i);
      NavigableSet<Long> numbers = requireNonNull(open.get(range.line()));
      Long taken = lowest.get(i);
      if (taken != null && numbers.contains(taken)) {
        throw DrawErrors.taken(counter.name(), requireNonNull(counter.target()).table(), taken);
      }
      long last = taken == null ? range.last() : taken - 1;
      known.ranges.put(range.line(), new NumberSearch.Range(range.line(), range.first(), last));
      numbers.headSet(last, true).clear();
    }
    open.values().removeIf(Set::isEmpty);
  }

  /** Null without FOR, or if that column is gone, since a counter outlasts it. */
  private @Nullable Target target(CounterDefinition counter) throws SQLException {
    CounterStatement.TableColumn column = counter.target();
    if (column == null) {
      return null;
    }
    Target target = targets.get(counter.id());
    if (target == null || !target.stamp().isFresh()) {
      Tables.Stamp stamp = Tables.Stamp.now();
      Table table = connection.tables().find(column.table()).orElse(null);
      List<Name> read =
          Stream.concat(counter.argumentColumns().stream(), Stream.of(column.column())).toList();
      if (table == null || read.stream().anyMatch(name -> table.column(name).isEmpty())) {
        return null;
      }
      if (targets.size() > MOST_ENTRIES) {
        targets.clear();
      }
      target =
          new Target(
              table,
              connection.engine().counters().mayRead(table.name(), read)
                  ? new NumberSearch(counter, table, connection)
                  : null,
              stamp);
      targets.put(counter.id(), target);
    }
    return target;
  }
}
