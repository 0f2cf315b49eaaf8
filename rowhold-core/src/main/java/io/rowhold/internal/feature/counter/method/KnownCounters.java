package io.rowhold.internal.feature.counter.method;

import io.rowhold.internal.engine.CounterRow;
import io.rowhold.internal.engine.CounterStore;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.DefinitionRows;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Freshness;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a connection knows of counters. A new ASSIGN shows in its table's definition, and a method
 * finds out by itself that its counter has been altered.
 */
public final class KnownCounters {
  private static final int MOST_ENTRIES = 2_000;

  /** A definition with its method. */
  public record Known(CounterDefinition definition, CounterMethod method) {}

  private record Entry<T>(T value, Freshness.Stamp stamp) {
    boolean isFresh() throws SQLException {
      return stamp.isFresh();
    }
  }

  private final Connection connection;
  private final CounterMethods methods;
  private final Map<QualifiedName, Entry<Known>> byName = new HashMap<>();
  private final Map<QualifiedName, Entry<List<CounterDefinition>>> byTable = new HashMap<>();
  private final Map<QualifiedName, Entry<Boolean>> atHome = new HashMap<>();
  private final Map<QualifiedName, Entry<List<CounterDefinition>>> behindName = new HashMap<>();
  private boolean installed;

  public KnownCounters(Connection connection, CounterMethods methods) {
    this.connection = connection;
    this.methods = methods;
  }

  public CounterMethods methods() {
    return methods;
  }

  /** A counter, or else a plain sequence. In a procedure, that procedure's schema comes first. */
  public Known get(QualifiedName name) throws SQLException {
    if (name.schema() == null && connection.caller().homeSchema() != null) {
      QualifiedName own = new QualifiedName(connection.caller().homeSchema(), name.name());
      Entry<Boolean> there = atHome.get(own);
      if ((there != null && there.isFresh())
          ? there.value()
          : remember(
              atHome,
              own,
              () -> read(own).isPresent() || connection.findSequence(own).isPresent())) {
        return get(own);
      }
    }
    Entry<Known> entry = byName.get(name);
    return entry != null && entry.isFresh()
        ? entry.value()
        : remember(byName, name, () -> withMethod(counterOrSequence(name)));
  }

  /** What {@link #get} would give, if that takes no look at the engine. */
  public @Nullable Known remembered(QualifiedName name) {
    Entry<Known> entry = connection.caller().homeSchema() == null ? byName.get(name) : null;
    return entry != null && entry.stamp().isSurelyFresh() ? entry.value() : null;
  }

  /**
   * The counters whose FOR names a table. The same list is given for as long as it is remembered.
   */
  public List<CounterDefinition> ofTable(QualifiedName table) throws SQLException {
    Entry<List<CounterDefinition>> entry = byTable.get(table);
    return entry != null && entry.isFresh()
        ? entry.value()
        : remember(byTable, table, () -> readOfTable(table));
  }

  /** As {@link #ofTable} for a name as a program writes it, and for a view those of its tables. */
  public List<CounterDefinition> ofTableOrView(QualifiedName name) throws SQLException {
    Entry<List<CounterDefinition>> entry = behindName.get(name);
    return entry != null && entry.isFresh()
        ? entry.value()
        : remember(
            behindName,
            name,
            () -> {
              List<CounterDefinition> found = new ArrayList<>();
              Table named = connection.tables().find(name).orElse(null);
              for (Table table :
                  named == null ? List.<Table>of() : connection.tables().baseTables(named)) {
                found.addAll(ofTable(table.name()));
              }
              return found;
            });
  }

  /** Those counters as they are now. */
  public List<CounterDefinition> readOfTable(QualifiedName table) throws SQLException {
    return read(() -> store().ofTable(table));
  }

  /** A counter as it is now. A bare name is looked for in the home schema first. */
  public Optional<CounterDefinition> read(QualifiedName name) throws SQLException {
    Name home = name.schema() == null ? connection.caller().homeSchema() : null;
    Optional<CounterDefinition> own =
        home == null ? Optional.empty() : read(new QualifiedName(home, name.name()));
    return own.isPresent()
        ? own
        : read(() -> store().named(name).stream().toList()).stream().findFirst();
  }

  public List<CounterDefinition> all() throws SQLException {
    return read(store()::all);
  }

  private List<CounterDefinition> read(Work<List<CounterRow>> query) throws SQLException {
    boolean there = installed || connection.engine().ownSchema().isInstalled();
    // If the schema has been dropped, this fails once, and is then asked about again.
    installed = false;
    List<CounterDefinition> found = new ArrayList<>();
    for (CounterRow row : there ? query.run() : List.<CounterRow>of()) {
      found.add(DefinitionRows.read(row));
    }
    installed = there;
    return found;
  }

  private CounterStore store() {
    return connection.engine().counters().store();
  }

  public void forget() {
    atHome.clear();
    byName.clear();
    byTable.clear();
    behindName.clear();
  }

  public static SQLException noSuchCounter(QualifiedName name) {
    return name.mark(
        Condition.NO_SUCH_OBJECT.error(
            "There is no counter "
                + name
                + ". Check its spelling and schema, or make it with CREATE COUNTER."));
  }

  private Known withMethod(CounterDefinition counter) throws SQLException {
    return new Known(counter, methods.of(counter));
  }

  private CounterDefinition counterOrSequence(QualifiedName name) throws SQLException {
    Optional<CounterDefinition> counter = read(name);
    return counter.isPresent()
        ? counter.get()
        : CounterDefinition.ofSequence(
            connection
                .engine()
                .counters()
                .sequences()
                .find(name)
                .orElseThrow(() -> noSuchCounter(name))
                .name());
  }

  private <T> T remember(Map<QualifiedName, Entry<T>> entries, QualifiedName name, Work<T> read)
      throws SQLException {
    Freshness.Stamp stamp = connection.freshness().stamp();
    T value = read.run();
    if (entries.size() >= MOST_ENTRIES) {
      entries.clear();
    }
    entries.put(name, new Entry<>(value, stamp));
    return value;
  }
}
