package io.rowhold.internal.feature.counter.method;

import io.rowhold.internal.engine.CounterKey;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Observer;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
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

  private record Key(CounterKey counter, Series series) {}

  private final Connection connection;
  private final Set<CounterKey> definitions = new HashSet<>();
  private final Map<Key, Long> drawn = new HashMap<>();
  private final Set<CounterKey> defined = new HashSet<>();

  public Holdings(Connection connection) {
    this.connection = connection;
  }

  /** Makes sure that a definition is still in force, and stays so until the transaction ends. */
  public void hold(CounterDefinition counter) throws SQLException {
    CounterKey key = counter.key();
    if (key.id() == CounterDefinition.UNDEFINED || holds(counter)) {
      return;
    }
    if (!connection.engine().counters().holdDefinition(key)) {
      throw new Outdated(counter.name());
    }
    definitions.add(key);
    connection.transaction().onUndo(() -> definitions.remove(key));
  }

  public boolean holds(CounterDefinition counter) {
    return definitions.contains(counter.key());
  }

  /** The last number that the transaction has drawn by MAX, stored or not, or else NOTHING. */
  long lastDrawn(CounterDefinition counter, Series series) {
    return drawn.getOrDefault(new Key(counter.key(), series), NOTHING);
  }

  void noteDrawn(CounterDefinition counter, Series series, long last) {
    Key key = new Key(counter.key(), series);
    long earlier = lastDrawn(counter, series);
    drawn.put(key, last);
    connection.transaction().onUndo(() -> drawn.put(key, earlier));
  }

  /**
   * Notes a definition that this transaction has made, and that no other connection can see yet.
   */
  public void noteDefined(CounterDefinition counter) {
    defined.add(counter.key());
    connection.transaction().onUndo(() -> defined.remove(counter.key()));
  }

  boolean hasDefined(CounterDefinition counter) {
    return defined.contains(counter.key());
  }

  @Override
  public void committed(boolean automatic) {
    rolledBack();
  }

  @Override
  public void rolledBack() {
    definitions.clear();
    drawn.clear();
    defined.clear();
  }
}
