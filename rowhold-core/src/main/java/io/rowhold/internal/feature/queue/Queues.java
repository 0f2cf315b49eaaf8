package io.rowhold.internal.feature.queue;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.data.DataStatements;
import io.rowhold.internal.feature.definition.DefinitionStatements;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.LockRequest;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.Outcome;
import java.sql.SQLException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the statements on queue tables for one connection. */
public final class Queues {
  private static final int MOST_STATEMENTS = 256;

  /** Ends a look that finds nothing, which frees its lock on the table. */
  private static final class Empty extends SQLException {
    private static final long serialVersionUID = 1;
  }

  private interface Use<T> {
    T of(Consumption consumption, @Nullable Object[] row) throws SQLException;
  }

  private final Connection connection;
  private final DataStatements data;
  private final DefinitionStatements definitions;
  private final IdentityHashMap<DataStatement, Consumption> bound = new IdentityHashMap<>();

  public Queues(Connection connection, DataStatements data, DefinitionStatements definitions) {
    this.connection = connection;
    this.data = data;
    this.definitions = definitions;
    connection.observe(new Announcer(connection.environment()));
  }

  public static boolean consumes(DataStatement statement) {
    return statement.locks().contains(LockRequest.CONSUME);
  }

  public Outcome create(Definition.CreateTable create, Variables variables) throws SQLException {
    return QueueTables.create(create, variables, connection, definitions);
  }

  /** Runs SELECT AND CONSUME, by itself or under an INSERT. */
  public Outcome consume(
      DataStatement statement, Variables variables, @Nullable List<Name> generatedKeys)
      throws SQLException {
    if (statement instanceof DataStatement.Select select && select.into().isEmpty()) {
      return query(select, variables).toOutcome();
    }
    return withRow(
        statement,
        (consumption, row) ->
            statement instanceof DataStatement.Select select && !consumption.picked().isEmpty()
                ? DataStatements.storeInto(select.into(), picked(consumption, row), variables)
                : data.execute(
                    consumption.onRow(), consumption.variables(row, variables), generatedKeys));
  }

  /**
   * What {@link #consume} would do.
   *
   * @param onRow what then runs on the row, with its variables; null if nothing need
   */
  public record Preview(
      Table queue, String sql, @Nullable DataStatement onRow, Variables variables) {}

  /** Takes no row. Call it inside a statement. */
  public Preview preview(DataStatement statement, Variables variables) throws SQLException {
    Consumption consumption = bind(statement);
    Table queue = consumption.queue();
    return new Preview(
        queue,
        connection.engine().queues().headSql(queue, consumption.wanted()),
        consumption.picked().isEmpty() ? consumption.onRow() : null,
        consumption.variables(new Object[queue.columns().size()], variables));
  }

  /** As the query of a cursor. The caller closes the result. */
  public Spool query(DataStatement.Select select, Variables variables) throws SQLException {
    return withRow(
        select,
        (consumption, row) ->
            consumption.picked().isEmpty()
                ? data.query(
                    (DataStatement.Select) consumption.onRow(),
                    consumption.variables(row, variables))
                : picked(consumption, row));
  }

  private <T> T withRow(DataStatement statement, Use<T> use) throws SQLException {
    Optional<T> result = look(statement, use);
    if (result.isPresent()) {
      return result.get();
    }
    try (RowWait wait = new RowWait(connection, requireNonNull(bound.get(statement)).queue())) {
      for (result = look(statement, use); result.isEmpty(); result = look(statement, use)) {
        wait.await();
      }
      return result.get();
    }
  }

  private <T> Optional<T> look(DataStatement statement, Use<T> use) throws SQLException {
    try {
      return Optional.of(
          connection
              .freshness()
              .rerunnable(
                  () -> {
                    Consumption consumption = bind(statement);
                    Change removal =
                        new Change(Change.Kind.INDIRECT, consumption.queue(), List.of());
                    return use.of(
                        consumption,
                        connection.change(
                            removal, () -> consumption.head().take().orElseThrow(Empty::new)));
                  }));
    } catch (Empty e) {
      return Optional.empty();
    }
  }

  private Consumption bind(DataStatement statement) throws SQLException {
    Consumption known = bound.get(statement);
    if (known != null && known.queue().equals(connection.tables().get(known.written()))) {
      return known;
    }
    Consumption fresh = Consumption.bind(statement, connection);
    if (bound.size() == MOST_STATEMENTS) {
      bound.clear();
    }
    bound.put(statement, fresh);
    return fresh;
  }

  private static Spool picked(Consumption consumption, @Nullable Object[] row) throws SQLException {
    Spool result = new Spool();
    result.start(consumption.picked());
    result.accept(row);
    return result;
  }
}
