package io.rowhold.internal.feature.counter;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Triggers;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.runtime.transaction.Observer;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.NumberedColumn;
import io.rowhold.internal.support.value.Conversions;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * ASSIGN ON COMMIT: it makes sure of the engine's triggers or, where there are none, does their
 * work.
 */
final class CommitNumbering implements Observer {

  private static final int INTEGER_DIGITS = 9;

  /** An engine without triggers serves one process, so this keeps its placeholders apart. */
  private static final AtomicLong PLACEHOLDERS = new AtomicLong();

  private final Connection connection;
  private final Counters counters;
  private final LastValues lastValues;

  /** The counters that have rows to number, and their tables. */
  private final Map<QualifiedName, QualifiedName> awaited = new HashMap<>();

  /** Null where triggers do the work. */
  private final RowNumbering.@Nullable ByCaller engine;

  private final InsertionOrder order;
  private boolean unseenInserts;
  private boolean ranNativeStatement;

  CommitNumbering(Connection connection, Counters counters, LastValues lastValues) {
    this.connection = connection;
    this.counters = counters;
    this.lastValues = lastValues;
    this.engine =
        connection.engine().counters().rowNumbering() instanceof RowNumbering.ByCaller byCaller
            ? byCaller
            : null;
    this.order = new InsertionOrder(connection.transaction());
  }

  @Nullable Object provisional(NumberedColumn numbered, @Nullable Object given)
      throws SQLException {
    if (given != null
        && !(numbered.atCommit() && given instanceof Number number && number.longValue() < 0)) {
      return given;
    }
    QualifiedName name = numbered.counter();
    if (!awaited.containsKey(name)) {
      CounterDefinition counter =
          numbered.byTriggers() ? withWorkingTriggers(name) : counters.hold(name);
      awaited.put(name, requireNonNull(counter.target()).table());
      connection.transaction().onUndo(() -> awaited.remove(name));
      if (numbered.atCommit() && numbered.byTriggers()) {
        lastValues.expectDrawsAtCommit(counter);
      }
    }
    DataType type = numbered.column().type();
    return given != null || numbered.byTriggers() || !numbered.column().notNull()
        ? given
        : Conversions.convert(-1 - PLACEHOLDERS.getAndIncrement() % roomIn(type), type);
  }

  /** Where no trigger does, numbers the rows that a MERGE has inserted. */
  void numberMerged(Table table) throws SQLException {
    if (engine != null) {
      for (CounterDefinition counter : counters.known().assigning(table.name())) {
        if (counter.assign() == CounterStatement.Assign.ON_INSERT) {
          new NewRows(connection, engine, order).number(counter, table, counters);
        }
      }
    }
  }

  @Override
  public boolean followsKeysOf(Table table) {
    return awaited.containsValue(table.name())
        && table.primaryKey().size() == 1
        && engine != null
        && engine.isNumberedByKey(table.name());
  }

  @Override
  public void inserted(Table table, RowId key) {
    order.inserted(table.name(), ((Number) key.get(0)).longValue());
  }

  @Override
  public void afterChange(Change change) {
    unseenInserts |= change.kind() == Change.Kind.UNKNOWN || change.kind() == Change.Kind.MERGE;
    ranNativeStatement |= !change.nativeSql().isEmpty();
    if (engine != null) {
      engine.takeMoves().forEach(order::follow);
    }
  }

  @Override
  public void beforeCommit(boolean automatic) throws SQLException {
    if ((awaited.isEmpty() && !unseenInserts)
        || engine == null
        || !connection.engine().transactions().hasChanges()) {
      return;
    }
    NewRows newRows = new NewRows(connection, engine, order);
    connection.atomically(
        () -> {
          // The commit is the last chance for the rows of a native statement too.
          String which = ranNativeStatement ? "assign_on IS NOT NULL" : "assign_on = 'ON_COMMIT'";
          for (CounterDefinition counter : counters.known().where(which)) {
            Optional<Table> table =
                connection.tables().find(requireNonNull(counter.target()).table());
            if (table.isPresent() && (unseenInserts || awaited.containsKey(counter.name()))) {
              newRows.number(counter, table.get(), counters);
            }
          }
          return true;
        });
  }

  @Override
  public void committed(boolean automatic) {
    rolledBack();
  }

  @Override
  public void rolledBack() {
    awaited.clear();
    order.clear();
    unseenInserts = false;
    ranNativeStatement = false;
  }

  /** The lock keeps the triggers as they are found until the transaction ends. */
  private CounterDefinition withWorkingTriggers(QualifiedName name) throws SQLException {
    for (int look = 0; look < 2; look++) {
      CounterDefinition counter = counters.known().get(name).definition();
      Optional<RowNumbering.ByTriggers> triggers = Triggers.thatDraw(counter, connection);
      if (triggers.isPresent()) {
        connection
            .engine()
            .locks()
            .lockTable(
                connection.tables().get(requireNonNull(counter.target()).table()),
                Locks.TableLock.INTENT_WRITE,
                false);
        if (triggers.get().work(counter.id())) {
          return counter;
        }
      }
      counters.known().forget();
    }
    throw Triggers.broken(name);
  }

  private static long roomIn(DataType type) {
    if (type.kind() == DataType.Kind.SMALLINT) {
      return Short.MAX_VALUE;
    }
    return type.isBounded() && type.size() <= INTEGER_DIGITS
        ? (long) Math.pow(10, type.size()) - 1
        : Integer.MAX_VALUE;
  }
}
