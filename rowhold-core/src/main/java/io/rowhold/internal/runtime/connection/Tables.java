package io.rowhold.internal.runtime.connection;

import io.rowhold.internal.engine.Catalog;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.Dictionary;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What a connection knows of tables. DDL in this process is seen at once, and another process's
 * within a second. Whoever can't afford that second locks the table and asks for {@link #confirmed}
 * knowledge.
 */
public final class Tables {
  private static final long LIFETIME_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final int MOST_TABLES = 2_000;
  private static final AtomicLong DEFINITIONS_IN_PROCESS = new AtomicLong();

  /** When something was read from the catalog. */
  public record Stamp(long readAtNanos, long definitions) {
    public static Stamp now() {
      return new Stamp(System.nanoTime(), definitionCount());
    }

    /** Whether what was read then may still be used. */
    public boolean isFresh() {
      return definitions == definitionCount() && System.nanoTime() - readAtNanos < LIFETIME_NANOS;
    }
  }

  private record Entry(Table table, Stamp stamp) {}

  private final Catalog catalog;
  private final Map<QualifiedName, Entry> entries = new HashMap<>();
  private final Map<QualifiedName, Table> confirmed = new HashMap<>();
  private final Map<QualifiedName, Stamp> notAtHome = new HashMap<>();
  private final Caller caller;
  private long answersFromMemory;

  Tables(Catalog catalog, Caller caller) {
    this.catalog = catalog;
    this.caller = caller;
  }

  /** A number that grows at each DDL in this process, for features with caches of their own. */
  public static long definitionCount() {
    return DEFINITIONS_IN_PROCESS.get();
  }

  /** The same instance is returned for as long as the table stays the same. */
  public Optional<Table> find(QualifiedName name) throws SQLException {
    Name home = name.schema() == null ? caller.homeSchema() : null;
    Optional<Table> atHome =
        home == null ? Optional.empty() : findAtHome(new QualifiedName(home, name.name()));
    if (atHome.isPresent()) {
      return atHome;
    }
    Entry entry = entries.get(name);
    if (entry != null && entry.stamp.isFresh()) {
      answersFromMemory++;
      return Optional.of(entry.table);
    }
    return read(name);
  }

  public Table get(QualifiedName name) throws SQLException {
    return find(name).orElseThrow(() -> Dictionary.noSuchTable(name));
  }

  /** The table as it is now. The caller holds a lock on it that keeps DDL out. */
  public Table confirmed(QualifiedName name) throws SQLException {
    Table table = confirmed.get(name);
    if (table == null) {
      table = read(name).orElseThrow(() -> Dictionary.noSuchTable(name));
      confirmed.put(name, table);
    }
    return table;
  }

  /** The table itself or, for a view, all the tables under it. */
  public List<Table> baseTables(Table table) throws SQLException {
    Map<QualifiedName, Table> found = new LinkedHashMap<>();
    collect(table, found);
    return found.values().stream().filter(each -> each.kind() == Table.Kind.TABLE).toList();
  }

  /** Grows whenever an answer may have been out of date. */
  public long answersFromMemory() {
    return answersFromMemory;
  }

  public void forget() {
    notAtHome.clear();
    entries.clear();
    confirmed.clear();
  }

  void locksFreed() {
    confirmed.clear();
  }

  void definitionsChanged() {
    DEFINITIONS_IN_PROCESS.incrementAndGet();
    confirmed.clear();
  }

  private void collect(Table table, Map<QualifiedName, Table> found) throws SQLException {
    if (found.put(table.name(), table) == null && table.view() != null) {
      for (QualifiedName name : table.view().reads()) {
        Optional<Table> under = find(name);
        if (under.isPresent()) {
          collect(under.get(), found);
        }
      }
    }
  }

  /** A miss is remembered too, since it would cost each statement of a procedure a round trip. */
  private Optional<Table> findAtHome(QualifiedName name) throws SQLException {
    Stamp missed = notAtHome.get(name);
    if (missed != null && missed.isFresh()) {
      answersFromMemory++;
      return Optional.empty();
    }
    Stamp stamp = Stamp.now();
    Optional<Table> found = find(name);
    if (found.isEmpty()) {
      notAtHome.values().removeIf(old -> !old.isFresh());
      notAtHome.put(name, stamp);
    }
    return found;
  }

  private Optional<Table> read(QualifiedName name) throws SQLException {
    Stamp stamp = Stamp.now();
    Entry old = entries.remove(name);
    Optional<Table> found =
        catalog.find(name).map(table -> old != null && old.table.equals(table) ? old.table : table);
    if (entries.size() >= MOST_TABLES) {
      entries.clear();
    }
    found.ifPresent(table -> entries.put(name, new Entry(table, stamp)));
    return found;
  }
}
