package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.statement.bind.Usage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a query FOR UPDATE or a cursor would do when it opens. */
public sealed interface CursorPreview {
  /**
   * It runs as a plain query.
   *
   * @param whyReadOnly null unless it was meant to be updatable
   */
  record Plain(DataStatement.Select query, @Nullable String whyReadOnly) implements CursorPreview {}

  /** It lists the keys of its rows, and then reads the rows by those. */
  record Updatable(
      Table table,
      List<Locks.Request> locks,
      Usage usage,
      DataStatement.Select listing,
      boolean locksAtFetch)
      implements CursorPreview {}
}
