package io.rowhold.internal.feature.cursor;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowVersions;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.data.DataStatements;
import io.rowhold.internal.feature.data.EngineStatements;
import io.rowhold.internal.feature.data.Forwarding;
import io.rowhold.internal.feature.queue.Queues;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.lock.StatementLocks;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CursorRules;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DynamicStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.LockRequest;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.FromTables;
import io.rowhold.internal.statement.bind.RowSource;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens cursors on one connection. */
public final class CursorOpener {
  /** The name of the cursor that runs a plain SELECT ... FOR UPDATE. */
  private static final Name PLAIN_QUERY = Name.unquoted("FOR UPDATE");

  private final Cursors cursors;
  private final Connection connection;
  private final DataStatements data;
  private final EngineStatements engine;
  private final Queues queues;

  public CursorOpener(
      Cursors cursors, DataStatements data, EngineStatements engine, Queues queues) {
    this.queues = queues;
    this.cursors = cursors;
    this.connection = cursors.connection();
    this.data = data;
    this.engine = engine;
  }

  public Connection connection() {
    return connection;
  }

  /** Opens a cursor with the values that its declaration's variables have now. */
  public OpenCursor open(Declaration declaration, CursorRules rules) throws SQLException {
    return open(declaration, false, declaration.variables(), rules);
  }

  /** Runs SELECT ... FOR UPDATE as a plain query, which locks the rows that it returns. */
  public Outcome selectForUpdate(DataStatement.Select select, Variables variables)
      throws SQLException {
    StatementLocks.refuseChecksum(select.locks());
    connection.requireWritable("lock rows FOR UPDATE");
    if (engineClaims(select)) {
      return data.execute(select, variables, null);
    }
    Declaration declaration =
        new Declaration(
            new CursorStatement.Declare(PLAIN_QUERY, false, false, select), variables, true, false);
    if (select.skipsLocked()) {
      declaration.lockAtOpen();
    }
    return connection
        .freshness()
        .rerunnable(
            () -> {
              OpenCursor cursor;
              try {
                cursor = openUpdatable(declaration, select, false, variables, CursorRules.EXTENDED);
              } catch (BrokenRule e) {
                return data.execute(lockingAll(select), variables, null);
              }
              Spool rows = new Spool();
              try {
                rows.start(cursor.columns());
                while (cursor.next(rows) != null) {
                  connection.caller().cancellation().check();
                }
                return select.into().isEmpty()
                    ? rows.toOutcome()
                    : DataStatements.storeInto(select.into(), rows, variables);
              } catch (SQLException | RuntimeException e) {
                rows.close();
                throw e;
              } finally {
                cursor.discard("it was closed");
              }
            });
  }

  /** What {@link #selectForUpdate} would do. Call it inside a statement. */
  public CursorPreview preview(DataStatement.Select select, Variables variables)
      throws SQLException {
    StatementLocks.refuseChecksum(select.locks());
    try {
      return engineClaims(select)
          ? new CursorPreview.Plain(select, null)
          : preview(select, variables, CursorRules.EXTENDED, true);
    } catch (BrokenRule e) {
      return new CursorPreview.Plain(lockingAll(select), null);
    }
  }

  /** What an OPEN would do. Call it inside a statement. */
  public CursorPreview preview(
      CursorStatement.Declare declare, Variables variables, CursorRules rules) throws SQLException {
    DataStatement.Select select = (DataStatement.Select) declare.query();
    checkChecksums(select);
    try {
      return new Declaration(declare, variables, false, false).isPositioned()
          ? preview(select, variables, select.skipsLocked() ? CursorRules.EXTENDED : rules, false)
          : new CursorPreview.Plain(select, null);
    } catch (BrokenRule rule) {
      return new CursorPreview.Plain(select, rule.explanation());
    }
  }

  private CursorPreview preview(
      DataStatement.Select select, Variables variables, CursorRules rules, boolean locksAtOpen)
      throws SQLException, BrokenRule {
    CursorQuery query = CursorQuery.bind(select, rules, new Binding(cursors.inputs(), variables));
    CursorTable table =
        new CursorTable(
            connection,
            query,
            select.locks(),
            cursors.inputs().valuesAtHand(query.usage(), variables));
    try {
      boolean claims = query.skipsLocked() && (query.countsRows() || locksAtOpen);
      return new CursorPreview.Updatable(
          table.definition(),
          table.locks(),
          query.usage(),
          new Listing(cursors, table).firstQuery(claims),
          table.locking() == CursorTable.Locking.AT_FETCH);
    } finally {
      table.close();
    }
  }

  private boolean engineClaims(DataStatement.Select select) {
    return select.skipsLocked()
        && select.into().isEmpty()
        && connection.engine().statements().locksOnlyReturnedRows();
  }

