package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.RowVersions;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a cursor that are no longer the versions that it knows them by. Another
 * transaction may have given such a row another key, or its key to another row.
 */
final class RowFinder {
  /** Each further round needs another transaction to have updated a row and committed. */
  private static final int MOST_ROUNDS = 1_000;

  private final CursorTable table;
  private final RowVersions versions;
  private final KeyMoves moves;

  /** Reads rows by key. */
  interface Reading {
    List<@Nullable StoredRow> read(List<RowId> keys) throws SQLException;
  }

  /** One row that is looked for. */
  static final class Sought {
    private final RowId listed;
    private Object version;
    private @Nullable StoredRow found;

    /** What was found is the row that has the key now, if any. */
    Sought(RowId listed, Object version, @Nullable StoredRow found) {
      this.listed = listed;
      this.version = version;
      this.found = found;
    }

    /** Null if the row is gone. */
    @Nullable StoredRow found() {
      return found;
    }
  }

  RowFinder(CursorTable table, RowVersions versions, KeyMoves moves) {
    this.table = table;
    this.versions = versions;
    this.moves = moves;
  }

  /**
   * Follows rows to their present keys, and tells the moves of those.
   *
   * @param slot where the reading gives a row's version
   */
  void follow(List<Sought> rows, Reading reading, int slot) throws SQLException {
    List<Sought> open = rows.stream().filter(row -> !hasChangedPartition(row)).toList();
    for (int round = 0; !open.isEmpty(); round++) {
      if (round == MOST_ROUNDS) {
        throw Condition.ROW_CHANGED.error(
            "Other transactions keep changing a row of "
                + table.definition().name()
                + ". Lock the table, or try again.");
      }
      open = readAgain(moved(open, slot), reading, slot);
    }
    for (Sought row : rows) {
      if (row.found != null) {
        moves.found(row.listed, row.found.id());
      }
    }
  }

  /** A row with a version that is known to be its own. Null if it is gone. */
  @Nullable StoredRow find(RowId listed, Object version, TableRows.RowLocking lock)
      throws SQLException {
    Reading reading = versionsOf(lock);
    RowId key = moves.present(listed);
    Sought row =
        new Sought(listed, version, key == null ? null : reading.read(List.of(key)).get(0));
    if (!has(row.found, version, 0)) {
      follow(List.of(row), reading, 0);
    }
    return row.found;
  }

  static boolean has(@Nullable StoredRow row, Object version, int slot) {
    return row != null && version.equals(row.values()[slot]);
  }

  private Reading versionsOf(TableRows.RowLocking lock) throws SQLException {
    TableRows.RowReader reader = table.rows().reader(List.of(versions.column()));
    return keys -> reader.read(keys, table.values(), lock);
  }

  /**
   * No link leads into another partition, but the cursor has heard of its own transaction's move.
   */
  private boolean hasChangedPartition(Sought row) {
    return row.found != null
        && moves.mentions(row.listed)
        && WriteEffects.isPartitioned(table.definition());
  }

  /** Those whose latest version is neither the one that was sought nor the one that was found. */
  private List<Sought> moved(List<Sought> rows, int slot) throws SQLException {
    List<@Nullable Object> latest = versions.latest(rows.stream().map(row -> row.version).toList());
    List<Sought> moved = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      Sought row = rows.get(i);
      Object now = latest.get(i);
      if (now != null && !has(row.found, now, slot)) {
        row.found = null;
        if (!now.equals(row.version)) {
          row.version = now;
          moved.add(row);
        }
      }
    }
    return moved;
  }

  /** Returns those that have been changed yet again. */
  private List<Sought> readAgain(List<Sought> rows, Reading reading, int slot) throws SQLException {
    if (rows.isEmpty()) {
      return rows;
    }
    List<@Nullable RowId> keys = versions.keysIn(rows.stream().map(row -> row.version).toList());
    Iterator<@Nullable StoredRow> found =
        reading.read(keys.stream().filter(Objects::nonNull).toList()).iterator();
    for (int i = 0; i < rows.size(); i++) {
      rows.get(i).found = keys.get(i) == null ? null : found.next();
    }
    return rows.stream().filter(row -> !has(row.found, row.version, slot)).toList();
  }
}
