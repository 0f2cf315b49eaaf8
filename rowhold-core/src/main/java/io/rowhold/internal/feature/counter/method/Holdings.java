package io.rowhold.internal.feature.counter.method;

import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Observer;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the open transaction holds of counters, beside the locks on their rows. */
public final class Holdings implements Observer {
  static final long NOTHING = Long.MIN_VALUE;

  /** The counter was altered or dropped after this connection read its definition. */
  public static final class Outdated extends SQLException {
    private static final long serialVersionUID = 1;

    Outdated(QualifiedName counter) {
      super(
          "The counter " + counter + " has just been altered or dropped. Run the statement again.",
          Condition.NO_SUCH_OBJECT.sqlState(),
          Condition.NO_SUCH_OBJECT.number());
    }
  }

  private record Key(long counter, Series series) {}

  private final Connection connection;
  private final Set<Long> definitions = new HashSet<>();
  private final Map<Key, Long> drawn = new HashMap<>();
  private final List<Definition.Drop> drops = new ArrayList<>();

  private long rollbacks;

  public Holdings(Connection connection) {
    this.connection = connection;
  }

  /** Makes sure that a definition is still in force, and stays so until the transaction ends. */
  public void hold(CounterDefinition counter) throws SQLException {
    long id = counter.id();
    if (id == CounterDefinition.UNDEFINED || holds(counter)) {
      return;
    }
    if (!connection.engine().counters().holdDefinition(id)) {
      throw new Outdated(counter.name());
    }
    definitions.add(id);
    connection.transaction().onUndo(() -> definitions.remove(id));
  }

  public boolean holds(CounterDefinition counter) {
    return definitions.contains(counter.id());
  }

  /** The last number that the transaction has drawn by MAX, stored or not, or else NOTHING. */
  long lastDrawn(CounterDefinition counter, Series series) {
    return drawn.getOrDefault(new Key(counter.id(), series), NOTHING);
  }

  void noteDrawn(CounterDefinition counter, Series series, long last) {
    Key key = new Key(counter.id(), series);
    long earlier = lastDrawn(counter, series);
    drawn.put(key, last);
    connection.transaction().onUndo(() -> drawn.put(key, earlier));
  }

  /**
   * Where no rollback undoes DDL, it waits for the commit, or a restored counter would lack its
   * object.
   */
  void dropWithTransaction(Definition.Drop drop) throws SQLException {
    if (connection.engine().transactions().undoesDefinitions()) {
      connection.engine().statements().define(drop, new Object[0]);
    } else {
      drops.add(drop);
      connection.transaction().onUndo(() -> drops.remove(drop));
    }
  }

  @Override
  public void beforeCommit(boolean automatic) throws SQLException {
    for (Definition.Drop drop : drops) {
      connection.engine().statements().define(drop, new Object[0]);
    }
  }

  @Override
  public void committed(boolean automatic) {
    clear();
  }

  @Override
  public void rolledBack() {
    rollbacks++;
    clear();
  }

  /** How many of the connection's transactions have been rolled back. */
  long rollbacks() {
    return rollbacks;
  }

  private void clear() {
    definitions.clear();
    drawn.clear();
    drops.clear();
  }
}
