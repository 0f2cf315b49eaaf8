package io.rowhold.internal.h2;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.h2.catalog.EmbeddedCatalog;
import io.rowhold.internal.h2.dialect.H2Dialect;
import io.rowhold.internal.h2.dialect.H2Values;
import io.rowhold.internal.h2.store.GuardedTable;
import io.rowhold.internal.h2.store.TableKey;
import io.rowhold.internal.h2.transaction.Attempt;
import io.rowhold.internal.h2.transaction.DataAttempt;
import io.rowhold.internal.h2.transaction.EngineSession;
import io.rowhold.internal.h2.transaction.StatementRunner;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.render.Sql;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The locks that a statement asks for by name. */
final class EmbeddedLocks implements Locks {
  private final EngineSession session;
  private final StatementRunner runner;
  private final EmbeddedCatalog catalog;

  EmbeddedLocks(EngineSession session, StatementRunner runner, EmbeddedCatalog catalog) {
    this.session = session;
    this.runner = runner;
    this.catalog = catalog;
  }

  @Override
  public void limitWaits(@Nullable Duration limit) {
    session.limitWaits(limit);
  }

  @Override
  public void lockTable(Table table, TableLock mode, boolean nowait) throws SQLException {
    session.run(
        () -> {
          lock(table.name(), mode, nowait);
          if (table.view() != null) {
            // As on PostgreSQL, the lock on a view is also taken on all that it reads.
            for (QualifiedName read : table.view().reads()) {
              lockTable(catalog.find(read).orElseThrow(() -> gone(read)), mode, nowait);
            }
          }
        });
  }

  @Override
  public void acquireRequested() {
    // Each lock is taken when it is asked for.
  }

  @Override
  public boolean lockRow(
      Table table,
      List<Name> columns,
      List<Expression> key,
      @Nullable Object[] values,
      boolean exclusive,
      boolean nowait)
      throws SQLException {
    Sql sql =
        selectByKey(table, columns, key)
            .text(exclusive ? " FOR UPDATE" + (nowait ? " NOWAIT" : "") : "")
            .toSql();
    return session.call(
        () -> {
          TableLock intent = exclusive ? TableLock.INTENT_WRITE : TableLock.INTENT_READ;
          org.h2.table.Table stored = lock(table.name(), intent, nowait);
          return runner.write(
              sql.text(),
              (statement, attempt) -> {
                H2Values.INSTANCE.bindAll(statement, 1, sql.parameters(), values);
                boolean any = false;
                try (ResultSet found = statement.executeQuery()) {
                  while (found.next()) {
                    any = true;
                    if (!exclusive && stored instanceof GuardedTable guarded) {
                      attempt.share(
                          guarded,
                          found.getLong(1),
                          nowait ? DataAttempt.NOWAIT : DataAttempt.WAIT);
                    }
                  }
                }
                return any;
              });
        });
  }

  @Override
  public boolean hasRow(OfRow row, @Nullable Object[] values) throws SQLException {
    Sql sql = selectByKey(row.table(), row.columns(), row.key()).toSql();
    return session.call(
        () -> {
          lock(row.table().name(), TableLock.ACCESS, row.nowait());
          return runner.read(
              sql.text(),
              (statement, attempt) -> {
                H2Values.INSTANCE.bindAll(statement, 1, sql.parameters(), values);
                try (ResultSet found = statement.executeQuery()) {
                  return found.next();
                }
              });
        });
  }

  private static SqlWriter selectByKey(Table table, List<Name> columns, List<Expression> key) {
    SqlWriter out = H2Dialect.writer().text("SELECT _ROWID_ FROM ").name(table.name());
    for (int i = 0; i < columns.size(); i++) {
      out.text(i == 0 ? " WHERE " : " AND ")
          .name(columns.get(i))
          .text(" = ")
          .expression(key.get(i));
    }
    return out;
  }

  private org.h2.table.Table lock(QualifiedName name, TableLock mode, boolean nowait)
      throws SQLException {
    org.h2.table.Table table = catalog.table(name).orElse(null);
    if (table != null && Attempt.isPrivate(table)) {
      return table;
    }
    session.lock(TableKey.of(name), mode, nowait);
    return table != null && table.isValid()
        ? table
        : catalog.table(name).orElseThrow(() -> gone(name));
  }

  private static SQLException gone(QualifiedName name) {
    return Condition.NO_SUCH_OBJECT.error("The table or view " + name + " has been dropped.");
  }
}
