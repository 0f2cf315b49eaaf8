package io.rowhold.internal.postgres.rows;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Link;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.pipeline.Scope;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Follows keyless rows from version to version, by the links that the server leaves between them.
 *
 * <p>It keeps a server-side cursor open on the table, and never fetches from it. That cursor's
 * snapshot stops vacuum from removing an old version, which would break its link and free its place
 * for another row. It also makes the server refuse to truncate or rewrite the table.
 */
final class Trail {
  private static final String FOLLOW =
      """
      SELECT currtid2(part::oid::regclass::text, place::tid)::text
      FROM unnest(CAST(? AS varchar[]), CAST(? AS varchar[])) WITH ORDINALITY AS block (part, place, number)
      ORDER BY number
      """;

  private final Pipeline pipeline;
  private final RowAccess access;
  private final String cursorName;
  private final Scope opened;
  private boolean closed;

  /**
   * No snapshot keeps a version that a rollback has undone, so an id remembers the one before it.
   * Weak keys compare by identity, and go when the cursor lets go of the id.
   */
  private final Cache<RowId, Origin> origins =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

  private record Origin(RowId earlier, Scope foundIn) {}

  Trail(Pipeline pipeline, RowAccess access, QualifiedName table) throws SQLException {
    this.pipeline = pipeline;
    this.access = access;
    cursorName = "rowhold_trail_" + pipeline.ledger().nextNumber();
    opened = pipeline.ledger().scope();
    String query = "SELECT FROM " + PostgresDialect.quote(table);
    pipeline.execute(
        Call.of("DECLARE " + cursorName + " NO SCROLL CURSOR FOR " + query).about(table));
  }

  /** The id itself, or after a rollback the last one before it that still holds. */
  RowId standing(RowId id) throws SQLException {
    if (closed || !opened.stands()) {
      throw Condition.CURSOR_NOT_OPEN.error(
          "A row with no key can't be found once its cursor or its transaction has ended.");
    }
    RowId standing = id;
    for (Origin origin = origins.getIfPresent(standing);
        origin != null && !origin.foundIn().stands();
        origin = origins.getIfPresent(standing)) {
      standing = origin.earlier();
    }
    return standing;
  }

  /** Notes that a row has been found in a new place, and returns the id to go on with. */
  RowId moved(RowId from, RowId to) {
    if (from.equals(to)) {
      return from;
    }
    origins.put(to, new Origin(from, pipeline.ledger().scope()));
    return to;
  }

  /** Where each row is now. One that is gone keeps its id. */
  List<RowId> follow(List<RowId> ids) throws SQLException {
    List<String> places =
        pipeline.list(
            Call.of(
                FOLLOW, Selection.join(Handle.LOCATION, ids, access.columns()).values().toArray()),
            row -> row.getString(1));
    List<RowId> followed = new ArrayList<>();
    for (int i = 0; i < ids.size(); i++) {
      followed.add(moved(ids.get(i), new RowId(new Object[] {ids.get(i).get(0), places.get(i)})));
    }
    return followed;
  }

  void close() throws SQLException {
    boolean wasOpen = !closed && opened.stands();
    closed = true;
    Link link = pipeline.link();
    if (wasOpen && !link.isIdle() && !link.hasFailed() && !link.driver().isClosed()) {
      pipeline.execute(Call.of("CLOSE " + cursorName));
    }
  }
}
