package io.rowhold.internal.precompiler;

import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DynamicStatement;
import io.rowhold.internal.sql.tree.ExecSqlStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The statements that a file prepares. Their names belong to the file, so one that it never
 * prepares is a mistake.
 */
final class PreparedNames {
  private final Set<Name> names = new HashSet<>();
  private final Report report;

  /** A statement with a syntax error may be the PREPARE. */
  private final boolean allAreKnown;

  PreparedNames(List<ExecSqlSite> statements, Report report) {
    this.report = report;
    allAreKnown = statements.stream().allMatch(each -> each.parsed() != null);
    for (ExecSqlSite statement : statements) {
      if (statement.sqlStatement() instanceof DynamicStatement.Prepare prepare) {
        names.add(prepare.name());
      }
    }
  }

  void check(ExecSqlSite statement) {
    Name used = usedBy(statement);
    if (allAreKnown && used != null && !names.contains(used)) {
      report.error(
          used,
          statement.position(),
          "There is no prepared statement "
              + used
              + " in this file. Check its spelling, or PREPARE it.");
    }
  }

  private static @Nullable Name usedBy(ExecSqlSite statement) {
    if (statement.statement() instanceof ExecSqlStatement.ExecuteInto into) {
      return into.execute().name();
    }
    Statement sql =
        statement.sqlStatement() instanceof CursorStatement.Declare declare
            ? declare.query()
            : statement.sqlStatement();
    if (sql instanceof DynamicStatement.Execute execute) {
      return execute.name();
    }
    return sql instanceof DynamicStatement.Deallocate deallocate ? deallocate.name() : null;
  }
}
