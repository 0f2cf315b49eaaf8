package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.OnConflict;
import io.rowhold.internal.sql.tree.SessionMode;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An INSERT ... ON CONFLICT of one row, as plain statements that share its parameters. The values
 * that the key or EXCLUDED needs are computed first, so that every step sees the same.
 *
 * @param insert inserts the row unless any of its keys is taken
 * @param key the new row's values of the clause's columns; empty if it names none
 * @param search gives that key of the stored row, which it locks for DO UPDATE; null with no key
 * @param update null for DO NOTHING
 * @param movesKey whether that update may give the row another key
 * @param readsTable whether a subquery of the row or of the clause reads the table that is written
 */
public record UpsertSteps(
    BoundStatement insert,
    List<Expression.Parameter> key,
    DataStatement.@Nullable Select search,
    @Nullable BoundStatement update,
    boolean movesKey,
    boolean readsTable) {
  /**
   * Whether an INSERT must take these steps for each row: since the engine can't run its clause, or
   * would use up a number for a row that it doesn't store, or would mind the case or the blanks of
   * the key.
   */
  public static boolean areNeeded(
      DataStatement.Insert insert, boolean engineResolvesByKey, Binding binding)
      throws SQLException {
    OnConflict conflict = insert.onConflict();
    if (conflict == null) {
      return false;
    }
    Table table = WriteTarget.of(insert, binding).table();
    List<Name> key = conflict.columns().isEmpty() ? table.primaryKey() : conflict.columns();
    boolean loose =
        key.stream()
            .flatMap(name -> table.column(name).stream())
            .anyMatch(
                column ->
                    column.ignoresCase()
                        || (binding.mode() == SessionMode.TERADATA
                            && column.type().kind() == DataType.Kind.VARCHAR));
    return !binding.numberedColumns(table).isEmpty()
        || !Nodes.find(insert.rows(), Expression.NextValue.class).isEmpty()
        || (!conflict.equals(OnConflict.SKIP_ROW) && (loose || !engineResolvesByKey));
  }
}
