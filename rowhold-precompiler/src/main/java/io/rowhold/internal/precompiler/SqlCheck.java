package io.rowhold.internal.precompiler;

import io.rowhold.internal.sql.check.BlockCheck;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.ExecSqlStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.LockRequest;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.Statement;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Checks a statement against the rules of SQL and against its cursor's DECLARE.
 *
 * @param strict whether nothing in the file may have chosen other cursor rules than STRICT
 */
record SqlCheck(Report report, FileCursors cursors, Transact transact, boolean strict) {
  void declaration(ExecSqlSite declaration) {
    CursorStatement.Declare declare = FileCursors.declare(declaration);
    if (!(declare.query() instanceof DataStatement.Select select)) {
      return;
    }
    Position at = declaration.position();
    List<LockRequest> checksums = QueryRules.checksums(select);
    if (QueryRules.consumes(select) && (transact == Transact.ANSI || select.forUpdate() != null)) {
      report.error(
          at,
          "The cursor "
              + declare.cursor()
              + " is positioned, as every cursor is under TRANSACT(ANSI), so it can't consume. Use SELECT AND CONSUME ... INTO.");
    }
    if (!checksums.stream().allMatch(lock -> QueryRules.isOnOnlyTable(lock, select.query()))) {
      report.error(
          at,
          "A CHECKSUM lock must be on a table, and on the only one in the cursor's FROM. Lock that table, or use another severity.");
    }
  }

  /** The widths are as {@link HostBindings#widths}. */
  void statement(ExecSqlSite site, @Nullable ExecSqlSite declaration, List<Integer> widths) {
    Statement sql = site.sqlStatement();
    Position at = site.position();
    if (sql instanceof ControlStatement.Block block) {
      BlockCheck.findings(block).forEach(finding -> report.add(finding, at));
    } else if (sql instanceof ProcedureStatement.Create procedure) {
      BlockCheck.findings(procedure).forEach(finding -> report.add(finding, at));
    } else if (sql instanceof CursorStatement.Write write && declaration != null) {
      write(write, FileCursors.declare(declaration).query(), at);
    } else if (!QueryRules.checksums(sql).isEmpty()) {
      report.error(at, "Only a cursor's query can lock for CHECKSUM. Declare a cursor for it.");
    }
    placeholders(site, declaration);
    OptionalInt width =
        QueryRules.width(
            declaration == null || sql instanceof CursorStatement.Write
                ? sql
                : FileCursors.declare(declaration).query());
    if (site.statement() instanceof ExecSqlStatement.Bulk) {
      bulk(site, width, widths);
    } else {
      targets(site, width);
    }
  }

  private void targets(ExecSqlSite site, OptionalInt width) {
    List<Expression> targets = HostUses.targets(site);
    Position at = site.position();
    if (site.sqlStatement() != null && site.sqlStatement().givesRows()) {
      report.error(
          at,
          site.sqlStatement() instanceof DataStatement.Select
              ? "This query has nowhere to put its rows. Add INTO, or declare a cursor for it."
              : "RETURNING has nowhere to put its values. Add INTO.");
    } else if (!targets.isEmpty() && width.isPresent() && width.getAsInt() != targets.size()) {
      report.error(
          at,
          "INTO has "
              + count(targets.size(), "target")
              + " for "
              + count(width.getAsInt(), "column")
              + ". Give one for each.");
    }
    for (Expression target : targets) {
      if (target instanceof Expression.Reference bare) {
        report.error(
            bare.path().get(0), at, "A host variable needs its colon. Write :" + bare + ".");
      }
    }
  }

  private void bulk(ExecSqlSite site, OptionalInt queryWidth, List<Integer> widths) {
    OptionalInt width =
        site.sqlStatement() instanceof DataStatement.Insert insert && !insert.columns().isEmpty()
            ? OptionalInt.of(insert.columns().size())
            : queryWidth;
    int values = widths.stream().mapToInt(each -> each).sum();
    List<Integer> numbers = widths.stream().dropWhile(each -> each > 0).toList();
    if (numbers.size() > 2 || numbers.stream().anyMatch(each -> each > 0)) {
      report.error(
          site.position(), "BULK takes its arrays first, and then at most a start and a count.");
    } else if (width.isPresent() && !widths.isEmpty() && width.getAsInt() != values) {
      report.error(
          site.position(),
          (widths.size() - numbers.size() == 1
                  ? "An element of the array has "
                  : "The arrays have ")
              + count(values, "value")
              + " for "
              + count(width.getAsInt(), "column")
              + ". Give an array, or a record's component, for each.");
    }
    if (QueryRules.consumes(site.sqlStatement())) {
      report.error(site.position(), "SELECT AND CONSUME takes one row. Leave out BULK.");
    }
  }

  private void placeholders(ExecSqlSite site, @Nullable ExecSqlSite declaration) {
    if (site.syntax().placeholderCount() > 0
        && !(site.sqlStatement() instanceof ProcedureStatement.Create)) {
      report.error(
          site.position(),
          "Nothing gives a value to this statement's '?'. Name a host variable, such as :name.");
    } else if (site.sqlStatement() instanceof CursorStatement.Open open
        && declaration != null
        && FileCursors.declare(declaration).query() instanceof DataStatement
        && declaration.syntax().placeholderCount() != open.using().size()) {
      report.error(
          site.position(),
          "The cursor's query has "
              + declaration.syntax().placeholderCount()
              + " '?' and USING gives "
              + count(open.using().size(), "value")
              + ". Give one for each.");
    }
  }

  private void write(CursorStatement.Write write, Statement query, Position at) {
    String fails = "A write through the cursor " + write.cursor() + " will fail, since ";
    String never = QueryRules.neverUpdatable(query);
    String notStrictly = strict ? QueryRules.notStrictlyUpdatable(query) : null;
    if (never != null) {
      report.warning(
          at,
          fails
              + "its query has "
              + never
              + ". Select the rows from one table, or write them by key.");
    } else if (notStrictly != null) {
      report.warning(
          at,
          fails
              + "its query has "
              + notStrictly
              + ", which the STRICT rules forbid. Leave that out, or SET CURSOR RULES EXTENDED.");
    } else if (transact == Transact.BTET) {
      report.warning(
          at,
          fails
              + "TRANSACT(BTET) has no positioned writes. Use a searched write, or TRANSACT(ANSI).");
    }
  }

  private static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
