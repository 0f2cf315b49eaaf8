package io.rowhold.internal.h2;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.h2.dialect.H2Dialect;
import io.rowhold.internal.h2.dialect.H2Values;
import io.rowhold.internal.h2.store.GuardedTable;
import io.rowhold.internal.h2.transaction.EngineSession;
import io.rowhold.internal.h2.transaction.StatementRunner;
import io.rowhold.internal.sql.render.Sql;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads rows by id. Those whose ids are consecutive integers take one statement. */
final class EmbeddedRowReader implements TableRows.RowReader {
  private final EngineSession session;
  private final StatementRunner runner;
  private final RowAddressing addressing;
  private final Sql sql;

  EmbeddedRowReader(
      EngineSession session,
      StatementRunner runner,
      RowAddressing addressing,
      List<Expression> columns)
      throws SQLException {
    this.session = session;
    this.runner = runner;
    this.addressing = addressing;
    SqlWriter out = H2Dialect.writer().text("SELECT ").expression(addressing.rowNumber());
    columns.forEach(column -> out.text(", ").expression(column));
    out.text(" FROM ").source(addressing.source());
    if (addressing.isOneInteger()) {
      out.text(" WHERE ").expression(addressing.identity().get(0)).text(" BETWEEN ? AND ?");
    } else {
      addressing.whereId(out);
    }
    this.sql = H2Dialect.finish(out);
  }

  @Override
  public List<@Nullable StoredRow> read(
      List<RowId> ids, @Nullable Object[] values, TableRows.RowLocking locking)
      throws SQLException {
    return session.call(
        () -> {
          GuardedTable table = addressing.requireSameTable();
          StatementRunner.Execution<List<@Nullable StoredRow>> execution =
              (statement, attempt) -> rows(statement, ids, values, addressing.isRowNumber(table));
          return switch (locking) {
            case NONE -> runner.read(sql.text(), execution);
            case WAIT -> runner.write(sql.text() + " FOR UPDATE", execution);
            case NOWAIT -> runner.write(sql.text() + " FOR UPDATE NOWAIT", execution);
            case SKIP_LOCKED -> runner.write(sql.text() + " FOR UPDATE SKIP LOCKED", execution);
          };
        });
  }

  private List<@Nullable StoredRow> rows(
      PreparedStatement statement, List<RowId> ids, @Nullable Object[] values, boolean inRuns)
      throws SQLException {
    int idMarker = H2Values.INSTANCE.bindAll(statement, 1, sql.parameters(), values);
    @Nullable StoredRow[] rows = new StoredRow[ids.size()];
    List<ResultColumn> columns = null;
    for (int start = 0, end; start < ids.size(); start = end) {
      session.checkCancelled();
      end = inRuns ? endOfRun(ids, start) : start + 1;
      addressing.bind(statement, idMarker, ids.get(start));
      if (addressing.isOneInteger()) {
        addressing.bind(statement, idMarker + 1, ids.get(end - 1));
      }
      try (ResultSet result = statement.executeQuery()) {
        columns = columns != null ? columns : H2Values.INSTANCE.columns(result);
        while (result.next()) {
          @Nullable Object[] row = H2Values.INSTANCE.readRow(result, columns);
          long rowNumber = (Long) requireNonNull(row[0]);
          int index = inRuns ? start + (int) (rowNumber - number(ids.get(start))) : start;
          rows[index] =
              new StoredRow(ids.get(index), row[0], Arrays.copyOfRange(row, 1, row.length));
        }
      }
    }
    return Arrays.asList(rows);
  }

  private static int endOfRun(List<RowId> ids, int start) {
    int end = start + 1;
    while (end < ids.size()
        && number(ids.get(end - 1)) != Long.MAX_VALUE
        && number(ids.get(end)) == number(ids.get(end - 1)) + 1) {
      end++;
    }
    return end;
  }

  private static long number(RowId id) {
    return ((Number) id.get(0)).longValue();
  }
}
