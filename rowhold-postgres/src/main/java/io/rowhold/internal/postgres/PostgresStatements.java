package io.rowhold.internal.postgres;

import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.postgres.citus.ClusterForms;
import io.rowhold.internal.postgres.citus.RemadeTables;
import io.rowhold.internal.postgres.citus.ShardedLocks;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Copy;
import io.rowhold.internal.postgres.pipeline.Errors;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.pipeline.Relay;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.render.Sql;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Traits;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Queries, searched writes, DDL and native statements. */
final class PostgresStatements implements Statements {
  private static final String NOT_IN_A_TRANSACTION = "25001";

  private final Pipeline pipeline;
  private final Transactions transactions;
  private final PostgresCatalog catalog;
  private final PostgresSessionState sessionState;

  PostgresStatements(
      Pipeline pipeline,
      Transactions transactions,
      PostgresCatalog catalog,
      PostgresSessionState sessionState) {
    this.sessionState = sessionState;
    this.pipeline = pipeline;
    this.transactions = transactions;
    this.catalog = catalog;
  }

  @Override
  public Prepared prepare(DataStatement statement) throws SQLException {
    return new Rendered(ClusterForms.of(pipeline, statement, DataStatement.class));
  }

  @Override
  public boolean resolvesConflictsByKey() {
    return true;
  }

  @Override
  public boolean checksKeysAtEnd() {
    return false;
  }

  @Override
  public boolean locksOnlyReturnedRows() {
    return ShardedLocks.lockAllRowsOfQuery(pipeline);
  }

  @Override
  public void define(Definition definition, @Nullable Object[] values) throws SQLException {
    StoredNames.requireFit(definition);
    Name schema = definition.object().schema();
    if (schema != null && makesObjectInSchema(definition)) {
      requireSchema(schema);
    }
    boolean mayExist = definition instanceof Definition.CreateTable create && create.ifNotExists();
    boolean isNew = !mayExist || catalog.find(definition.object()).isEmpty();
    Sql sql = PostgresDialect.writer().statement(definition).toSql();
    RemadeTables.keepingComments(
        pipeline,
        sql.text(),
        () -> pipeline.execute(Call.of(sql, values).about(definition.object())));
    Optional<String> identity = isNew ? replicaIdentity(definition) : Optional.empty();
    if (identity.isPresent()) {
      pipeline.execute(Call.of(identity.get()).about(definition.object()));
    }
    pipeline.ledger().noteDefinition();
  }

  @Override
  public NativeResult passThrough(
      NativeStatement statement, @Nullable Object[] values, RowSink sink) throws SQLException {
    Call call = Call.of(PostgresDialect.writer().statement(statement).toSql(), values);
    sessionState.notice(call.sql().text());
    boolean alone = pipeline.link().isIdle() && !pipeline.ledger().hasRequestedLocks();
    Relay relay = pipeline.link().relay();
    if (relay != null) {
      relay.admit(call.sql().text());
    }
    try {
      long count =
          RemadeTables.keepingComments(
              pipeline, call.sql().text(), () -> pipeline.stream(call, sink));
      if (!statement.query()) {
        pipeline.ledger().noteNativeStatement();
      }
      return new NativeResult(count, false);
    } catch (SQLException e) {
      if (!NOT_IN_A_TRANSACTION.equals(e.getSQLState())) {
        throw Errors.isUnparsable(e) ? statement.syntaxError(e) : e;
      }
      if (!alone) {
        throw Condition.reworded(e, e.getMessage() + " Run it first, after COMMIT or ROLLBACK.");
      }
      // VACUUM, CREATE INDEX CONCURRENTLY and their kin.
      return new NativeResult(pipeline.streamOutsideTransaction(call, sink), true);
    }
  }

