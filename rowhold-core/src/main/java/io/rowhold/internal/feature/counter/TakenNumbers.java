package io.rowhold.internal.feature.counter;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.CounterKey;
import io.rowhold.internal.engine.CounterSupport;
import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.DrawErrors;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.DrawArguments;
import io.rowhold.internal.feature.counter.definition.NumberSearch;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.feature.data.Draws;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Freshness;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.runtime.transaction.Observer;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Binding;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a drawn number that the FOR table holds already. A transaction's first draws are looked
 * up one by one. After those one search clears many numbers ahead, and the commit makes sure that
 * no import has taken one meanwhile.
 */
final class TakenNumbers implements Observer {
  /** These draws each update the counter's row, and the search travels with that update. */
  private static final int FIRST_DRAWS = 32;

  private static final int NUMBERS_AHEAD = 1_000;
  private static final int MOST_ENTRIES = 20_000;

  /** A table, and the search of it, which is null if only the counter's owner can search. */
  private record Target(Table table, @Nullable NumberSearch search, Freshness.Stamp stamp) {}

  /** The numbers of one counter that the transaction has found free. */
  private static final class Free {
    final Map<NumberSearch.Line, NumberSearch.Range> ranges = new HashMap<>();
    boolean drawnSinceWrite;
  }

  private final Connection connection;
  private final Map<CounterKey, Target> targets = new HashMap<>();
  private final Map<CounterStatement.TableColumn, Free> free = new HashMap<>();

  /** The numbers that were taken for free on the word of an earlier search. */
  private final Map<CounterDefinition, Map<NumberSearch.Line, NumberSearch.Range>> trusted =
      new HashMap<>();

  private long draws;

  TakenNumbers(Connection connection) {
    this.connection = connection;
  }

  boolean hasSeenDraws() {
    return draws > 0;
  }

  void noteDraw() {
    draws++;
  }

  /** The search for a draw that is looked up by itself, or null. */
  @Nullable NumberSearch searchForOne(CounterDefinition counter) throws SQLException {
    return draws++ < FIRST_DRAWS ? search(counter) : null;
  }

  /** Null if there is nothing to search. MAX has read the table anyway. */
  @Nullable NumberSearch search(CounterDefinition counter) throws SQLException {
    Target target = target(counter);
    return target == null || counter.method() instanceof CounterStatement.UsingMax
        ? null
        : target.search();
  }

