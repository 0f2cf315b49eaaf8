package io.rowhold.internal.runtime.connection;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Catalog;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.bind.Dictionary;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a connection knows of tables. {@link Freshness} says for how long that holds. */
public final class Tables {
  private static final int MOST_TABLES = 2_000;

  /** The table is null if the name means none. */
  private record Entry(
      @Nullable Table table, Freshness.Stamp stamp, Freshness.@Nullable Basis basis) {}

  private final Catalog catalog;
  private final Caller caller;
  private final Freshness freshness;
  private final Consumer<Runnable> onUndo;
  private final Map<QualifiedName, Entry> entries = new HashMap<>();
  private final Map<QualifiedName, Table> confirmed = new HashMap<>();
  private Function<QualifiedName, Optional<Table>> standIns = name -> Optional.empty();

  /** It gives the consumer what to run if the present work of the transaction is undone. */
  Tables(Catalog catalog, Caller caller, Freshness freshness, Consumer<Runnable> onUndo) {
    this.onUndo = onUndo;
    this.catalog = catalog;
    this.caller = caller;
    this.freshness = freshness;
  }

  /** The same instance is returned for as long as the table stays the same. */
  public Optional<Table> find(QualifiedName name) throws SQLException {
    Optional<Table> standIn = standIns.apply(name);
    if (standIn.isPresent()) {
      return standIn;
    }
    Name home = name.schema() == null ? caller.homeSchema() : null;
    Table atHome = home == null ? null : find(new QualifiedName(home, name.name()), true);
    if (atHome != null) {
      return Optional.of(atHome);
    }
    boolean homeOnly = home != null && caller.confinesNamesToHome();
    return findAsEngineDoes(name)
        .filter(table -> !homeOnly || table.traits().has(Traits.Trait.VOLATILE));
  }

  /** For a rehearsal: it is asked for each name before the engine is. */
  public void useStandIns(Function<QualifiedName, Optional<Table>> finder) {
    standIns = finder;
  }

  /** With no regard to DATABASE, or to the schema of a running procedure. */
  public Optional<Table> findAsEngineDoes(QualifiedName name) throws SQLException {
    return Optional.ofNullable(find(name, false));
  }

  public Table get(QualifiedName name) throws SQLException {
    return find(name).orElseThrow(() -> Dictionary.noSuchTable(name));
  }

  /** The table as it is now. The caller has asked for a lock on it that keeps DDL out. */
  public Table confirmed(QualifiedName name) throws SQLException {
    Table table = confirmed.get(name);
    if (table == null) {
      Entry entry = entries.get(name);
      Freshness.Basis basis = entry == null || !entry.stamp.isCurrent() ? null : entry.basis;
      boolean checkable = basis != null && Freshness.isComplete(basis);
      if (checkable && !freshness.stillHolds(requireNonNull(basis))) {
        freshness.forget();
        checkable = false;
      }
      table = checkable ? requireNonNull(entry).table : read(name).table;
      if (table == null) {
        throw Dictionary.noSuchTable(name);
      }
      confirmed.put(name, table);
      onUndo.accept(() -> confirmed.remove(name));
    }
    return table;
  }

  public boolean isUnconfirmed(QualifiedName name) {
    return !confirmed.containsKey(name);
  }

  /** The table itself or, for a view, all the tables under it. */
  public List<Table> baseTables(Table table) throws SQLException {
    if (table.view() == null) {
      return table.kind() == Table.Kind.TABLE ? List.of(table) : List.of();
    }
    Map<QualifiedName, Table> found = new LinkedHashMap<>();
    collect(table, found);
    return found.values().stream().filter(each -> each.kind() == Table.Kind.TABLE).toList();
  }

  /** Whether the table, or one under the view, has rows on a foreign server. */
  public boolean reachesForeignRows(Table table) throws SQLException {
    Map<QualifiedName, Table> found = new LinkedHashMap<>();
    collect(table, found);
    return found.values().stream()
        .anyMatch(each -> each.limits().contains(Table.Limit.FOREIGN_ROWS));
  }

  public void forget() {
    freshness.forget();
    confirmed.clear();
  }

  void transactionEnded() {
    freshness.transactionEnded();
    confirmed.clear();
  }

  void definitionsChanged() {
    freshness.definitionsChanged();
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

  /** A miss at home is remembered, since it would cost each statement of a procedure a look. */
  private @Nullable Table find(QualifiedName name, boolean remembersMiss) throws SQLException {
    Entry entry = entries.get(name);
    if (entry != null
        && (entry.table != null || remembersMiss)
        && freshness.holds(entry.stamp, entry.basis)) {
      freshness.noteAnswerFromMemory();
      return entry.table;
    }
    entry = read(name);
    // DDL may come between this look and the statement's lock.
    freshness.holds(entry.stamp, entry.basis);
    return entry.table;
  }

  private Entry read(QualifiedName name) throws SQLException {
    Freshness.Stamp stamp = freshness.stamp();
    Freshness.Basis basis = freshness.basisOfTable(name);
    Entry old = entries.remove(name);
    Table table = catalog.find(name).orElse(null);
    if (entries.size() >= MOST_TABLES) {
      entries.clear();
    }
    Entry entry =
        new Entry(
            old != null && Objects.equals(old.table, table) ? old.table : table, stamp, basis);
    entries.put(name, entry);
    return entry;
  }
}
