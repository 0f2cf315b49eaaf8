package io.rowhold.internal.feature.cursor;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowVersions;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * Makes sure that a write reaches the row that was fetched, where no lock has kept that row's key
 * its own. Each call is made inside a statement.
 */
final class CurrentRowCheck {
  private final Name cursor;
  private final CursorTable table;
  private final RowList list;

  CurrentRowCheck(Name cursor, CursorTable table, RowList list) {
    this.cursor = cursor;
    this.table = table;
    this.list = list;
  }

  /** Locks the row and notes its present key. False if it is gone. */
  boolean relocate(FetchedRow row) throws SQLException {
    RowVersions versions = table.versions();
    Object version = row.version;
    if (versions == null || version == null) {
      return true;
    }
    Object held =
        Optional.ofNullable(list.version(row.index))
            .orElse(row.versionHold != null && row.versionHold.stands() ? version : null);
    if (held != null) {
      return new RowFinder(table, versions, list.moves()).find(row.listedId, held, table.rowLock())
          != null;
    }
    StoredRow now =
        table.read(List.of(versions.column()), list.moves().present(row.listedId), table.rowLock());
    if (now != null && !RowFinder.has(now, version, 0) && !row.isLocked()) {
      throw changed("changed", "REFETCH it, and write again.");
    }
    return now != null;
  }

  /** For a role that can't lock the row before it deletes it. */
  void deleteUnchanged(FetchedRow row) throws SQLException {
    if (!requireNonNull(table.versions()).deleteUnchanged(requireNonNull(row.version))) {
      throw changed("changed or deleted", "REFETCH it, and delete again.");
    }
  }

  /** Notes the version of a locked row as the transaction ends, for the next one to compare. */
  void beforeCommit(FetchedRow row) throws SQLException {
    RowVersions versions = table.versions();
    if (versions != null && table.locking() == CursorTable.Locking.AT_WRITE) {
      StoredRow now =
          table.read(
              List.of(versions.column()),
              list.moves().present(row.listedId),
              TableRows.RowLocking.NONE);
      row.version = now == null ? row.version : now.values()[0];
    }
  }

  SQLException deleted() {
    return changed("deleted", "FETCH the next row.");
  }

  private SQLException changed(String deed, String wayOut) {
    return ChangeCheck.changed(cursor, table, deed, wayOut);
  }
}
