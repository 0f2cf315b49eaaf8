package io.rowhold.internal.feature.cursor;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowVersions;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.RowSource;
import io.rowhold.internal.support.spool.RowBudget;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that a cursor reads of each row: its select list, and the columns that its checks and
 * batched writes turn out to need. Each keeps its slot, since the layout only grows.
 */
final class RowLayout {
  private final TableRows rows;
  private final Table table;
  private final List<ResultColumn> result;
  private final List<Expression> values = new ArrayList<>();

  /** A slot, or below zero the complement of the index of a parameter that was listed at OPEN. */
  private final int[] selected;

  private final int[] filtered;
  private final List<Expression> printedValues;
  private final int[] printed;
  private final int versionSlot;
  private int @Nullable [] wholeRow;
  private TableRows.@Nullable RowReader reader;

  RowLayout(TableRows rows, CursorQuery query, List<ResultColumn> result) {
    this.result = result;
    this.rows = rows;
    this.table = query.table();
    JoinedRows joined = query.joined();
    this.selected =
        query.selected().stream()
            .mapToInt(
                value ->
                    joined != null && joined.isListed(value)
                        ? ~((Expression.Parameter) value).index()
                        : slot(value))
            .toArray();
    this.printedValues = new ArrayList<>(query.selected());
    this.printed = selected.clone();
    this.filtered = slots(query.filterColumns());
    RowVersions versions = rows.versions();
    this.versionSlot = versions == null ? -1 : slot(versions.column());
  }

  /** Below zero if the engine has no versions. */
  int versionSlot() {
    return versionSlot;
  }

  int width() {
    return values.size();
  }

  /** How many rows may be read at once, however wide they turn out to be. */
  int rowsThatFit() {
    Stream<DataType> columns =
        values.stream()
            .map(RowSource::columnOf)
            .filter(Objects::nonNull)
            .flatMap(name -> table.column(name).stream())
            .map(Table.Column::type);
    return RowBudget.rowsThatFit(Stream.concat(result.stream().map(ResultColumn::type), columns));
  }

  int slotOf(Name column) {
    return slot(RowSource.reference(column));
  }

  /** Makes later reads give every column. */
  void includeWholeRow() {
    if (wholeRow == null) {
      wholeRow = slots(columnsOf(table));
    }
  }

  /** Makes later reads give the text of the selected values that only the engine can print. */
  void includePrinted(List<ResultColumn> columns) {
    for (int i = 0; i < printed.length; i++) {
      DataType type = columns.get(i).type();
      boolean inexact = type.kind() == DataType.Kind.REAL || type.kind() == DataType.Kind.DOUBLE;
      if (selected[i] >= 0 && (inexact || type.isDateOrTime())) {
        Expression text =
            new Expression.Cast(printedValues.get(i), DataType.of(DataType.Kind.VARCHAR));
        printedValues.set(i, text);
        printed[i] = slot(text);
      }
    }
  }

  List<Expression> printedValues() {
    return printedValues;
  }

  @Nullable Object[] printed(FetchedRow row) {
    return pick(row, printed);
  }

  TableRows.RowReader reader() throws SQLException {
    if (reader == null) {
      reader = rows.reader(List.copyOf(values));
    }
    return reader;
  }

  @Nullable Object[] selected(FetchedRow row) {
    return pick(row, selected);
  }

  private static @Nullable Object[] pick(FetchedRow row, int[] slots) {
    @Nullable Object[] stored = requireNonNull(row.stored).values();
    @Nullable Object[] projected = new Object[slots.length];
    for (int i = 0; i < slots.length; i++) {
      projected[i] = slots[i] < 0 ? row.parameters[~slots[i]] : stored[slots[i]];
    }
    return projected;
  }

  @Nullable Object[] filterValues(StoredRow row) {
    return project(row, filtered);
  }

  int filterWidth() {
    return filtered.length;
  }

  @Nullable Object @Nullable [] wholeRow(StoredRow row) {
    return wholeRow == null ? null : project(row, wholeRow);
  }

  static List<Expression> columnsOf(Table table) {
    return table.columns().stream()
        .<Expression>map(column -> RowSource.reference(column.name()))
        .toList();
  }

  static @Nullable Object[] project(StoredRow row, int[] slots) {
    @Nullable Object[] projected = new Object[slots.length];
    for (int i = 0; i < slots.length; i++) {
      projected[i] = row.values()[slots[i]];
    }
    return projected;
  }

  private int[] slots(List<Expression> expressions) {
    return expressions.stream().mapToInt(this::slot).toArray();
  }

  private int slot(Expression value) {
    // Two calls of one function may give two values.
    int slot = value instanceof Expression.Reference ? values.indexOf(value) : -1;
    if (slot < 0) {
      slot = values.size();
      values.add(value);
      reader = null;
    }
    return slot;
  }
}
