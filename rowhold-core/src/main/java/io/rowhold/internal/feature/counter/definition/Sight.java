package io.rowhold.internal.feature.counter.definition;

import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CounterStatement;
import java.sql.SQLException;
import java.util.stream.Stream;

/** Refuses work that goes by a counter's stored rows, where it might not see them all. */
public final class Sight {
  private Sight() {}

  /** For whatever sets a counter's value. */
  public static void requireAllRows(CounterDefinition counter, Connection connection)
      throws SQLException {
    DefinitionRules.refuseIf(
        !connection.engine().counters().rights().readsLatestRows(),
        counter,
        "must see the latest rows, and at this isolation level it can't. Use READ COMMITTED.");
    requireNoneHidden(counter, connection);
  }

  /** For a report, which an older moment serves as well. */
  public static void requireNoneHidden(CounterDefinition counter, Connection connection)
      throws SQLException {
    CounterStatement.TableColumn home =
        counter.method() instanceof CounterStatement.UsingColumn using ? using.column() : null;
    for (CounterStatement.TableColumn column :
        Stream.concat(Stream.ofNullable(counter.target()), Stream.ofNullable(home)).toList()) {
      if (connection.engine().counters().rights().hidesRows(column.table())) {
        throw Condition.ENGINE_ERROR.errorWithState(
            "42501",
            "The counter "
                + counter.name()
                + " must see every row of "
                + column.table()
                + ", and a row policy may hide some. Use a role that bypasses the policy.",
            null);
      }
    }
  }
}
