package io.rowhold.internal.feature.counter;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.OwnSchema;
import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.feature.counter.audit.Audit;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.DefinitionResolver;
import io.rowhold.internal.feature.counter.definition.DefinitionRows;
import io.rowhold.internal.feature.counter.definition.DefinitionRules;
import io.rowhold.internal.feature.counter.definition.NumberIndex;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.feature.counter.definition.Sight;
import io.rowhold.internal.feature.counter.definition.Triggers;
import io.rowhold.internal.feature.counter.method.CounterMethod;
import io.rowhold.internal.feature.counter.method.CounterMethods;
import io.rowhold.internal.feature.counter.method.KnownCounters;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.support.spool.Spool;
import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER, DROP and RESYNC COUNTER. Each is part of the transaction, on both engines. */
final class CounterDefinitions {
  private final Connection connection;
  private final KnownCounters known;
  private final CounterMethods methods;
  private final OwnSchema sql;

  CounterDefinitions(Connection connection, KnownCounters known) {
    this.connection = connection;
    this.known = known;
    this.methods = known.methods();
    this.sql = connection.engine().ownSchema();
  }

  void create(CounterStatement.Create create) throws SQLException {
    connection.tables().forget();
    CounterDefinition counter =
        new DefinitionResolver(connection, DefinitionRules.of(create), methods.procedures())
            .resolve();
    boolean wrapsIt =
        counter.method() instanceof CounterStatement.UsingSequence using
            && counter.name().equals(using.existing());
    if (!wrapsIt && connection.engine().counters().sequences().find(counter.name()).isPresent()) {
      throw Condition.OBJECT_EXISTS.error(
          "A sequence is called "
              + counter.name()
              + " already. Choose another name, or add USING SEQUENCE with its name.");
    }
    sql.install();
    store(counter);
    if (counter.target() != null) {
      awaitWriters(counter, counter.target().table());
    }
    mend(counter);
  }

  void alter(CounterStatement.Alter alter) throws SQLException {
    connection.tables().forget();
    CounterDefinition old =
        lock(alter.counter()).orElseThrow(() -> KnownCounters.noSuchCounter(alter.counter()));
    Sight.requireAllRows(old, connection);
    CounterDefinition written = old.using(alter.method());
    DefinitionRules.checkMethod(written);
    DefinitionRules.refuseIf(
        old.target() == null
            && !(alter.method() instanceof CounterStatement.UsingProcedure)
            && !methods.of(old).knowsItsValues(),
        old,
        "has no FOR, and its "
            + old.methodName()
            + " method can't tell which values it has reached. Drop it, and make it anew with a START WITH above them.");
    CounterDefinition counter =
        new DefinitionResolver(connection, written, methods.procedures()).resolve();
    try (Spool reached = new Spool()) {
      methods
          .of(old)
          .list(
              (series, last) -> reached.accept(new Object[] {series.key(), series.period(), last}));
      remove(old);
      store(counter);
      CounterMethod method = methods.of(counter);
      method.create();
      for (long i = 0; i < reached.size(); i++) {
        @Nullable Object[] row = reached.get(i);
        method.raise(Series.of(counter, row), (Long) requireNonNull(row[2]));
      }
    }
    mend(counter);
  }

  void drop(CounterStatement.Drop drop) throws SQLException {
    Optional<CounterDefinition> counter = lock(drop.counter());
    if (counter.isPresent()) {
      remove(counter.get());
    } else if (!drop.ifExists()) {
      throw KnownCounters.noSuchCounter(drop.counter());
    }
  }

  /**
   * Makes what is missing, and moves each series up to its highest stored number. Returns how many
   * moved.
   */
  long mend(CounterDefinition counter) throws SQLException {
    if (counter.target() != null) {
      Sight.requireAllRows(counter, connection);
      NumberIndex.require(counter, connection);
    }
    CounterMethod method = methods.of(counter);
    method.create();
    Optional<RowNumbering.ByTriggers> triggers = Triggers.of(counter, connection);
    if (triggers.isPresent() && !triggers.get().work(counter.id())) {
      triggers.get().install(counter.id());
    }
    long[] moved = {0};
    if (counter.target() != null) {
      Audit.run(
          counter,
          method,
          connection,
          (problem, series, first, last) -> {
            if (problem.equals(Audit.BEHIND)) {
              method.raise(series, (Long) last);
              moved[0]++;
            }
          });
    }
    method.ready();
    return moved[0];
  }

  /** The counter must start after the rows that are not yet committed too. */
  private void awaitWriters(CounterDefinition counter, QualifiedName table) throws SQLException {
    Locks locks = connection.engine().locks();
    // Making a trigger takes the stronger lock, and two that took READ first would deadlock.
    Locks.TableLock mode =
        Triggers.of(counter, connection).isPresent()
            ? Locks.TableLock.SOLE_WRITER
            : Locks.TableLock.READ;
    locks.lockTable(connection.tables().get(table), mode, false);
    locks.acquireRequested();
  }

  /** Waits until nobody draws from a counter. Another ALTER may come first, and replace it. */
  private Optional<CounterDefinition> lock(QualifiedName name) throws SQLException {
    Optional<CounterDefinition> counter = known.read(name);
    while (counter.isPresent()) {
      connection.engine().counters().lockDefinition(counter.get().id());
      Optional<CounterDefinition> now = known.read(name);
      if (now.equals(counter)) {
        methods.of(counter.get()).freeze();
        break;
      }
      counter = now;
    }
    return counter;
  }

  private void store(CounterDefinition counter) throws SQLException {
    if (counter.method() instanceof CounterStatement.UsingColumn) {
      for (CounterDefinition other : known.where("method = 'COLUMN'")) {
        if (other.method().equals(counter.method()) && !other.name().equals(counter.name())) {
          throw Condition.COLUMN_HAS_COUNTER.error(
              "The counter "
                  + other.name()
                  + " keeps its value in that column already. Draw from it, or choose another column.");
        }
      }
    }
    if (DefinitionRows.insert(sql, counter)) {
      return;
    }
    CounterStatement.TableColumn target = counter.target();
    if (target == null || known.read(counter.name()).isPresent()) {
      throw Condition.OBJECT_EXISTS.error(
          "The counter " + counter.name() + " exists already. Choose another name, or ALTER it.");
    }
    String holder =
        known.where("table_name = ?", target.table().name().folded()).stream()
            .filter(other -> target.equals(other.target()))
            .map(other -> " " + other.name())
            .collect(Collectors.joining());
    throw Condition.COLUMN_HAS_COUNTER.error(
        "The column "
            + target.column()
            + " of "
            + target.table()
            + " has the counter"
            + holder
            + " already. Draw from that, or drop it first.");
  }

  private void remove(CounterDefinition counter) throws SQLException {
    Optional<RowNumbering.ByTriggers> triggers = Triggers.of(counter, connection);
    if (triggers.isPresent()) {
      triggers.get().remove(counter.id());
    }
    methods.of(counter).drop();
    DefinitionRows.delete(sql, counter);
  }
}