  /**
   * For a query whose rows are not those of one table: all that it reads is locked. With NOWAIT or
   * SKIP LOCKED, and for a foreign table, the engine locks its rows instead.
   */
  private DataStatement.Select lockingAll(DataStatement.Select select) throws SQLException {
    if (select.forUpdate() != null
        && (!select.forUpdate().waits()
            || FromTables.isOneForeignTable(select.query(), cursors.inputs()))) {
      return select;
    }
    LockRequest all =
        new LockRequest(LockRequest.Scope.ROW, null, LockRequest.Severity.WRITE, false);
    return new DataStatement.Select(
        Stream.concat(select.locks().stream(), Stream.of(all)).toList(),
        select.query(),
        select.into(),
        null);
  }

  OpenCursor open(Declaration declaration, boolean keep, Variables variables, CursorRules rules)
      throws SQLException {
    if (declaration.isOpenOn(connection)) {
      throw Condition.CURSOR_ALREADY_OPEN.error(
          "The cursor " + declaration.name() + " is open already. CLOSE it first.");
    }
    cursors.requireRoom();
    boolean kept = keep || declaration.statement().hold() || declaration.outlastsTransactions();
    OpenCursor cursor;
    Forwarding server = data.forwarding();
    if (server != null) {
      cursor = openOnServer(declaration, kept, server, variables, rules);
    } else if (declaration.statement().query() instanceof DataStatement.Select select
        && Queues.consumes(select)) {
      if (declaration.isPositioned()) {
        throw Condition.CONSUME_MISUSED.error(
            "The cursor "
                + declaration.name()
                + " is meant for writes, so its query can't be SELECT AND CONSUME. Declare it without FOR UPDATE.");
      }
      cursor =
          new ReadOnlyCursor(declaration, cursors, kept, queues.query(select, variables), null);
    } else if (declaration.statement().query() instanceof DataStatement.Select select) {
      // Outside BT nothing can be written through it, and its locks would end with its OPEN.
      boolean positioned = declaration.isPositioned() && !OpenCursor.opensDetached(connection);
      cursor =
          positioned
              ? openPositioned(declaration, select, kept, variables, rules)
              : new ReadOnlyCursor(
                  declaration,
                  cursors,
                  kept,
                  data.query(select, variables, declaration.mostRows()),
                  null);
    } else if (declaration.statement().query() instanceof DataStatement.Write write) {
      cursor =
          readOnlyInstead(
              declaration,
              kept,
              data.returnedRows(write, variables),
              declaration.isPositioned() ? BrokenRule.of("RETURNING") : null);
    } else if (declaration.statement().query() instanceof DynamicStatement.Execute prepared) {
      throw Condition.NOT_PREPARED.error(
          "The cursor "
              + declaration.name()
              + " reads "
              + prepared.name()
              + ". OPEN it in the block that prepares that.");
    } else {
      Spool rows = new Spool(declaration.mostRows());
      engine.passThrough((NativeStatement) declaration.statement().query(), variables, rows);
      cursor =
          readOnlyInstead(
              declaration,
              kept,
              rows,
              declaration.isPositioned()
                  ? BrokenRule.of("syntax that is outside Rowhold's grammar")
                  : null);
    }
    cursors.add(cursor);
    return cursor;
  }

  private OpenCursor openOnServer(
      Declaration declaration,
      boolean kept,
      Forwarding server,
      Variables variables,
      CursorRules rules)
      throws SQLException {
    Statement query = declaration.statement().query();
    return query instanceof DataStatement.Select
            && declaration.isPositioned()
            && !OpenCursor.opensDetached(connection)
        ? new RemoteCursor(declaration, cursors, kept, server, variables, rules)
        : new ReadOnlyCursor(declaration, cursors, kept, server.rows(query, variables), null);
  }

  private OpenCursor openPositioned(
      Declaration declaration,
      DataStatement.Select select,
      boolean kept,
      Variables variables,
      CursorRules sessionRules)
      throws SQLException {
    // STRICT keeps to what Teradata allows, and Teradata has no SKIP LOCKED.
    CursorRules rules = select.skipsLocked() ? CursorRules.EXTENDED : sessionRules;
    return connection
        .freshness()
        .rerunnable(
            () -> {
              checkChecksums(select);
              try {
                BrokenRule.when(
                    declaration.isAmongSeveralStatements(), "several statements in one request");
                BrokenRule.whenStrict(declaration.isDynamic(), rules, "dynamic text");
                return openUpdatable(declaration, select, kept, variables, rules);
              } catch (BrokenRule rule) {
                if (declaration.servesDriver()) {
                  throw Condition.CURSOR_READ_ONLY.error(rule.explanation());
                }
                Spool rows =
                    data.query(
                        declaration.locksAtOpen() ? lockingAll(select) : select,
                        variables,
                        declaration.mostRows());
                return readOnlyInstead(declaration, kept, rows, rule);
              }
            });
  }

  private OpenCursor readOnlyInstead(
      Declaration declaration, boolean kept, Spool rows, @Nullable BrokenRule rule) {
    if (rule != null) {
      connection
          .caller()
          .warn(
              Condition.CURSOR_READ_ONLY,
              "The cursor " + declaration.name() + " opens read-only. " + rule.explanation());
    }
    return new ReadOnlyCursor(
        declaration, cursors, kept, rows, rule == null ? null : rule.explanation());
  }

