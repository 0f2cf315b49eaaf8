package io.rowhold.internal.postgres.rows;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.engine.TableRows.RowLocking;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.sql.render.Sql;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the statements on the rows of one table, whichever handle finds them. */
final class RowAccess {
  /** From here on planning costs next to nothing, and a plan made for a smaller table a lot. */
  private static final int LARGE_BLOCK = 256;

  private static final Object[] NO_VALUES = {};

  private final Pipeline pipeline;
  private final QualifiedName table;
  private final Name alias;
  private final RowSql sql;
  private final Columns columns;

  private record Variant(Selection.Form form, RowLocking locking) {}

  RowAccess(Pipeline pipeline, QualifiedName table, Name alias) {
    this.pipeline = pipeline;
    this.table = table;
    this.alias = alias;
    this.sql = new RowSql(table, alias);
    this.columns = new Columns(pipeline.values());
  }

  QualifiedName table() {
    return table;
  }

  RowSql sql() {
    return sql;
  }

  Columns columns() {
    return columns;
  }

  /**
   * A read of some expressions.
   *
   * @param reported the handle that each row's shortcut is made from, if any
   */
  TableRows.RowReader reader(Handle handle, @Nullable Handle reported, List<Expression> wanted) {
    List<Expression> selected = new ArrayList<>(wanted);
    if (reported != null) {
      selected.addAll(reported.values(alias));
    }
    Map<Variant, Sql> rendered = new HashMap<>();
    return (ids, values, locking) -> {
      if (ids.isEmpty()) {
        return new ArrayList<>();
      }
      Selection selection = Selection.of(handle, ids, columns);
      Sql read =
          rendered.computeIfAbsent(
              new Variant(selection.form(), locking),
              variant -> sql.read(handle, variant.form(), selected, locking));
      Call call = call(read, values, selection.values(), ids.size());
      return pipeline.run(
          locking == RowLocking.NONE ? call : call.with(Call.Trait.LOCKS_ROWS),
          statement -> rows(statement.getResultSet(), selection, ids, wanted.size()));
    };
  }

  TableRows.RowUpdater updater(Handle handle, List<Assignment> assignments) {
    Sql update = sql.update(handle, assignments);
    return (id, values) -> {
      List<RowId> after =
          pipeline.list(
              call(update, values, parts(id), 1),
              row -> new RowId(pipeline.values().readRow(row, pipeline.values().columns(row))));
      written(after.size());
      return after.stream().findFirst();
    };
  }

  boolean delete(Handle handle, RowId id) throws SQLException {
    return write(sql.delete(handle, Selection.Form.ONE), parts(id), 1) > 0;
  }

  boolean changedByThisTransaction(Handle handle, RowId id) throws SQLException {
    return pipeline.test(call(sql.changedByThisTransaction(handle), NO_VALUES, parts(id), 1));
  }

  /** Runs a write that is meant for so many rows, and returns how many it found. */
  long write(Sql write, List<Object> bound, int rowCount) throws SQLException {
    Call call = call(write, NO_VALUES, bound, rowCount);
    return written(pipeline.execute(rowCount > 1 ? call.with(Call.Trait.FOLLOWS_LOCKS) : call));
  }

  /** A row of the result has its label, then the wanted values, and then its shortcut. */
  private List<@Nullable StoredRow> rows(
      ResultSet result, Selection selection, List<RowId> ids, int wantedCount) throws SQLException {
    List<ResultColumn> described = pipeline.values().columns(result);
    Map<Object, @Nullable Object[]> byLabel = new HashMap<>(2 * ids.size());
    while (result.next()) {
      @Nullable Object[] row = pipeline.values().readRow(result, described);
      byLabel.put(Selection.label(requireNonNull(row[0])), row);
    }
    @Nullable StoredRow[] rows = new StoredRow[ids.size()];
    int end = 1 + wantedCount;
    for (int i = 0; i < rows.length; i++) {
      @Nullable Object[] row = byLabel.get(selection.label(ids.get(i), i));
      if (row != null) {
        RowId shortcut =
            row.length > end ? new RowId(Arrays.copyOfRange(row, end, row.length)) : null;
        rows[i] = new StoredRow(ids.get(i), shortcut, Arrays.copyOfRange(row, 1, end));
      }
    }
    return Arrays.asList(rows);
  }

  private long written(long count) {
    if (count > 0) {
      pipeline.ledger().noteChange();
    }
    return count;
  }

  private Call call(Sql statement, @Nullable Object[] values, List<Object> bound, int rowCount) {
    Call call = Call.of(statement, values, bound.toArray()).about(table);
    return rowCount < LARGE_BLOCK ? call : call.with(Call.Trait.PLANNED_AFRESH);
  }

  private static List<Object> parts(RowId id) {
    return IntStream.range(0, id.size()).mapToObj(id::get).toList();
  }
}
