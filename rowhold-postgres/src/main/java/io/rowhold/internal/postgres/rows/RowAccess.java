package io.rowhold.internal.postgres.rows;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.engine.TableRows.RowLocking;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.pipeline.ServerLimits;
import io.rowhold.internal.sql.render.Sql;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.DataType;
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
  private final boolean mayHoldFloats;

  private record Variant(Selection.Form form, RowLocking locking) {}

  RowAccess(Pipeline pipeline, Table definition, Name alias) {
    this.pipeline = pipeline;
    this.table = definition.name();
    this.mayHoldFloats =
        definition.columns().stream()
            .anyMatch(
                column ->
                    (column.type().isNumber() && !column.type().isExactNumber())
                        || (column.type().kind() == DataType.Kind.OTHER
                            && definition.primaryKey().contains(column.name())));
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
    List<Expression> shortcut = reported == null ? List.of() : reported.values(alias);
    shortcut.stream().filter(part -> !wanted.contains(part)).forEach(selected::add);
    int[] shortcutColumns =
        shortcut.stream().mapToInt(part -> 1 + selected.indexOf(part)).toArray();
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
      Call locked = locking == RowLocking.NONE ? call : call.with(Call.Trait.LOCKS_ROWS);
      Pipeline.Reading<List<@Nullable StoredRow>> reading =
          statement ->
              rows(statement.getResultSet(), selection, ids, wanted.size(), shortcutColumns);
      return exactly(
          () -> pipeline.limits().forRows(ids.size(), () -> pipeline.run(locked, reading)));
    };
  }

  TableRows.RowUpdater updater(Handle handle, List<Assignment> assignments) {
    Sql update = sql.update(handle, assignments);
    return (id, values) -> {
      List<RowId> after =
          exactly(
              () ->
                  pipeline.list(
                      call(update, values, parts(id), 1),
                      row ->
                          new RowId(
                              pipeline.values().readRow(row, pipeline.values().columns(row)))));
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
    return written(
        pipeline
            .limits()
            .forRows(
                rowCount,
                () -> pipeline.execute(rowCount > 1 ? call.with(Call.Trait.FOLLOWS_LOCKS) : call)));
  }

  /** The same for a block, and it need not wait for the count. */
  Pipeline.Counted start(Sql write, List<Object> bound, int rowCount) throws SQLException {
    if (pipeline.limits().limitsStatements()) {
      long count = write(write, bound, rowCount);
      return () -> count;
    }
    written(rowCount);
    return pipeline.start(call(write, NO_VALUES, bound, rowCount).with(Call.Trait.FOLLOWS_LOCKS));
  }

  /** A float that was printed short would find no row, and be written back as another value. */
  <T> T exactly(ServerLimits.Sending<T> sending) throws SQLException {
    return mayHoldFloats ? pipeline.limits().withExactFloats(sending) : sending.run();
  }

  /**
   * A row of the result has its label, then the wanted values, and then the rest of its shortcut.
   */
  private List<@Nullable StoredRow> rows(
      ResultSet result,
      Selection selection,
      List<RowId> ids,
      int wantedCount,
      int[] shortcutColumns)
      throws SQLException {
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
        rows[i] =
            new StoredRow(
                ids.get(i), shortcut(row, shortcutColumns), Arrays.copyOfRange(row, 1, end));
      }
    }
    return Arrays.asList(rows);
  }

  private static @Nullable RowId shortcut(@Nullable Object[] row, int[] columns) {
    if (columns.length == 0) {
      return null;
    }
    Object[] parts = new Object[columns.length];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = requireNonNull(row[columns[i]]);
    }
    return new RowId(parts);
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