  /**
   * Makes it if it is missing. Another transaction may be making the same schema, which IF NOT
   * EXISTS doesn't cover.
   */
  void requireSchema(Name schema) throws SQLException {
    if (catalog.hasSchema(schema)) {
      return;
    }
    Transactions.Savepoint before = transactions.savepoint();
    try {
      pipeline.execute(Call.of("CREATE SCHEMA " + PostgresDialect.quote(schema)));
    } catch (SQLException e) {
      if (!Condition.OBJECT_EXISTS.is(e)) {
        throw e;
      }
      transactions.rollbackTo(before);
    }
    transactions.release(before);
  }

  /**
   * Under a publication, the server refuses to update or delete rows that it can't name to a
   * subscriber.
   */
  static Optional<String> replicaIdentity(Definition definition) {
    boolean keyless =
        definition instanceof Definition.CreateTable create
            && !create.traits().has(Traits.Trait.VOLATILE)
            && create.constraints().stream()
                .noneMatch(constraint -> constraint instanceof Definition.Key key && key.primary());
    return keyless
        ? Optional.of(
            "ALTER TABLE " + PostgresDialect.quote(definition.object()) + " REPLICA IDENTITY FULL")
        : Optional.empty();
  }

  private static boolean makesObjectInSchema(Definition definition) {
    return definition instanceof Definition.CreateTable
        || definition instanceof Definition.CreateView
        || definition instanceof Definition.CreateSequence;
  }

  private final class Rendered implements Prepared {
    private final Sql sql;
    private final @Nullable QualifiedName subject;

    private final DataStatement statement;
    private final LoneStatement lone;

    Rendered(DataStatement statement) {
      this.sql = PostgresDialect.writer().statement(statement).toSql();
      this.subject = Call.subjectOf(statement);
      this.statement = statement;
      this.lone = new LoneStatement(pipeline, statement, sql);
      if (statement instanceof DataStatement.Select && subject == null) {
        sessionState.notice(sql.text()); // It may call set_config.
      }
    }

    @Override
    public Sql sql() {
      return sql;
    }

    @Override
    public List<String> plan(@Nullable Object[] values) throws SQLException {
      Call call = Call.of(new Sql("EXPLAIN " + sql.text(), sql.parameters()), values);
      return pipeline.list(
          call.about(subject).with(Call.Trait.PLANNED_AFRESH), row -> row.getString(1));
    }

    @Override
    public Optional<BulkInsert> inBulk(Table table) {
      return Copy.insteadOf(statement, table, pipeline);
    }

    @Override
    public void query(@Nullable Object[] values, RowSink sink) throws SQLException {
      Call call = Call.of(sql, values).about(subject);
      boolean locks =
          statement instanceof DataStatement.Select select && select.forUpdate() != null;
      pipeline.stream(locks ? call.with(Call.Trait.LOCKS_ROWS) : call, sink);
    }

    @Override
    public long write(@Nullable Object[] values) throws SQLException {
      return written(pipeline.execute(Call.of(sql, values).about(subject)));
    }

    @Override
    public void queryAlone(@Nullable Object[] values, RowSink sink) throws SQLException {
      lone.run(values, call -> pipeline.stream(call, sink));
    }

    @Override
    public long writeAlone(@Nullable Object[] values) throws SQLException {
      return written(lone.run(values, pipeline::execute));
    }

    @Override
    public long writeReturning(@Nullable Object[] values, List<Name> columns, RowSink sink)
        throws SQLException {
      Sql returning =
          columns.isEmpty()
              ? sql
              : PostgresDialect.writer()
                  .statement(((DataStatement.Write) statement).alsoReturning(columns))
                  .toSql();
      return written(pipeline.stream(Call.of(returning, values).about(subject), sink));
    }

    @Override
    public long[] writeAll(List<@Nullable Object[]> values) throws SQLException {
      long[] counts = pipeline.executeAll(Call.of(sql, new Object[0]).about(subject), values);
      for (int i = 0; i < counts.length; i++) {
        // With reWriteBatchedInserts the driver merges inserts of one row each, and has no counts.
        counts[i] = written(counts[i] == Statement.SUCCESS_NO_INFO ? 1 : counts[i]);
      }
      return counts;
    }

    private long written(long count) {
      if (count > 0) {
        pipeline.ledger().noteChange();
      }
      return count;
    }
  }
}
