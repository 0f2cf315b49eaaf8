package io.rowhold.internal.sql.check;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.parse.Comments;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.sql.parse.ScriptSplitter;
import io.rowhold.internal.sql.parse.ShellSyntax;
import io.rowhold.internal.sql.tree.ConnectionStatement;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DynamicStatement;
import io.rowhold.internal.sql.tree.ExplainStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.Unread;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells, with no database, what in one statement of a script won't run or may behave differently.
 */
public final class StatementCheck {
  private final Predicate<QualifiedName> isKnownFunction;

  private SessionMode mode;

  /**
   * For one script, which starts in the mode. The test passes the functions that every engine has.
   */
  public StatementCheck(Predicate<QualifiedName> isKnownFunction, SessionMode mode) {
    this.isKnownFunction = isKnownFunction;
    this.mode = mode;
  }

  /** The session mode after the statements that have been checked. */
  public SessionMode mode() {
    return mode;
  }

  /** Errors and {@link SQLWarning}s, each with its position, in the order of the text. */
  public List<SQLException> findings(ScriptSplitter.Piece piece) {
    Findings findings = new Findings();
    findings.at(piece.position());
    try {
      if (ShellSyntax.command(piece.text(), piece.position()).isEmpty()) {
        check(Parser.statement(piece.text(), piece.position()).statement(), findings);
      }
    } catch (SQLException e) {
      findings.add(e);
    }
    return findings.all().stream()
        .sorted(
            Comparator.comparing(
                finding -> Position.of(finding).orElseThrow(),
                Comparator.comparingInt(Position::line).thenComparingInt(Position::column)))
        .toList();
  }

  private void check(Statement statement, Findings findings) {
    if (statement instanceof ExplainStatement explain) {
      check(explain.statement(), findings);
      return;
    }
    if (statement instanceof ProcedureStatement.Create procedure) {
      BlockCheck.findings(procedure).forEach(findings::add);
    } else if (statement instanceof ControlStatement.Block block) {
      BlockCheck.findings(block).forEach(findings::add);
    } else if (statement instanceof ControlStatement.Explain explain && explain.block() != null) {
      BlockCheck.findings(explain.block()).forEach(findings::add);
    } else if (statement instanceof ConnectionStatement.SetMode set) {
      mode = set.mode();
    } else if (NameCheck.hasChecksum(statement)) {
      findings.add(
          Condition.CHECKSUM_MISUSED.error(
              "Only a cursor's query can lock for CHECKSUM. Declare a cursor for it."));
    }
    Statement inner =
        statement instanceof CursorStatement.Declare cursor ? cursor.query() : statement;
    if (inner instanceof NativeStatement nativeSql && nativeSql.unread() != null) {
      findings.add(outsideGrammar(nativeSql, nativeSql.unread()));
    }
    checkFunctions(statement, findings);
    for (ControlStatement.Step step : Nodes.find(statement, ControlStatement.Step.class)) {
      if (dynamicText(step.statement()) instanceof Expression.Literal literal
          && literal.value() instanceof String text) {
        findings.at(step.position());
        checkDynamic(text, findings);
      }
    }
  }

  /** Text that is put together at run time can't be checked. */
  private void checkDynamic(String text, Findings findings) {
    Findings inner = new Findings();
    try {
      for (ParsedStatement parsed : Parser.request(Comments.inMode(text, mode))) {
        check(parsed.statement(), inner);
      }
    } catch (SQLException e) {
      inner.add(e);
    }
    for (SQLException finding : inner.all()) {
      String message = "In the dynamic text: " + finding.getMessage();
      Condition condition = Condition.of(finding);
      findings.add(
          finding instanceof SQLWarning ? condition.warning(message) : condition.error(message));
    }
  }

  private void checkFunctions(Statement statement, Findings findings) {
    for (QualifiedName function : Nodes.functions(statement)) {
      if (!isKnownFunction.test(function)) {
        findings.add(
            function.mark(
                Condition.BEHAVES_DIFFERENTLY.warning(
                    "The function "
                        + function
                        + " is left to the engine, which may lack it or answer differently.")));
      }
    }
  }

  private static @Nullable Expression dynamicText(Statement statement) {
    if (statement instanceof DynamicStatement.ExecuteImmediate immediate) {
      return immediate.text();
    } else if (statement instanceof DynamicStatement.Prepare prepare) {
      return prepare.text();
    }
    return statement instanceof ProcedureStatement.Call call ? call.dynamicText() : null;
  }

  /** Whether a query, a write or a table's definition may go as typed depends on the session. */
  private SQLException outsideGrammar(NativeStatement statement, Unread unread) {
    String rule = unread.ruleOf(mode);
    if (rule != null || unread.touchesValues()) {
      return statement.refusal(
          rule == null ? "any DATABASE, locks and rules of its tables that apply" : rule);
    }
    return statement
        .problemPosition()
        .mark(
            Condition.BEHAVES_DIFFERENTLY.warning(
                "This statement is outside Rowhold's grammar, and runs only if it is the engine's own SQL"
                    + (unread.kind() == Unread.Kind.SETTING
                        ? ""
                        : " and no DATABASE bears on its names")
                    + ". Put NATIVE before it to say that you mean that."));
  }
}