  private OpenCursor openUpdatable(
      Declaration declaration,
      DataStatement.Select select,
      boolean kept,
      Variables variables,
      CursorRules rules)
      throws SQLException, BrokenRule {
    CursorTable table = lockAndBind(select, variables, rules);
    if (kept && !table.isKeyed()) {
      throw Condition.NOT_SUPPORTED.error(
          "An updatable kept cursor needs a primary key to find its rows after a commit, and "
              + table.definition().name()
              + " has none. Add one, or open "
              + declaration.name()
              + " without KEEP CURSOR and WITH HOLD.");
    }
    boolean locksOnly = declaration.locksAtOpen() || declaration.name().equals(PLAIN_QUERY);
    BrokenRule.when(locksOnly && table.deletesOnly(), "a table whose rows the role may not lock");
    if (!locksOnly && connection.commitPolicy().commitsEachWrite(connection.transaction())) {
      table.expectCommits();
    }
    CursorQuery query = table.query();
    BrokenRule.when(
        !locksOnly
            && !query.skipsLocked()
            && table.definition().sharding() != null
            && table.versions() == null
            && !table.keepsWritersOut(),
        "a partitioned table of a cluster, whose rows can be told apart only under RR's locks");
    // A query that only locks the row with a key means whichever row has it.
    RowVersions versions = locksOnly && query.key() != null ? null : table.versions();
    RowList list =
        new RowList(
            table.rows(), versions == null ? null : versions.hold(), connection.transaction());
    try {
      boolean claims = query.skipsLocked() && (query.countsRows() || declaration.locksAtOpen());
      if (claims) {
        new Listing(cursors, table).claim(list.sink());
      } else {
        new Listing(cursors, table).list(list.sink());
      }
      if (query.usage().callsUnknownFunction()) {
        connection.announce(Change.UNKNOWN);
      }
      UpdatableCursor cursor =
          new UpdatableCursor(declaration, cursors, kept, table, list, describe(table), claims);
      if (declaration.locksAtOpen() && !claims) {
        cursor.lockAll();
      }
      return cursor;
    } catch (SQLException | BrokenRule | RuntimeException e) {
      list.close();
      try {
        table.close();
      } catch (SQLException also) {
        e.addSuppressed(also);
      }
      throw e;
    }
  }

  /** Binds, locks what binding found, and binds again if another process's DDL came between. */
  private CursorTable lockAndBind(
      DataStatement.Select select, Variables variables, CursorRules rules)
      throws SQLException, BrokenRule {
    while (true) {
      connection.caller().cancellation().check();

      CursorQuery query = CursorQuery.bind(select, rules, new Binding(cursors.inputs(), variables));
      CursorTable table =
          new CursorTable(
              connection, query, select.locks(), cursors.inputs().values(query.usage(), variables));
      if (table.secure()
          && table.definition().equals(query.table())
          && connection.tables().confirmed(query.object().name()).equals(query.object())) {
        return table;
      }

      connection.tables().forget();
    }
  }

  private List<ResultColumn> describe(CursorTable table) throws SQLException {
    CursorQuery query = table.query();
    List<ResultColumn> columns = new ArrayList<>();
    for (Expression value : query.selected()) {
      Optional.ofNullable(RowSource.columnOf(value))
          .flatMap(query.table()::column)
          .ifPresent(column -> columns.add(new ResultColumn("", column.type(), !column.notNull())));
    }
    if (columns.size() < query.outputs().size()) {
      try (Spool empty = new Spool()) {
        connection.engine().statements().prepare(query.description()).query(table.values(), empty);
        columns.clear();
        columns.addAll(empty.columns());
      }
    }
    return query.labelled(columns);
  }

  /** CHECKSUM compares the rows of one table, which must be the one in FROM. */
  private void checkChecksums(DataStatement.Select select) throws SQLException {
    for (LockRequest lock : select.locks()) {
      if (lock.severity() != LockRequest.Severity.CHECKSUM) {
        continue;
      }
      Table from =
          select.query().body() instanceof Query.Select body
                  && body.from().size() == 1
                  && body.from().get(0) instanceof Source.Named named
              ? connection.tables().get(named.name())
              : null;
      boolean ofFrom =
          from != null
              && (lock.scope() == LockRequest.Scope.ROW
                  || (lock.scope() == LockRequest.Scope.TABLE
                      && connection
                          .tables()
                          .get(requireNonNull(lock.object()))
                          .name()
                          .equals(from.name())));
      if (!ofFrom || requireNonNull(from).kind() != Table.Kind.TABLE) {
        throw Condition.CHECKSUM_MISUSED.error(
            "A CHECKSUM lock must be on a table, not a view, and on the only one in the cursor's"
                + " FROM. Lock that table, or use another severity.");
      }
    }
  }
}
