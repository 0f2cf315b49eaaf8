package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.support.spool.Spool;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * For each row in the rest of a cursor's list, an id that follows that row and never means another,
 * whatever happens to its key. The ids last as long as the transaction.
 */
final class RowAnchors {
  private static final Object[] NO_VALUES = {};

  private final TableRows unkeyed;
  private final TableRows.RowReader keys;
  private final long first;
  private final Spool anchors = new Spool();

  /** The first anchor that is added is that of the list's row at this index. */
  RowAnchors(TableRows keyed, TableRows unkeyed, long first) throws SQLException {
    this.unkeyed = unkeyed;
    this.keys = unkeyed.reader(keyed.identity());
    this.first = first;
  }

  /** What to read of each row, for {@link #add}. */
  List<Expression> columns() {
    return unkeyed.identity();
  }

  /** Takes the next row of the list, or null if it is gone. */
  void add(@Nullable StoredRow row) throws SQLException {
    anchors.accept(row == null ? NO_VALUES : row.values());
  }

  /** Of a stretch of the list, the keys at which the listed row no longer is. */
  List<RowId> abandonedKeys(RowList list, long from, long to) throws SQLException {
    List<RowId> expected = new ArrayList<>();
    List<RowId> ids = new ArrayList<>();
    for (long index = Math.max(from, first); index < to; index++) {
      RowId key = list.moves().present(list.id(index));
      @Nullable Object[] anchor = anchors.get(index - first);
      if (key != null && anchor.length > 0) {
        expected.add(key);
        ids.add(id(anchor));
      }
    }
    List<@Nullable StoredRow> found = keys.read(ids, NO_VALUES, TableRows.RowLocking.NONE);
    List<RowId> abandoned = new ArrayList<>();
    for (int i = 0; i < found.size(); i++) {
      StoredRow row = found.get(i);
      if (row == null || !id(row.values()).equals(expected.get(i))) {
        abandoned.add(expected.get(i));
      }
    }
    return abandoned;
  }

  void close() throws SQLException {
    forget();
    unkeyed.close();
  }

  /** For when the engine has dropped its side already. */
  void forget() {
    anchors.close();
  }

  private static RowId id(@Nullable Object[] values) {
    return new RowId(Arrays.stream(values).map(Objects::requireNonNull).toArray());
  }
}
