package io.rowhold.internal.h2.store;

import io.rowhold.internal.h2.dialect.H2Errors;
import java.util.ArrayList;
import org.h2.engine.SessionLocal;
import org.h2.index.Index;
import org.h2.index.IndexCondition;
import org.h2.index.IndexCursor;
import org.h2.message.DbException;
import org.h2.mvstore.db.MVPrimaryIndex;
import org.h2.table.TableFilter;

/**
 * Reads a table through an index. H2's own cursor fails on a value of IN that is too large for the
 * column's type, where no row has that value.
 */
final class IndexLookups extends IndexCursor {
  private boolean scans;

  /** Call it while H2 plans, before it has chosen the tables' indexes. */
  static void install(TableFilter[] tables) {
    for (TableFilter table : tables) {
      if (!(H2Privates.cursorOf(table) instanceof IndexLookups)) {
        IndexLookups cursor = new IndexLookups();
        if (table.getIndex() != null) {
          cursor.setIndex(table.getIndex(), false);
        }
        H2Privates.setCursor(table, cursor);
      }
    }
  }

  @Override
  public void setIndex(Index index, boolean reverse) {
    super.setIndex(index, reverse);
    scans = index instanceof MVPrimaryIndex;
  }

  /** A list is converted all at once. H2 tests each row that is read, so it may read them all. */
  @Override
  @SuppressWarnings("NonApiType") // H2's signature.
  public void find(SessionLocal session, ArrayList<IndexCondition> conditions) {
    if (scans) {
      // For an ORDER BY, H2 may change over to a scan and keep the bounds of another index.
      conditions.removeIf(IndexLookups::needsIndex);
    }
    try {
      super.find(session, conditions);
    } catch (DbException e) {
      requireMisfit(e);
      super.find(session, new ArrayList<>());
    }
  }

  /** A subquery's values are converted one by one. */
  @Override
  public boolean next() {
    while (true) {
      try {
        return super.next();
      } catch (DbException e) {
        requireMisfit(e);
      }
    }
  }

  private static boolean needsIndex(IndexCondition condition) {
    return !condition.isAlwaysFalse()
        && (condition.isCompoundColumns() || !condition.getColumn().isRowId());
  }

  /** One from a query further in has ended that query, and must not be passed over. */
  private static void requireMisfit(DbException error) {
    if (!IndexLookups.class
        .getName()
        .equals(H2Errors.readerOfFailedLookup(error.getSQLException()))) {
      throw error;
    }
  }
}
