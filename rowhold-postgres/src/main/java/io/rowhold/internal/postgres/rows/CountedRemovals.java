package io.rowhold.internal.postgres.rows;

import io.rowhold.internal.engine.Removals;
import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Learns of removals from the server's counts of writes. These show that no row has left its key,
 * or that just one was written. Which one is known only if it is the one that the caller expected.
 */
final class CountedRemovals implements Removals {
  private static final Object[] NO_VALUES = {};

  private final Pipeline pipeline;
  private final RowAccess access;
  private final Handle key;
  private final TableRows.RowReader locator;
  private @Nullable WriteCounts marked;
  private @Nullable Likely likely;

  /**
   * Looking at the likely row costs round trips, so it waits until the counts alone have failed.
   */
  private boolean countsFailed;

  private record Likely(RowId id, Object place, boolean locked) {}

  CountedRemovals(Pipeline pipeline, RowAccess access, Handle key) {
    this.pipeline = pipeline;
    this.access = access;
    this.key = key;
    this.locator = access.reader(key, Handle.LOCATION, List.of());
  }

  @Override
  public void mark(@Nullable RowId id, boolean locked) throws SQLException {
    likely = null;
    marked = WriteCounts.read(pipeline, access.table());
    if (id != null && countsFailed && marked.placesReadable()) {
      Object place = placeOf(id);
      likely = place == null ? null : new Likely(id, place, locked);
    }
  }

  @Override
  public Optional<List<RowId>> sinceMark(boolean keysMayChange) throws SQLException {
    WriteCounts earlier = marked;
    Likely expected = likely;
    likely = null;
    marked = WriteCounts.read(pipeline, access.table());
    WriteCounts written = earlier == null ? null : marked.since(earlier).orElse(null);
    if (written == null) {
      return Optional.empty();
    }
    if (!written.mayVacateKeys(keysMayChange)) {
      return Optional.of(List.of());
    }
    countsFailed = true;
    return expected != null && written.placesReadable() && isOnlyWrite(expected, written)
        ? Optional.of(written.deleted() == 0 ? List.of() : List.of(expected.id()))
        : Optional.empty();
  }

  /**
   * It must be sure that the row's change is this transaction's, and so the one that was counted.
   */
  private boolean isOnlyWrite(Likely row, WriteCounts written) throws SQLException {
    if (written.deleted() + written.updated() != 1) {
      return false;
    }
    Object place = placeOf(row.id());
    return written.deleted() == 1
        ? place == null && row.locked()
        : place != null
            && !place.equals(row.place())
            && access.changedByThisTransaction(key, row.id());
  }

  private @Nullable Object placeOf(RowId id) throws SQLException {
    StoredRow row = locator.read(List.of(id), NO_VALUES, TableRows.RowLocking.NONE).get(0);
    return row == null ? null : row.shortcut();
  }
}
