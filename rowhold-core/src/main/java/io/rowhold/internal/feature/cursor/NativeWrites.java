package io.rowhold.internal.feature.cursor;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Tables;
import io.rowhold.internal.sql.parse.NativeOutline;
import io.rowhold.internal.sql.parse.NativeWrite;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** What the text of a native statement, and the definitions of the tables it names, tell of it. */
final class NativeWrites {
  private static final int MOST_CACHED_CHARACTERS = 500_000;
  private static final Cache<String, NativeOutline> OUTLINES =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MOST_CACHED_CHARACTERS)
          .weigher((String text, NativeOutline outline) -> text.length() + 100)
          .build();

  private static final NativeOutline NO_TEXT =
      new NativeOutline(List.of(), false, false, false, Set.of(), false);

  private final NativeOutline outline;
  private final Tables tables;

  /** The text is empty for a change that is not a native statement. */
  NativeWrites(String text, Tables tables) {
    this.outline = text.isEmpty() ? NO_TEXT : OUTLINES.get(text, NativeOutline::of);
    this.tables = tables;
  }

  NativeOutline outline() {
    return outline;
  }

  /** Whether it may write tables that it doesn't name, through a function, trigger or cascade. */
  boolean spreads() throws SQLException {
    if (!outline.namesAllWrites()) {
      return true;
    }
    for (NativeWrite write : outline.writes()) {
      Table target = tables.find(write.table()).orElse(null);
      if (target == null || WriteEffects.spreads(write, target)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it may alter the table, set its key, or take away the right to lock its rows. */
  boolean threatensCursorOn(Table table) {
    return outline.setsRights()
        || outline.alteredNames().contains(table.name().name().folded())
        || outline.writes().stream().anyMatch(write -> write.searched() && movesRows(write, table));
  }

  private static boolean movesRows(NativeWrite write, Table table) {
    boolean mayBeTarget =
        write.table().name().equals(table.name().name()) || WriteEffects.isPartitioned(table);
    return (mayBeTarget && WriteEffects.setsPlace(write.columns(), table))
        || table.foreignKeys().stream()
            .anyMatch(
                key ->
                    key.actsOnUpdate()
                        && WriteEffects.setsPlace(key.childColumns(), table)
                        && !Collections.disjoint(key.parentColumns(), write.columns()));
  }

  boolean mayInsertInto(Table table) throws SQLException {
    for (NativeWrite write : outline.writes()) {
      Table target = write.inserts() ? tables.find(write.table()).orElse(null) : null;
      if (target != null
          && (target.name().equals(table.name()) || WriteEffects.arePartitionKin(target, table))) {
        return true;
      }
    }
    return spreads();
  }
}
