package io.rowhold.internal.feature.counter.method;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.OwnSchema;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.DefinitionRows;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Tables;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a connection knows of counters. As with tables, DDL in this process is seen at once and
 * another process's within a second. A method finds out by itself when it is too late.
 */
public final class KnownCounters {
  private static final int MOST_ENTRIES = 2_000;

  /** A definition with its method. */
  public record Known(CounterDefinition definition, CounterMethod method) {}

  private record Entry<T>(T value, Tables.Stamp stamp) {
    boolean isFresh() {
      return stamp.isFresh();
    }
  }

  private final Connection connection;
  private final CounterMethods methods;
  private final Map<QualifiedName, Entry<Known>> byName = new HashMap<>();
  private final Map<QualifiedName, Entry<List<CounterDefinition>>> byTable = new HashMap<>();
  private final Map<QualifiedName, Entry<Boolean>> atHome = new HashMap<>();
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
          : remember(atHome, own, () -> read(own).isPresent())) {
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
    return entry != null && entry.isFresh() ? entry.value() : null;
  }

  /** The counters that fill columns of a table. */
  public List<CounterDefinition> assigning(QualifiedName table) throws SQLException {
    Entry<List<CounterDefinition>> entry = byTable.get(table);
    return entry != null && entry.isFresh()
        ? entry.value()
        : remember(
            byTable,
            table,
            () ->
                where(
                    "table_name = ? AND table_schema = ? AND assign_on IS NOT NULL",
                    table.name().folded(),
                    requireNonNull(table.schema()).folded()));
  }

  /** A counter as it is now. */
  public Optional<CounterDefinition> read(QualifiedName name) throws SQLException {
    List<CounterDefinition> named = where("name = ?", name.name().folded());
    if (named.isEmpty()) {
      return Optional.empty();
    }
    List<Name> schemas =
        name.schema() == null
            ? connection.engine().counters().searchPath()
            : List.of(name.schema());
    return schemas.stream()
        .flatMap(schema -> named.stream().filter(counter -> schema.equals(counter.name().schema())))
        .findFirst();
  }

  public List<CounterDefinition> where(String test, Object... values) throws SQLException {
    OwnSchema sql = connection.engine().ownSchema();
    boolean there = installed || sql.isInstalled();
    // If the schema has been dropped, this fails once, and is then asked about again.
    installed = false;
    List<CounterDefinition> found = there ? DefinitionRows.where(sql, test, values) : List.of();
    installed = there;
    return found;
  }

  public void forget() {
    atHome.clear();
    byName.clear();
    byTable.clear();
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

  private static <T> T remember(
      Map<QualifiedName, Entry<T>> entries, QualifiedName name, Work<T> read) throws SQLException {
    Tables.Stamp stamp = Tables.Stamp.now();
    T value = read.run();
    if (entries.size() >= MOST_ENTRIES) {
      entries.clear();
    }
    entries.put(name, new Entry<>(value, stamp));
    return value;
  }
}
