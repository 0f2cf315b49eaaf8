package io.rowhold.internal.precompiler;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.sql.tree.ConnectionStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.ExecSqlStatement;
import io.rowhold.internal.sql.tree.HostName;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.SessionMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Goes down a file, checking and replacing each EXEC SQL statement under the directives above it.
 */
final class Translator {
  private static final String HERE = "here";

  private final JavaFile file;
  private final List<ExecSqlSite> statements;
  private final Report report;
  private final FileCursors cursors;
  private final Reactions reactions;
  private final SqlCheck check;
  private final JavaWriter writer;
  private final PreparedNames preparedNames;
  private @Nullable ExecSqlSite context;

  /** An OPTION in the file overrides the given TRANSACT. */
  Translator(JavaFile file, List<ExecSqlSite> statements, Transact given, Report report) {
    this.file = file;
    this.statements = statements;
    this.report = report;
    Transact transact = transact(statements, given, report);
    boolean strict =
        statements.stream()
            .noneMatch(
                each ->
                    each.statement() instanceof ExecSqlStatement.UseContext
                        || each.sqlStatement() instanceof ConnectionStatement.SetCursorRules);
    cursors = new FileCursors(file, statements);
    reactions =
        new Reactions(
            file,
            report,
            statements.stream()
                .anyMatch(each -> each.statement() instanceof ExecSqlStatement.IncludeSqlca));
    check = new SqlCheck(report, cursors, transact, strict);
    writer = new JavaWriter(file, transact);
    preparedNames = new PreparedNames(statements, report);
  }

  private static Transact transact(List<ExecSqlSite> statements, Transact given, Report report) {
    Transact chosen = null;
    for (ExecSqlSite each : statements) {
      if (each.statement() instanceof ExecSqlStatement.Transact option) {
        Transact named = option.mode() == SessionMode.ANSI ? Transact.ANSI : Transact.BTET;
        if (chosen != null && chosen != named) {
          report.error(
              each.position(),
              "TRANSACT holds for the whole file, which has chosen "
                  + chosen
                  + " already. Remove one OPTION.");
        }
        chosen = named;
      }
    }
    return requireNonNullElse(chosen, given);
  }

  void translate(String notice) {
    writer.prelude(notice);
    for (ExecSqlSite statement : statements) {
      preparedNames.check(statement);
      if (statement.runs() && !file.isInCode(statement)) {
        report.error(
            statement.position(),
            "This statement runs, so it must stand where a Java statement may. Move it into a method.");
      } else if (statement.runs()) {
        running(statement);
      } else if (statement.parsed() != null) {
        declarative(statement);
      }
    }
  }

  private void declarative(ExecSqlSite statement) {
    if (statement.statement() instanceof ExecSqlStatement.Whenever whenever) {
      reactions.set(whenever, statement.position());
    } else if (statement.statement() instanceof ExecSqlStatement.UseContext use) {
      context = use.session() == null ? null : statement;
    } else if (statement.sqlStatement() instanceof CursorStatement.Declare) {
      check.declaration(statement);
      if (!cursors.isOpened(statement) && file.isInCode(statement)) {
        new HostBindings(new HostResolver(file, statement, report), report).addAll(statement, HERE);
      }
    }
    writer.comment(statement);
  }

  private void running(ExecSqlSite statement) {
    HostResolver resolver = new HostResolver(file, statement, report);
    HostBindings bindings = new HostBindings(resolver, report);
    bindings.addAll(statement, HERE);
    if (statement.statement() instanceof ExecSqlStatement.Explain) {
      bindings.outputs().values().stream()
          .findFirst()
          .ifPresent(target -> writer.explain(statement, target));
      return;
    }
    String settings = session(resolver, statement);
    ExecSqlSite declaration =
        statement.sqlStatement() instanceof CursorStatement use
            ? declaration(use, statement)
            : null;
    if (declaration != null && statement.sqlStatement() instanceof CursorStatement.Open) {
      bindings.addAll(
          declaration, "on line " + statement.position().line() + ", where OPEN reads it");
      settings += JavaWriter.cursor(declaration, cursors.isWrittenThrough(declaration));
    }
    check.statement(statement, declaration, bindings.widths(statement));
    writer.statement(statement, settings, bindings, reactions.after(statement));
  }

  private @Nullable ExecSqlSite declaration(CursorStatement use, ExecSqlSite statement) {
    Name cursor = use.cursor();
    ExecSqlSite meant = cursors.meant(cursor, statement);
    if (cursors.hasBrokenDeclaration(cursor)) {
      return null;
    } else if (!cursors.isDeclared(cursor)) {
      report.error(
          cursor,
          statement.position(),
          "There is no cursor " + cursor + " in this file. Check its spelling, or DECLARE it.");
    } else if (meant == null && use instanceof CursorStatement.Open) {
      report.error(
          cursor,
          statement.position(),
          "The file declares "
              + cursor
              + " more than once, and a DECLARE doesn't run, so it is unclear which this opens. Give each its own name.");
    }
    return meant;
  }

  private String session(HostResolver resolver, ExecSqlSite statement) {
    ExecSqlSite directive = context;
    if (directive == null) {
      return "";
    }
    HostName name =
        HostName.of(
            requireNonNull(
                ((ExecSqlStatement.UseContext) directive.syntax().statement()).session()));
    HostAccess access =
        resolver.resolve(
            name.variable(),
            statement.position(),
            "here, where the CONTEXT USE of line " + directive.position().line() + " still holds");
    if (access == null) {
      return "";
    }
    if (!JavaTypes.isSession(access.type())) {
      report.error(
          directive.placeOf(name),
          "CONTEXT USE takes a Session or a JDBC Connection, and :" + name + " is neither.");
    }
    return ".on(" + access.expression() + ")";
  }
}
