package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.support.value.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A data statement that is ready for an engine.
 *
 * @param columns of a query, with their labels as written; empty if only the engine can name them
 * @param target null unless it writes
 */
public record BoundStatement(
    DataStatement tree, List<ResultColumn> columns, @Nullable Target target) {
  /**
   * The table that a statement writes.
   *
   * @param columns those that it sets in existing rows
   * @param key null unless its WHERE gives a whole unique one
   * @param returned the columns of its RETURNING list, as far as binding knows their types
   */
  public record Target(
      Table table, List<Name> columns, @Nullable KeyMatch key, List<ResultColumn> returned) {}
}
