package io.rowhold.internal.postgres;

import io.rowhold.internal.engine.Administration;
import io.rowhold.internal.engine.Catalog;
import io.rowhold.internal.engine.CounterSupport;
import io.rowhold.internal.engine.DirectAccess;
import io.rowhold.internal.engine.EngineConnection;
import io.rowhold.internal.engine.Fence;
import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.OwnSchema;
import io.rowhold.internal.engine.QueueSupport;
import io.rowhold.internal.engine.SessionState;
import io.rowhold.internal.engine.Shards;
import io.rowhold.internal.engine.Sources;
import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.engine.TriggerSupport;
import io.rowhold.internal.engine.Waits;
import io.rowhold.internal.postgres.citus.Citus;
import io.rowhold.internal.postgres.citus.HashRanges;
import io.rowhold.internal.postgres.citus.ShardedRows;
import io.rowhold.internal.postgres.citus.WholeTables;
import io.rowhold.internal.postgres.counter.PostgresCounters;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Errors;
import io.rowhold.internal.postgres.pipeline.Link;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.pipeline.PostgresDirectAccess;
import io.rowhold.internal.postgres.pipeline.PostgresTransactions;
import io.rowhold.internal.postgres.routine.PostgresRoutines;
import io.rowhold.internal.postgres.rows.KeyedRows;
import io.rowhold.internal.postgres.rows.KeylessRows;
import io.rowhold.internal.postgres.rows.VersionedRows;
import io.rowhold.internal.postgres.trigger.PostgresTriggers;
import io.rowhold.internal.postgres.waits.ForeignServers;
import io.rowhold.internal.postgres.waits.PostgresWaits;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CodeKind;
import io.rowhold.internal.sql.tree.Name;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Stream;
import org.postgresql.core.BaseConnection;

/** One connection, and the parts that share it. */
final class PostgresConnection implements EngineConnection {
  private final Link link;
  private final Pipeline pipeline;
  private final Transactions transactions;
  private final PostgresCatalog catalog;
  private final PostgresStatements statements;
  private final Locks locks;
  private final Waits waits;
  private final PostgresAdministration administration;
  private final OwnSchema ownSchema;
  private final CounterSupport counters;
  private final QueueSupport queues;
  private final PostgresSessionState sessionState;
  private int usualIsolation;

  private PostgresConnection(BaseConnection driver, Connector connector) {
    link = new Link(driver, connector.address(), () -> connector.side().open());
    pipeline = new Pipeline(link);
    transactions = new PostgresTransactions(pipeline);
    catalog = new PostgresCatalog(pipeline);
    ownSchema = new PostgresOwnSchema(pipeline, new RowholdSchema(connector));
    sessionState = new PostgresSessionState(pipeline, ownSchema);
    statements = new PostgresStatements(pipeline, transactions, catalog, sessionState);
    locks = new PostgresLocks(pipeline);
    waits = new PostgresWaits(pipeline, transactions);

    counters = new PostgresCounters(pipeline);
    queues = new PostgresQueues(pipeline, transactions, ownSchema);
    administration =
        new PostgresAdministration(pipeline, transactions, new RowholdSchema(connector));
  }

  static EngineConnection open(Connector connector) throws SQLException {
    BaseConnection driver = connector.open();
    PostgresConnection connection = new PostgresConnection(driver, connector);
    try {
      if (connection.link.greet(ForeignServers.TAGGING, Citus.IS_INSTALLED)) {
        Citus.noteOn(connection.pipeline);
      }
      connection.configure(driver);
      connection.locks.limitWaits(Administration.WAIT_LIMIT);
      connection.administration.checkFormat();
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw Condition.CANNOT_CONNECT.is(e)
          ? e
          : Condition.CANNOT_CONNECT.error(
              "Can't connect to " + connector.address() + ". " + Errors.words(e), e);
    }
  }

  private void configure(BaseConnection driver) throws SQLException {
    usualIsolation = driver.getTransactionIsolation();
    if (usualIsolation != Connection.TRANSACTION_READ_COMMITTED) {
      driver.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    }
    driver.setAutoCommit(false);
  }

  @Override
  public Transactions transactions() {
    return transactions;
  }

  @Override
  public Statements statements() {
    return statements;
  }

  @Override
  public Catalog catalog() {
    return catalog;
  }

  @Override
  public Locks locks() {
    return locks;
  }

  @Override
  public Waits waits() {
    return waits;
  }

  @Override
  public TableRows rows(Table table, Name alias) throws SQLException {
    if (table.sharding() != null) {
      return new ShardedRows(
          pipeline,
          new WholeTables(pipeline, transactions),
          table,
          alias,
          new KeyedRows(pipeline, table, alias));
    }
    return table.primaryKey().isEmpty()
        ? KeylessRows.open(pipeline, table, alias)
        : new KeyedRows(pipeline, table, alias);
  }

  @Override
  public TableRows lastingRows(Table table, Name alias) throws SQLException {
    return table.primaryKey().isEmpty()
        ? new VersionedRows(pipeline, table, alias)
        : rows(table, alias);
  }

  @Override
  public Administration administration() {
    return administration;
  }

  @Override
  public void cancel() {
    link.cancel();
  }

  @Override
  public long roundTrips() {
    return pipeline.link().roundTrips();
  }

  @Override
  public void cut() {
    link.cut();
  }

  @Override
  public Connection driverConnection() {
    return link.driver();
  }

  @Override
  public void shareDriver() throws SQLException {
    pipeline.share();
  }

  @Override
  public void useSchema(String schema) throws SQLException {
    pipeline.announce(Call.of("SET search_path"));
    link.driver().setSchema(schema);
  }

  @Override
  public void close() {
    link.close();
  }

  @Override
  public OwnSchema ownSchema() {
    return ownSchema;
  }

  @Override
  public Sources sources(CodeKind kind) {
    return new PostgresSources(kind, pipeline, statements);
  }

  @Override
  public TriggerSupport triggers() {
    return new PostgresTriggers(pipeline, statements::requireSchema);
  }

  @Override
  public CounterSupport counters() {
    return counters;
  }

  @Override
  public QueueSupport queues() {
    return queues;
  }

  @Override
  public SessionState sessionState() {
    return sessionState;
  }

  @Override
  public Optional<DirectAccess> directAccess() {
    return Optional.of(new PostgresDirectAccess(pipeline, usualIsolation));
  }

  @Override
  public Fence confine(boolean readOnly) {
    return new PostgresFence(pipeline, readOnly);
  }

  @Override
  public <T> Optional<T> ability(Class<T> kind) {
    if (kind == Shards.class) {
      return HashRanges.of(pipeline).map(kind::cast);
    }
    return Stream.of(
            new PostgresRoutines(pipeline, transactions),
            new PostgresPremises(pipeline),
            new AdvisoryMarks(pipeline))
        .filter(kind::isInstance)
        .map(kind::cast)
        .findFirst();
  }
}
