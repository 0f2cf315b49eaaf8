package io.rowhold.internal.feature.counter;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Triggers;
import io.rowhold.internal.feature.counter.method.KnownCounters;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.runtime.transaction.Observer;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.NumberedColumn;
import io.rowhold.internal.support.value.Conversions;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What Rowhold's own INSERT gives a column that is numbered later, by a trigger or at the commit.
 */
final class CommitNumbering implements Observer {
  private static final int INTEGER_DIGITS = 9;

  private static final long HALF_OF_INTEGER = 1 << 30;

  private static final AtomicLong PLACEHOLDERS =
      new AtomicLong(ThreadLocalRandom.current().nextLong(HALF_OF_INTEGER));

  private final Connection connection;
  private final KnownCounters known;
  private final LastValues lastValues;

  /** The counters whose triggers this transaction has made sure of. */
  private final Set<QualifiedName> awaited = new HashSet<>();

  CommitNumbering(Connection connection, KnownCounters known, LastValues lastValues) {
    this.connection = connection;
    this.known = known;
    this.lastValues = lastValues;
  }

  @Nullable Object provisional(NumberedColumn numbered, @Nullable Object given)
      throws SQLException {
    if (given != null
        && !(numbered.atCommit() && given instanceof Number number && number.longValue() < 0)) {
      return given;
    }
    QualifiedName name = numbered.counter();
    if (numbered.byTriggers() && !awaited.contains(name)) {
      CounterDefinition counter = withWorkingTriggers(name);
      awaited.add(name);
      connection.transaction().onUndo(() -> awaited.remove(name));
      if (numbered.atCommit()) {
        lastValues.expectDrawsAtCommit(counter);
      }
    }
    if (numbered.byTriggers() && !numbered.atCommit()) {
      lastValues.expectDraw();
    }
    DataType type = numbered.column().type();
    return given != null || !numbered.atCommit() || !numbered.column().notNull()
        ? given
        : placeholder(type, numbered.byTriggers());
  }

  @Override
  public void afterChange(Change change) {
    // The transaction's own DDL may have disabled a trigger.
    if (change.kind() == Change.Kind.DEFINITION || change.kind() == Change.Kind.UNKNOWN) {
      awaited.clear();
    }
  }

  @Override
  public void committed(boolean automatic) {
    rolledBack();
  }

  @Override
  public void rolledBack() {
    awaited.clear();
  }

  /** The lock keeps the triggers as they are found until the transaction ends. */
  private CounterDefinition withWorkingTriggers(QualifiedName name) throws SQLException {
    CounterDefinition counter = known.get(name).definition();
    Optional<RowNumbering.ByTriggers> triggers = Triggers.thatDraw(counter, connection);
    if (triggers.isPresent()) {
      connection
          .engine()
          .locks()
          .lockTable(connection.tables().get(counter.table()), Locks.TableLock.INTENT_WRITE, false);
      triggers.get().requireAtNextStatement(counter.key(), counter.table());
    }
    return counter;
  }

  /**
   * Null where it is left to a trigger. That gives those above half of an integer's range. Two
   * processes that take the same one below it only wait for each other.
   */
  private static @Nullable Object placeholder(DataType type, boolean byTriggers)
      throws SQLException {
    long next = PLACEHOLDERS.getAndIncrement();
    if (type.kind() == DataType.Kind.SMALLINT
        || (type.isBounded() && type.size() <= INTEGER_DIGITS)) {
      long room =
          type.kind() == DataType.Kind.SMALLINT
              ? Short.MAX_VALUE
              : (long) Math.pow(10, type.size()) - 1;
      return byTriggers ? null : Conversions.convert(-1 - next % room, type);
    }
    return Conversions.convert(-1 - HALF_OF_INTEGER - next % HALF_OF_INTEGER, type);
  }
}