  /** Whether the role can't search for itself. */
  boolean areHidden(CounterDefinition counter) throws SQLException {
    Target target = target(counter);
    return target != null
        && target.search() == null
        && !(counter.method() instanceof CounterStatement.UsingMax);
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
      if (areHidden(counter)) {
        askOwner(counter, places, numbers);
      }
      return;
    }
    boolean looksAhead = draws > FIRST_DRAWS;
    Free known =
        looksAhead ? free.computeIfAbsent(counter.target(), unused -> new Free()) : new Free();
    known.drawnSinceWrite = true;
    if (known.ranges.size() > MOST_ENTRIES) {
      known.ranges.clear();
    }
    Map<NumberSearch.Line, long[]> open = new LinkedHashMap<>();
    for (Map.Entry<NumberSearch.Line, long[]> each : byLine(search, places, numbers).entrySet()) {
      long[] own = each.getValue();
      NumberSearch.Range range = known.ranges.get(each.getKey());
      int cleared = range == null || own[0] < range.first() ? 0 : countUpTo(own, range.last());
      if (cleared > 0) {
        trust(counter, search, each.getKey(), own[0], own[cleared - 1]);
      }
      if (cleared < own.length) {
        open.put(each.getKey(), Arrays.copyOfRange(own, cleared, own.length));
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

  private void askOwner(CounterDefinition counter, List<DrawArguments> places, long[] numbers)
      throws SQLException {
    Map<Series, List<Integer>> bySeries =
        IntStream.range(0, numbers.length)
            .boxed()
            .collect(Collectors.groupingBy(i -> places.get(i).series()));
    for (List<Integer> own : bySeries.values()) {
      DrawArguments place = places.get(own.get(0));
      String held =
          connection
              .engine()
              .counters()
              .rights()
              .findAsOwner(
                  counter.key(),
                  place.scope(),
                  place.series().period(),
                  place.day(),
                  own.stream()
                      .map(i -> counter.valueOf(numbers[i], places.get(i)).toString())
                      .toList());
      if (held != null) {
        throw DrawErrors.taken(counter.name(), counter.table(), held);
      }
    }
  }

  /** Each line's numbers in order. Rows with equal arguments mostly share one object. */
  private static Map<NumberSearch.Line, long[]> byLine(
      NumberSearch search, List<DrawArguments> places, long[] numbers) {
    Map<NumberSearch.Line, LongStream.Builder> lines = new LinkedHashMap<>();
    IdentityHashMap<DrawArguments, LongStream.Builder> ofPlace = new IdentityHashMap<>();
    for (int i = 0; i < numbers.length; i++) {
      LongStream.Builder line = ofPlace.get(places.get(i));
      if (line == null) {
        line = lines.computeIfAbsent(search.lineOf(places.get(i)), unused -> LongStream.builder());
        ofPlace.put(places.get(i), line);
      }
      line.add(numbers[i]);
    }
    Map<NumberSearch.Line, long[]> sorted = new LinkedHashMap<>();
    lines.forEach((line, own) -> sorted.put(line, own.build().sorted().toArray()));
    return sorted;
  }

  private static int countUpTo(long[] sorted, long last) {
    int found = Arrays.binarySearch(sorted, last);
    return found < 0 ? -found - 1 : found + 1;
  }

  /** The numbers lie in one range that was searched. */
  private void trust(
      CounterDefinition counter, NumberSearch search, NumberSearch.Line line, long first, long last)
      throws SQLException {
    Map<NumberSearch.Line, NumberSearch.Range> ranges =
        trusted.computeIfAbsent(counter, unused -> new HashMap<>());
    NumberSearch.Range range = ranges.get(line);
    NumberSearch.Range wider =
        search.range(
            line,
            range == null ? first : Math.min(range.first(), first),
            range == null ? last : Math.max(range.last(), last));
    if (wider.last() < last || ranges.size() > MOST_ENTRIES) {
      requireNoRepeats(counter);
      wider = search.range(line, first, last);
    }
    ranges.put(line, wider);
  }

  @Override
  public void beforeCommit(boolean automatic) throws SQLException {
    for (CounterDefinition counter : trusted.keySet()) {
      connection.atomically(
          () -> {
            requireNoRepeats(counter);
            return true;
          });
    }
  }

  private void requireNoRepeats(CounterDefinition counter) throws SQLException {
    Map<NumberSearch.Line, NumberSearch.Range> lines = requireNonNull(trusted.get(counter));
    List<NumberSearch.Range> ranges = List.copyOf(lines.values());
    Target target = target(counter);
    NumberSearch search = target == null ? null : target.search();
    List<@Nullable Long> repeats =
        search == null
                || (search.hasOneSpelling()
                    && hasUniqueNumbers(counter, requireNonNull(target).table()))
            ? List.of()
            : search.repeatsIn(ranges);
    for (int i = 0; i < repeats.size(); i++) {
      if (requireNonNull(repeats.get(i)) > 0) {
        throw Condition.DUPLICATE_KEY.error(
            "Another writer has stored one of the numbers "
                + ranges.get(i).first()
                + " to "
                + ranges.get(i).last()
                + " in "
                + counter.table()
                + " while this transaction drew them from "
                + counter.name()
                + ". Roll back, and run RESYNC COUNTER.");
      }
    }
    lines.clear();
  }

  private static boolean hasUniqueNumbers(CounterDefinition counter, Table table) {
    List<Name> series =
        Stream.concat(
                counter.scopes().stream(), Stream.of(requireNonNull(counter.target()).column()))
            .toList();
    return table.uniqueKeys().stream().anyMatch(series::containsAll);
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
    trusted.clear();
    draws = 0;
  }

  /** Removes at least the lowest open number of each line. */
  private static void searchOnce(
      CounterDefinition counter,
      NumberSearch search,
      Map<NumberSearch.Line, long[]> open,
      int ahead,
      Free known)
      throws SQLException {
    List<NumberSearch.Range> ranges = new ArrayList<>();
    open.forEach(
        (line, numbers) ->
            ranges.add(
                search.range(
                    line,
                    numbers[0],
                    Math.min(numbers[numbers.length - 1], Long.MAX_VALUE - ahead) + ahead)));
    List<@Nullable Long> lowest = search.lowestIn(ranges);
    for (int i = 0; i < ranges.size(); i++) {
      NumberSearch.Range range = ranges.get(i);
      long[] numbers = requireNonNull(open.get(range.line()));
      Long taken = lowest.get(i);
      if (taken != null && Arrays.binarySearch(numbers, taken) >= 0) {
        throw DrawErrors.taken(counter.name(), requireNonNull(counter.target()).table(), taken);
      }
      long last = taken == null ? range.last() : taken - 1;
      known.ranges.put(range.line(), new NumberSearch.Range(range.line(), range.first(), last));
      open.put(range.line(), Arrays.copyOfRange(numbers, countUpTo(numbers, last), numbers.length));
    }
    open.values().removeIf(numbers -> numbers.length == 0);
  }

  /** Null without FOR, or if one of its columns is gone. */
  private @Nullable Target target(CounterDefinition counter) throws SQLException {
    CounterStatement.TableColumn column = counter.target();
    if (column == null) {
      return null;
    }
    Target target = targets.get(counter.key());
    if (target == null || !target.stamp().isFresh()) {
      Freshness.Stamp stamp = connection.freshness().stamp();
      Table table = connection.tables().find(column.table()).orElse(null);
      List<Name> read =
          Stream.concat(counter.argumentColumns().stream(), Stream.of(column.column())).toList();
      if (table == null || read.stream().anyMatch(name -> table.column(name).isEmpty())) {
        return null;
      }
      if (targets.size() > MOST_ENTRIES) {
        targets.clear();
      }
      target = new Target(table, searchOf(counter, table, read), stamp);
      targets.put(counter.key(), target);
    }
    return target;
  }

  /** An engine with triggers finds a number of many spellings by an index that only it knows. */
  private @Nullable NumberSearch searchOf(CounterDefinition counter, Table table, List<Name> read)
      throws SQLException {
    CounterSupport engine = connection.engine().counters();
    NumberSearch search = new NumberSearch(counter, table, connection);
    return engine.rights().mayRead(table.name(), read)
            && (search.hasOneSpelling() || engine.rowNumbering() instanceof RowNumbering.ByCaller)
        ? search
        : null;
  }
}
