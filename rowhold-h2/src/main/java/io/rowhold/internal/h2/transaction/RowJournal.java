package io.rowhold.internal.h2.transaction;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.CounterRow;
import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.h2.store.GuardedTable;
import io.rowhold.internal.h2.store.StoredCounters;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.h2.result.Row;
import org.h2.table.Column;
import org.h2.value.DataType;
import org.h2.value.Value;
import org.h2.value.ValueNull;
import org.jspecify.annotations.Nullable;

/** Those of one attempt's writes that may concern a counter. */
final class RowJournal {
  /** A counter's columns, by their places. The FOR column is the first of the arguments. */
  private record Watch(
      QualifiedName table,
      long origin,
      List<Integer> arguments,
      List<Integer> sealed,
      boolean chained,
      boolean conditional,
      boolean atCommit) {}

  private final StoredCounters counters;
  private final Attempt attempt;
  private final Map<GuardedTable, List<Watch>> watches = new HashMap<>();
  private final List<RowNumbering.Write> writes = new ArrayList<>();
  private final List<Long> conditionalRows = new ArrayList<>();

  RowJournal(StoredCounters counters, Attempt attempt) {
    this.counters = counters;
    this.attempt = attempt;
  }

  boolean watches(GuardedTable table) {
    return !watchesOf(table).isEmpty();
  }

  List<RowNumbering.Write> writes() {
    return writes;
  }

  List<Long> conditionalRows() {
    return conditionalRows;
  }

  void note(GuardedTable table, @Nullable Row old, @Nullable Row changed) {
    List<Watch> all = watchesOf(table);
    if (changed != null && all.stream().anyMatch(Watch::conditional)) {
      conditionalRows.add(changed.getKey());
    }
    for (Watch watch : all) {
      if (matters(watch, old, changed)) {
        writes.add(
            new RowNumbering.Write(
                watch.table(),
                watch.origin(),
                old == null ? null : old.getKey(),
                changed == null ? null : changed.getKey(),
                old == null
                    ? List.of()
                    : watch.arguments().stream()
                        .map(place -> old.getValue(place).getString())
                        .toList(),
                old != null && changed != null && differ(watch.sealed(), old, changed)));
      }
    }
  }

  private static boolean matters(Watch watch, @Nullable Row old, @Nullable Row changed) {
    if (old == null || changed == null) {
      boolean unnumbered = mayLackNumber(watch, requireNonNull(old == null ? changed : old));
      return watch.chained() || (unnumbered && (old == null || watch.atCommit()));
    }
    if (watch.chained()
        && (differ(watch.arguments(), old, changed) || differ(watch.sealed(), old, changed))) {
      return true;
    }
    return mayLackNumber(watch, changed)
        && (watch.conditional()
            || (watch.atCommit()
                && (old.getKey() != changed.getKey() || differ(watch.arguments(), old, changed))));
  }

  private static boolean mayLackNumber(Watch watch, Row row) {
    Value value = row.getValue(watch.arguments().get(0));
    return value.equals(ValueNull.INSTANCE)
        || (DataType.isNumericType(value.getValueType()) && value.getSignum() <= 0);
  }

  /** By their text, since a column may take different texts for equal. */
  private static boolean differ(List<Integer> places, Row old, Row changed) {
    return places.stream()
        .anyMatch(
            place ->
                !Objects.equals(
                    old.getValue(place).getString(), changed.getValue(place).getString()));
  }

  private List<Watch> watchesOf(GuardedTable table) {
    List<CounterRow> all = counters.of(table);
    return all.isEmpty()
        ? List.of()
        : watches.computeIfAbsent(
            table,
            unused ->
                all.stream()
                    .filter(counter -> counter.has("assign_on") || StoredCounters.hasChain(counter))
                    .map(counter -> watch(table, counter))
                    .toList());
  }

  private Watch watch(GuardedTable table, CounterRow counter) {
    Stream<String> arguments =
        Stream.of(counter.list("column_name"), counter.list("scopes"), counter.list("date_column"))
            .flatMap(List::stream)
            .distinct();
    return new Watch(
        requireNonNull(counter.table()),
        counter.number("origin"),
        places(table, counter, arguments),
        places(table, counter, counter.list("sealed").stream()),
        StoredCounters.hasChain(counter),
        counter.has("assign_when"),
        counter.has("assign_on") && counter.text("assign_on").equals("ON_COMMIT"));
  }

  private List<Integer> places(GuardedTable table, CounterRow counter, Stream<String> names) {
    return names
        .map(
            name -> {
              Column column = table.findColumn(name);
              if (column == null) {
                throw attempt.fail(
                    Condition.NO_SUCH_COLUMN.error(
                        "The counter "
                            + counter.key().name()
                            + " needs the column "
                            + name
                            + " of "
                            + counter.table()
                            + ", which is gone. Add it again, or drop the counter."));
              }
              return column.getColumnId();
            })
        .toList();
  }
}
