package io.rowhold.internal.h2.store;

import io.rowhold.internal.engine.CounterRow;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.h2.engine.Database;
import org.h2.mvstore.MVMap;
import org.h2.result.SearchRow;
import org.h2.schema.Schema;
import org.h2.table.Table;
import org.h2.value.Value;
import org.h2.value.ValueNull;
import org.h2.value.VersionedValue;
import org.jspecify.annotations.Nullable;

/**
 * The rows of {@code rowhold.counters}, read outside any transaction. A definition counts while any
 * transaction can see it.
 */
public final class StoredCounters {
  /** The root is that of the map which was read, and is another after each change. */
  private record Reading(
      Object root, List<CounterRow> all, Map<QualifiedName, List<CounterRow>> byTable) {}

  private static final Reading NONE = new Reading(new Object(), List.of(), Map.of());

  private final Database database;
  private volatile Reading reading = NONE;

  StoredCounters(Database database) {
    this.database = database;
  }

  /** A counter that is being altered is there twice. */
  public List<CounterRow> all() {
    return read().all();
  }

  /** Those whose FOR names a table, once each. */
  public List<CounterRow> of(Table table) {
    Reading now = read();
    return now.byTable().isEmpty()
        ? List.of()
        : now.byTable().getOrDefault(TableKey.of(table).qualifiedName(), List.of());
  }

  public static boolean hasChain(CounterRow counter) {
    return counter.is("chronological") || !counter.list("sealed").isEmpty();
  }

  /** Whether it can change or refuse an update or a delete. */
  public static boolean watchesUpdates(CounterRow counter) {
    return hasChain(counter) || counter.has("assign_when");
  }

  private Reading read() {
    Schema own = database.findSchema("rowhold");
    if (own == null
        || !(own.findTableOrView(null, "counters") instanceof GuardedTable table)
        || table.findColumn("sealed") == null) {
      return NONE;
    }
    MVMap<Long, VersionedValue<SearchRow>> versions = table.versions();
    Object root = versions.getRoot();
    Reading known = reading;
    if (known.root().equals(root)) {
      return known;
    }
    List<CounterRow> all =
        versions.values().stream()
            .flatMap(entry -> Stream.of(entry.getCurrentValue(), entry.getCommittedValue()))
            .filter(Objects::nonNull)
            .map(row -> counter(table, row))
            .filter(counter -> counter.has("origin"))
            .distinct()
            .toList();
    Map<QualifiedName, List<CounterRow>> byTable = new HashMap<>();
    Set<Long> origins = new HashSet<>();
    for (CounterRow counter : all) {
      QualifiedName name = counter.table();
      if (name != null && origins.add(counter.number("origin"))) {
        byTable.computeIfAbsent(name, unused -> new ArrayList<>()).add(counter);
      }
    }
    Reading fresh = new Reading(root, all, byTable);
    reading = fresh;
    return fresh;
  }

  private static CounterRow counter(GuardedTable table, SearchRow row) {
    @Nullable Object[] fields = new Object[CounterRow.COLUMNS.size()];
    for (int i = 0; i < fields.length; i++) {
      Value value = row.getValue(table.getColumn(CounterRow.COLUMNS.get(i)).getColumnId());
      fields[i] = value.equals(ValueNull.INSTANCE) ? null : value.getString();
    }
    return CounterRow.of(fields);
  }
}
