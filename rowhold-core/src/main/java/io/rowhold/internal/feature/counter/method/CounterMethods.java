package io.rowhold.internal.feature.counter.method;

import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.CounterProcedures;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.tree.CounterStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** The method of each counter on one connection. One may hold a cache, so it is made only once. */
public final class CounterMethods {
  private static final int MOST_METHODS = 2_000;

  private final Connection connection;
  private final Holdings holdings;
  private final CounterProcedures procedures;
  private final Map<CounterDefinition, CounterMethod> made = new HashMap<>();

  public CounterMethods(Connection connection, Holdings holdings, CounterProcedures procedures) {
    this.connection = connection;
    this.holdings = holdings;
    this.procedures = procedures;
  }

  public Holdings holdings() {
    return holdings;
  }

  public CounterProcedures procedures() {
    return procedures;
  }

  /** Drops the methods, and with them the numbers in their caches. */
  public void forget() {
    made.clear();
  }

  public CounterMethod of(CounterDefinition counter) throws SQLException {
    CounterMethod method = made.get(counter);
    if (method == null) {
      if (made.size() >= MOST_METHODS) {
        made.clear();
      }
      method = make(counter);
      made.put(counter, method);
    }
    return method;
  }

  private CounterMethod make(CounterDefinition counter) throws SQLException {
    CounterStatement.Method method = counter.method();
    if (method instanceof CounterStatement.UsingRow) {
      return new RowMethod(counter, connection, holdings);
    } else if (method instanceof CounterStatement.UsingColumn using) {
      return new ColumnMethod(counter, using.column(), connection, holdings);
    } else if (method instanceof CounterStatement.UsingMax) {
      return new MaxMethod(counter, connection, holdings);
    } else if (method instanceof CounterStatement.UsingSequence using) {
      return new SequenceMethod(counter, using, connection, holdings);
    } else if (method instanceof CounterStatement.UsingAutonomous using) {
      return new AutonomousMethod(counter, using, connection, holdings);
    }
    return new ProcedureMethod(
        counter, ((CounterStatement.UsingProcedure) method).procedure(), procedures, holdings);
  }
}
