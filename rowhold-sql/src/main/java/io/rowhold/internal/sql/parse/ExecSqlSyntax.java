package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlLexer;
import io.rowhold.internal.sql.grammar.SqlParser;
import io.rowhold.internal.sql.tree.DynamicStatement;
import io.rowhold.internal.sql.tree.ExecSqlStatement;
import io.rowhold.internal.sql.tree.ExecSqlStatement.Action;
import io.rowhold.internal.sql.tree.ExecSqlStatement.Event;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.SessionMode;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the statements that only embedded SQL has. Their words are no keywords, so that they stay
 * free as names.
 */
final class ExecSqlSyntax {
  private final Tokens tokens;
  private int next;

  private ExecSqlSyntax(Tokens tokens) {
    this.tokens = tokens;
  }

  /** Null if the statement is none of these. */
  static @Nullable ExecSqlStatement read(Tokens tokens) {
    ExecSqlSyntax syntax = new ExecSqlSyntax(tokens);
    ExecSqlStatement statement = syntax.statement();
    if (statement != null && syntax.next < tokens.size()) {
      throw syntax.expected("the end of the statement");
    }
    return statement;
  }

  private @Nullable ExecSqlStatement statement() {
    if (takes("WHENEVER")) {
      return whenever();
    } else if (takes("INCLUDE")) {
      require("SQLCA", "SQLCA");
      return new ExecSqlStatement.IncludeSqlca();
    } else if (takes("BEGIN|END DECLARE SECTION")) {
      return new ExecSqlStatement.DeclareSection();
    } else if (takes("CONTEXT")) {
      require("USE", "USE");
      return new ExecSqlStatement.UseContext(takes("DEFAULT") ? null : variable());
    } else if (takes("OPTION")) {
      return transact();
    } else if (takes("SQLEXPLAIN")) {
      return new ExecSqlStatement.Explain(variable());
    } else if (takes("EXECUTE IMMEDIATE")) {
      return new ExecSqlStatement.Plain(new DynamicStatement.ExecuteImmediate(value()));
    } else if (takes("EXECUTE")) {
      return execute();
    } else if (takes("PREPARE")) {
      Name name = name();
      require("FROM", "FROM");
      return new ExecSqlStatement.Plain(new DynamicStatement.Prepare(name, value()));
    } else if (takes("DEALLOCATE PREPARE") || takes("DEALLOCATE")) {
      return new ExecSqlStatement.Plain(new DynamicStatement.Deallocate(name()));
    }
    return tokens.get(0).is(SqlLexer.DECLARE) ? dynamicCursor() : null;
  }

  private ExecSqlStatement whenever() {
    Event event = Event.NOT_FOUND;
    if (takes("SQLERROR")) {
      event = Event.SQLERROR;
    } else if (takes("SQLWARNING")) {
      event = Event.SQLWARNING;
    } else {
      require("NOT FOUND", "SQLERROR, SQLWARNING or NOT FOUND");
    }
    if (takes("GO TO") || takes("GOTO")) {
      return new ExecSqlStatement.Whenever(event, Action.BREAK, javaName());
    } else if (takes("BREAK") || takes("DO BREAK")) {
      return new ExecSqlStatement.Whenever(
          event, Action.BREAK, next < tokens.size() ? javaName() : "");
    } else if (takes("CALL")) {
      String method = javaName();
      takes("( )");
      return new ExecSqlStatement.Whenever(event, Action.CALL, method);
    }
    String word = tokens.get(next).word;
    require("CONTINUE|THROW|STOP", "CONTINUE, THROW, STOP, BREAK, GO TO or CALL");
    return new ExecSqlStatement.Whenever(event, Action.valueOf(word), "");
  }

  private ExecSqlStatement transact() {
    require("TRANSACT (", "TRANSACT(ANSI) or TRANSACT(BTET)");
    boolean ansi = takes("ANSI");
    if (!ansi) {
      require("BTET", "ANSI or BTET");
    }
    require(")", "\")\"");
    return new ExecSqlStatement.Transact(ansi ? SessionMode.ANSI : SessionMode.TERADATA);
  }

  private ExecSqlStatement execute() {
    Name name = name();
    List<Expression> into = takes("INTO") ? list(this::variable) : List.of();
    List<Expression> using = takes("USING") ? list(this::value) : List.of();
    if (into.isEmpty() && takes("INTO")) {
      into = list(this::variable);
    }
    DynamicStatement.Execute execute = new DynamicStatement.Execute(name, using);
    return into.isEmpty()
        ? new ExecSqlStatement.Plain(execute)
        : new ExecSqlStatement.ExecuteInto(execute, into);
  }

  private @Nullable ExecSqlStatement dynamicCursor() {
    SqlParser.CursorHeadContext head = new Grammar(tokens).read(SqlParser::cursorHead);
    next = head.stop.getTokenIndex() + 1;
    if (tokens.get(next).is(SqlLexer.VARIABLE_MARK) || tokens.get(next).is(SqlLexer.STRING)) {
      return new ExecSqlStatement.Plain(
          CursorBuilder.declare(head, new DynamicStatement.ExecuteImmediate(value())));
    }
    return next + 1 == tokens.size()
        ? new ExecSqlStatement.Plain(
            CursorBuilder.declare(head, new DynamicStatement.Execute(name(), List.of())))
        : null;
  }

  private List<Expression> list(Supplier<Expression> element) {
    List<Expression> elements = new ArrayList<>();
    do {
      elements.add(element.get());
    } while (takes(","));
    return List.copyOf(elements);
  }

  private Expression value() {
    SqlToken token = tokens.get(next);
    if (token.is(SqlLexer.STRING) || token.is(SqlLexer.NUMBER) || token.is(SqlLexer.NULL)) {
      next++;
      Tokens alone = new Tokens(token.getText(), SqlToken.position(token));
      return ExpressionBuilder.expression(
          new Grammar(alone).read(SqlParser::wholeExpression).expression());
    }
    return variable();
  }

  private Expression.HostVariable variable() {
    require(":", "a host variable, such as :name");
    List<Name> path = new ArrayList<>();
    do {
      path.add(name());
    } while (takes("."));
    return new Expression.HostVariable(List.copyOf(path));
  }

  /** Older precompilers allow a colon before a label. */
  private String javaName() {
    takes(":");
    StringJoiner path = new StringJoiner(".");
    do {
      path.add(name().text());
    } while (takes("."));
    return path.toString();
  }

  private Name name() {
    if (!tokens.get(next).isName()) {
      throw expected("a name");
    }
    return Names.name(tokens.get(next++));
  }

  private boolean takes(String words) {
    Phrase phrase = Phrase.of(words);
    boolean found = next + phrase.words().size() <= tokens.size() && phrase.standsAt(tokens, next);
    next += found ? phrase.words().size() : 0;
    return found;
  }

  private void require(String words, String description) {
    if (!takes(words)) {
      throw expected(description);
    }
  }

  private Refusal expected(String description) {
    return Refusal.syntax(tokens.get(next), "expected " + description);
  }
}
