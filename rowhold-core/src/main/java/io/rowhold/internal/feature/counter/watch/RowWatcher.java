package io.rowhold.internal.feature.counter.watch;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.NumberedRow;
import io.rowhold.internal.feature.counter.definition.RowRules;
import io.rowhold.internal.feature.counter.method.KnownCounters;
import io.rowhold.internal.feature.counter.record.Chain;
import io.rowhold.internal.feature.data.Draws;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Observer;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Numbers, seals and guards the rows that the engine reports, whatever statement has written them.
 */
public final class RowWatcher implements RowNumbering.Listener, Observer {
  private static final int MOST_TABLES = 2_000;

  private final Connection connection;
  private final KnownCounters known;
  private final Draws draws;
  private final RowNumbering.ByCaller engine;

  /** Both by the counter's origin. */
  private final Map<Long, WatchedTable> tables = new HashMap<>();

  private final Map<Long, AwaitedRows> awaited = new LinkedHashMap<>();

  /** The counter whose number is being put back, which is no news. */
  private long restoring = CounterDefinition.UNDEFINED;

  public RowWatcher(
      Connection connection, KnownCounters known, Draws draws, RowNumbering.ByCaller engine) {
    this.connection = connection;
    this.known = known;
    this.draws = draws;
    this.engine = engine;
  }

  /** The numbers of the rows that get their value at the commit. */
  public Set<Long> awaitedRows(CounterDefinition counter) {
    AwaitedRows rows = awaited.get(counter.key().origin());
    return rows == null ? Set.of() : rows.rows();
  }

  @Override
  public void written(List<RowNumbering.Write> writes) throws SQLException {
    Map<Long, List<RowNumbering.Write>> byCounter =
        writes.stream()
            .filter(write -> write.origin() != restoring)
            .collect(
                Collectors.groupingBy(
                    RowNumbering.Write::origin, LinkedHashMap::new, Collectors.toList()));
    for (Map.Entry<Long, List<RowNumbering.Write>> each : byCounter.entrySet()) {
      WatchedTable table = watched(each.getKey(), each.getValue().get(0).table());
      if (table != null) {
        written(table, each.getValue());
      }
    }
  }

  @Override
  public void beforeCommit(boolean automatic) throws SQLException {
    // One counter's numbers may make rows due for another.
    while (!awaited.isEmpty()) {
      long origin = awaited.keySet().iterator().next();
      AwaitedRows rows = requireNonNull(awaited.remove(origin));
      connection.atomically(
          () -> {
            WatchedTable table = watched(origin, rows.table);
            if (table != null) {
              table.number(rows.inOrder(), draws);
            }
            return true;
          });
    }
  }

  @Override
  public void rolledBack() {
    awaited.clear();
  }

  private void written(WatchedTable table, List<RowNumbering.Write> writes) throws SQLException {
    CounterDefinition counter = table.counter;
    RowRules rules = counter.rules();
    AwaitedRows atCommit = awaited.get(counter.key().origin());
    if (atCommit != null) {
      atCommit.follow(writes);
    }
    Chain chain = rules.hasChain() ? new Chain(counter, connection) : null;
    List<Long> due = new ArrayList<>();
    for (RowNumbering.Write write : writes) {
      Long row = write.newRow();
      WatchedTable.State state =
          row == null ? WatchedTable.State.GONE : keepingNumber(table, write, row);
      if (chain != null) {
        // A series is sealed in the order of its rows.
        if (state == WatchedTable.State.NUMBERED) {
          numberAll(table, due);
        }
        relink(table, chain, write, row == null ? null : table.linkOf(row));
      }
      if (state == WatchedTable.State.DUE
          && rules.assign() != null
          && (write.oldRow() == null || rules.condition() != null)) {
        due.add(requireNonNull(row));
      }
    }
    numberAll(table, due);
  }

  private void numberAll(WatchedTable table, List<Long> due) throws SQLException {
    CounterDefinition counter = table.counter;
    if (!counter.rules().atCommit()) {
      table.number(due, draws);
    } else if (!due.isEmpty()) {
      due.forEach(
          awaited.computeIfAbsent(
                  counter.key().origin(),
                  unused -> new AwaitedRows(counter.table(), connection.transaction()))
              ::add);
    }
    due.clear();
  }

  /**
   * An update from a stale copy of a row must not take away a number that the row was given later.
   */
  private WatchedTable.State keepingNumber(WatchedTable table, RowNumbering.Write write, long row)
      throws SQLException {
    WatchedTable.State state = table.stateOf(row);
    RowRules rules = table.counter.rules();
    String had = write.before().isEmpty() ? null : write.before().get(0);
    if (state == WatchedTable.State.NUMBERED
        || state == WatchedTable.State.GONE
        || !table.isNumber(had)
        || (!rules.atCommit() && rules.condition() == null)) {
      return state;
    }
    restoring = write.origin();
    try {
      table.store(List.of(row), List.of(requireNonNull(had)));
    } finally {
      restoring = CounterDefinition.UNDEFINED;
    }
    return WatchedTable.State.NUMBERED;
  }

  private void relink(
      WatchedTable table, Chain chain, RowNumbering.Write write, @Nullable NumberedRow now)
      throws SQLException {
    CounterDefinition counter = table.counter;
    NumberedRow was =
        write.before().isEmpty() || write.before().get(0) == null
            ? null
            : NumberedRow.read(counter, connection, write.before());
    boolean sealed = counter.rules().isSealed();
    if (was != null
        && now != null
        && was.hasPlaceOf(now)
        && !(sealed && (write.changesSealed() || !table.printsAs(now, write.before().get(0))))) {
      if (counter.rules().chronological() && !Objects.equals(was.day(), now.day())) {
        known.methods().of(counter).lock(now.series());
        chain.redate(now);
      }
      return;
    }
    if (was != null && sealed) {
      throw Condition.CHECK_VIOLATED.error(
          "The counter "
              + counter.name()
              + " has sealed the row "
              + write.before().get(0)
              + " of "
              + counter.table()
              + ", so it can't be deleted, nor its number or a sealed column changed. Correct it with a new row, such as a credit note.");
    } else if (was != null) {
      chain.remove(was);
    }
    if (now != null) {
      known.methods().of(counter).lock(now.series());
      chain.add(now);
    }
  }

  /** Null if the counter is gone, or another transaction's that is not yet committed. */
  private @Nullable WatchedTable watched(long origin, QualifiedName name) throws SQLException {
    for (int look = 0; look < 2; look++) {
      for (CounterDefinition counter : known.ofTable(name)) {
        if (counter.key().origin() == origin) {
          return watched(counter);
        }
      }
      known.forget();
    }
    return null;
  }

  private WatchedTable watched(CounterDefinition counter) throws SQLException {
    WatchedTable table = tables.get(counter.key().origin());
    if (table == null || !table.isCurrent(counter)) {
      if (tables.size() == MOST_TABLES) {
        tables.clear();
      }
      table = new WatchedTable(counter, connection, engine.rowNumberColumn());
      tables.put(counter.key().origin(), table);
    }
    return table;
  }
}
