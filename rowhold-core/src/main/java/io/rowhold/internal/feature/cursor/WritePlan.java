package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.feature.data.Inputs;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.ReturnedValues;
import io.rowhold.internal.statement.bind.RowDates;
import io.rowhold.internal.statement.bind.RowSource;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.Values;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One positioned UPDATE or DELETE, bound for one cursor. */
final class WritePlan {
  private final List<Assignment> assignments;
  private final TableRows.@Nullable RowUpdater updater;
  private final Change change;
  private final List<ResultColumn> returnedColumns;
  private final TableRows.@Nullable RowReader returnedReader;

  /** Null for a delete, or if there is an obstacle. */
  private @Nullable ComputedUpdate computed;

  private @Nullable String obstacle;
  private long provenAt = -1;

  private WritePlan(List<Assignment> assignments, ReturnedValues returned, CursorTable table)
      throws SQLException {
    this.assignments = assignments;
    this.updater = assignments.isEmpty() ? null : table.rows().updater(assignments);
    this.returnedColumns = returned.columns();
    this.returnedReader = returnedColumns.isEmpty() ? null : table.rows().reader(returned.values());
    this.change =
        new Change(
            Change.Kind.INDIRECT,
            table.definition(),
            assignments.stream().map(Assignment::column).toList());
  }

  static WritePlan bind(CursorStatement.Write statement, CursorTable table, Binding binding)
      throws SQLException {
    Bound bound = bound(statement, table.query(), binding);
    return new WritePlan(bound.assignments, bound.returned, table);
  }

  /** A write, before any engine has seen it. A DELETE has no assignments. */
  record Bound(List<Assignment> assignments, ReturnedValues returned) {}

  static Bound bound(CursorStatement.Write statement, CursorQuery query, Binding binding)
      throws SQLException {
    QualifiedName written = statement.table().name();
    QualifiedName named = binding.dictionary().table(written).name();
    if (!named.equals(query.object().name()) && !named.equals(query.table().name())) {
      throw written.mark(
          Condition.NOT_THE_CURSORS_TARGET.error(
              "The cursor "
                  + statement.cursor()
                  + " reads "
                  + query.object().name()
                  + ", not "
                  + named
                  + ". Write its own table through it."));
    }

    RowSource source =
        named.equals(query.object().name()) ? query.source() : RowSource.of(query.table());
    RowSource.Rows rows = source.as(statement.table().exposedName(), binding);
    if (!(statement instanceof CursorStatement.Update update)) {
      return new Bound(List.of(), rows.returning(statement.returning()));
    }
    List<Assignment> assignments = new ArrayList<>();
    for (Assignment assignment : update.assignments()) {
      Assignment bound =
          rows.assignment(
              new RowDates(binding, query.table())
                  .supply(
                      assignment, update.assignments(), source, statement.table().exposedName()));
      if (!query.writable().isEmpty() && !query.writable().contains(bound.column())) {
        throw assignment
            .column()
            .mark(
                Condition.NOT_THE_CURSORS_TARGET.error(
                    "The column "
                        + assignment.column()
                        + " is not in the FOR UPDATE OF list of the cursor "
                        + statement.cursor()
                        + ". Add it there."));
      }
      assignments.add(bound);
    }
    return new Bound(assignments, rows.returning(statement.returning()));
  }

  /** Decides whether later runs may be put off. */
  WritePlan considerBatching(CursorTable table, RowLayout layout, Binding binding) {
    try {
      obstacle =
          binding.usage().draws() ? "the statement draws from a counter" : Batching.obstacle(table);
      if (returnedReader != null) {
        obstacle = "the statement has RETURNING";
      } else if (obstacle == null && isDelete()) {
        Batching.allowDelete(table.definition());
      } else if (obstacle == null) {
        computed = Batching.update(table.definition(), assignments, layout, binding.dictionary());
      }
    } catch (Batching.Refused e) {
      obstacle = e.getMessage();
    }
    return this;
  }

  boolean isDelete() {
    return updater == null;
  }

  Change change() {
    return change;
  }

  @Nullable String obstacle() {
    return obstacle;
  }

  @Nullable ComputedUpdate computed() {
    return computed;
  }

  /** Notes that the engine has run it, which shows that the role and the table allow it. */
  void proven(long period, Inputs inputs) throws SQLException {
    if (computed != null && provenAt != period) {
      computed.readClocks(inputs);
    }
    provenAt = period;
  }

  boolean mayBePutOff(long period) {
    return obstacle == null && provenAt == period;
  }

  /** Writes the row at once. Returns its id afterwards, or empty if it was gone. */
  Optional<RowId> run(TableRows rows, RowId id, @Nullable Object[] values) throws SQLException {
    if (updater != null) {
      return updater.update(id, values);
    }
    return rows.delete(id) ? Optional.of(id) : Optional.empty();
  }

  /** Tells the sink the columns of RETURNING, if there are any. */
  void describe(RowSink sink) throws SQLException {
    if (returnedReader != null) {
      sink.start(returnedColumns);
    }
  }

  /** The values of RETURNING for a row as it is now. Null if there are none, or the row is gone. */
  @Nullable StoredRow readReturned(RowId id, @Nullable Object[] values, TableRows.RowLocking lock)
      throws SQLException {
    return returnedReader == null ? null : returnedReader.read(List.of(id), values, lock).get(0);
  }

  /**
   * Gives the sink what {@link #readReturned} gave. A value tells the type that binding couldn't.
   */
  void deliver(@Nullable StoredRow row, RowSink sink) throws SQLException {
    if (row == null) {
      return;
    }
    List<ResultColumn> columns = new ArrayList<>();
    for (ResultColumn column : returnedColumns) {
      columns.add(
          column.type().kind() == DataType.Kind.UNKNOWN
              ? new ResultColumn(column.label(), Values.typeOf(row.values()[columns.size()]), true)
              : column);
    }
    sink.start(columns);
    sink.accept(row.values());
  }
}
