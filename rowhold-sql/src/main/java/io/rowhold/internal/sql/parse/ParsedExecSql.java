package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.tree.ExecSqlStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.HostName;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An EXEC SQL statement, with what the precompiler needs of its text.
 *
 * @param connection what follows AT: a literal or a host variable
 * @param places where each host variable is first named
 * @param keepsLayout whether the indentation of its lines is part of a string or of a procedure's
 *     source
 */
public record ParsedExecSql(
    ExecSqlStatement statement,
    @Nullable Expression connection,
    Map<HostName, Position> places,
    int placeholderCount,
    boolean keepsLayout) {
  /** Leaves out the tree, which may hold a password. */
  @Override
  public String toString() {
    return statement.getClass().getSimpleName();
  }
}
