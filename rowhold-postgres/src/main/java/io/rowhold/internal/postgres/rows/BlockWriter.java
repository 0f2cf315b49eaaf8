package io.rowhold.internal.postgres.rows;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.render.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a block of locked rows with one statement. */
final class BlockWriter {
  private final RowAccess access;
  private final RowSql sql;
  private final Columns columns;

  /** A row's new values, with a number that sorts as the last part of its id does. */
  private record Placed(long order, RowId id, StoredRow row) {}

  BlockWriter(RowAccess access) {
    this.access = access;
    this.sql = access.sql();
    this.columns = access.columns();
  }

  /** The rows' shortcuts, if each has one. */
  static Optional<List<RowId>> shortcuts(List<StoredRow> rows) {
    return rows.stream().allMatch(row -> row.shortcut() != null)
        ? Optional.of(rows.stream().map(row -> (RowId) requireNonNull(row.shortcut())).toList())
        : Optional.empty();
  }

  /** A statement that must find so many rows. */
  record Write(Sql sql, List<Object> values, int rowCount) {}

  /** With no columns, it deletes. There is at least one row. */
  Write of(Handle handle, List<RowId> ids, List<Table.Column> changed, List<StoredRow> rows) {
    if (changed.isEmpty()) {
      Selection selection = Selection.of(handle, ids, columns);
      return new Write(sql.delete(handle, selection.form()), selection.values(), ids.size());
    }
    Write inPlace = handle.endsInNumber() ? updateInPlace(handle, ids, changed, rows) : null;
    if (inPlace != null) {
      return inPlace;
    }
    List<Object> arrays = new ArrayList<>(Selection.join(handle, ids, columns).values());
    for (int i = 0; i < changed.size(); i++) {
      int column = i;
      arrays.add(columns.array(changed.get(i).type(), rows, row -> row.values()[column]));
    }
    return new Write(sql.updateByJoin(handle, Handle.of(changed)), arrays, ids.size());
  }

  void run(Write write) throws SQLException {
    require(access.write(write.sql, write.values, write.rowCount), write.rowCount);
  }

  TableRows.Unconfirmed start(Write write) throws SQLException {
    Pipeline.Counted counted = access.start(write.sql, write.values, write.rowCount);
    int rowCount = write.rowCount;
    return () -> require(counted.run(), rowCount);
  }

  /** Null if the block needs the join. */
  private @Nullable Write updateInPlace(
      Handle handle, List<RowId> ids, List<Table.Column> changed, List<StoredRow> rows) {
    List<Placed> sorted =
        IntStream.range(0, ids.size())
            .mapToObj(i -> new Placed(order(ids.get(i)), ids.get(i), rows.get(i)))
            .sorted(Comparator.comparingLong(Placed::order))
            .toList();
    Selection selection = Selection.of(handle, sorted.stream().map(Placed::id).toList(), columns);
    if (selection.form() != Selection.Form.LIST && selection.form() != Selection.Form.RANGE) {
      return null;
    }
    Object places = selection.values().get(handle.size() - 1);
    List<Object> bound = new ArrayList<>();
    List<Boolean> asIntegers = new ArrayList<>();
    for (int i = 0; i < changed.size(); i++) {
      int column = i;
      Function<Placed, @Nullable Object> value = placed -> placed.row().values()[column];
      Object values = Columns.unscaled(changed.get(i).type(), sorted, value);
      asIntegers.add(values != null);
      if (values == null) {
        @Nullable String[] texts = columns.texts(sorted, value);
        if (!fitsJson(texts)) {
          return null;
        }
        values = texts;
      }
      bound.add(values);
      bound.add(places);
    }
    bound.addAll(selection.values());
    return new Write(
        sql.updateInPlace(handle, selection.form(), Handle.of(changed), asIntegers),
        bound,
        ids.size());
  }

  /** A jsonb value holds 256 MB, and a character may take three bytes. */
  private static boolean fitsJson(@Nullable String[] texts) {
    return Arrays.stream(texts).filter(Objects::nonNull).mapToLong(String::length).sum() < 64 << 20;
  }

  /** A ctid is written as (page,slot), and a slot has 16 bits. */
  private static long order(RowId id) {
    Object last = id.get(id.size() - 1);
    if (!(last instanceof String place)) {
      return ((Number) last).longValue();
    }
    int comma = place.indexOf(',');
    return Long.parseLong(place, 1, comma, 10) << 16
        | Long.parseLong(place, comma + 1, place.length() - 1, 10);
  }

  private void require(long count, int rowCount) throws SQLException {
    if (count != rowCount) {
      throw Condition.ENGINE_ERROR.error(
          "A write to "
              + rowCount
              + " locked rows of "
              + access.table()
              + " found "
              + count
              + ". Something else in this transaction has changed them. Run it with"
              + " writeBehind=false.");
    }
  }
}
