package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.grammar.SqlLexer;
import io.rowhold.internal.sql.tree.ConnectionStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.ExecSqlStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.HostName;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Statement;
import java.io.Reader;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;

/**
 * Reads what follows EXEC SQL, both for the precompiler and when the program runs. Errors are as
 * {@link Parser}'s.
 */
public final class ExecSqlParser {
  private static final List<String> DECLARE_SECTION = List.of("BEGIN", "DECLARE", "SECTION");
  private static final List<Phrase> PROCEDURE =
      Phrase.all("CREATE|REPLACE PROCEDURE", "CREATE OR REPLACE PROCEDURE");

  /**
   * Kinds of statement that the grammar leaves to the engines. Any other that it can't read is
   * taken for a mistake.
   */
  private static final List<Phrase> LEFT_TO_ENGINES =
      Phrase.all(
          "ALTER|ANALYZE|CHECKPOINT|CLUSTER|COMMENT|DO|GRANT|NOTIFY|REFRESH|REINDEX|REVOKE|TRUNCATE|VACUUM",
          "CREATE|DROP DOMAIN|EXTENSION|FUNCTION|MATERIALIZED|POLICY|ROLE|TRIGGER|TYPE|USER",
          "CREATE OR REPLACE FUNCTION|TRIGGER",
          "SET SCHEMA|SEARCH_PATH|ROLE|TIME");

  private static final Set<CursorStatement.Direction> BULK_DIRECTIONS =
      Set.of(
          CursorStatement.Direction.NEXT,
          CursorStatement.Direction.FIRST,
          CursorStatement.Direction.ABSOLUTE);

  private ExecSqlParser() {}

  /**
   * How many characters stand before the semicolon that ends the first statement, or -1 if none
   * does.
   */
  public static int length(Reader text, Position origin) throws SQLException {
    try {
      Tokenizer tokenizer = new Tokenizer(new SourceText(text, origin));
      StatementEnd end = new StatementEnd();
      List<String> words = new ArrayList<>();
      for (var token = AtClause.read(tokenizer).next();
          !token.is(Token.EOF);
          token = tokenizer.nextToken()) {
        if (token.getChannel() != Token.DEFAULT_CHANNEL) {
          continue;
        }
        if (end.isAt(token) || (token.is(SqlLexer.SEMICOLON) && words.equals(DECLARE_SECTION))) {
          return token.getStartIndex();
        }
        words.add(token.word);
      }
      return -1;
    } catch (Refusal refusal) {
      throw refusal.toError();
    }
  }

  /** Reads one statement, whose first character stands at {@code origin} in its file. */
  public static ParsedExecSql parse(String text, Position origin) throws SQLException {
    try {
      AtClause at = AtClause.read(new Tokenizer(SourceText.ofStatement(text, origin)));
      Tokens tokens = new Tokens(at.blankedIn(text), origin);
      boolean procedure = Phrase.anyAt(PROCEDURE, tokens, 0);
      boolean keepsLayout =
          procedure
              || IntStream.range(0, tokens.size())
                  .anyMatch(i -> tokens.get(i).getText().contains("\n"));
      Map<HostName, Position> places =
          new LinkedHashMap<>(procedure ? Map.of() : HostTokens.rewrite(tokens));
      if (at.connection() instanceof Expression.HostVariable host) {
        places.put(HostName.of(host), at.place());
      }
      ExecSqlStatement statement = statement(tokens);
      if (at.connection() != null && !runsOnConnection(statement)) {
        throw Refusal.syntax(
            at.next(), "this statement doesn't run on a connection, so it takes no AT");
      }
      return new ParsedExecSql(
          statement, at.connection(), places, tokens.placeholderCount(), keepsLayout);
    } catch (Refusal refusal) {
      throw refusal.toError();
    }
  }

  private static boolean runsOnConnection(ExecSqlStatement statement) {
    return !(statement instanceof ExecSqlStatement.Directive
        || statement instanceof ExecSqlStatement.Explain
        || (statement instanceof ExecSqlStatement.Plain plain
            && plain.statement() instanceof ConnectionStatement));
  }

  private static ExecSqlStatement statement(Tokens tokens) throws SQLException {
    if (tokens.get(0).word.equals("BULK")) {
      SqlToken bulk = tokens.all().remove(0);
      return bulk(checked(tokens), bulk);
    }
    ExecSqlStatement own = ExecSqlSyntax.read(tokens);
    return own == null ? new ExecSqlStatement.Plain(checked(tokens)) : own;
  }

  private static Statement checked(Tokens tokens) throws SQLException {
    Statement statement = Parser.tree(tokens);
    Statement inner =
        statement instanceof CursorStatement.Declare declare ? declare.query() : statement;
    if (inner instanceof NativeStatement nativeSql
        && nativeSql.unread() != null
        && !Phrase.anyAt(LEFT_TO_ENGINES, tokens, 0)
        && !Phrase.anyAt(PROCEDURE, tokens, 0)) {
      throw nativeSql
          .problemPosition()
          .mark(
              Condition.SYNTAX_ERROR.error(
                  nativeSql.problem() + " If this is an engine's own SQL, put NATIVE before it."));
    }
    return statement;
  }

  private static ExecSqlStatement bulk(Statement statement, SqlToken at) {
    if (statement instanceof DataStatement.Select select) {
      return bulk(
          new DataStatement.Select(select.locks(), select.query(), List.of(), select.forUpdate()),
          select.into(),
          at,
          "INTO :array, ... [, :start [, :count]]");
    } else if (statement instanceof CursorStatement.Fetch fetch) {
      if (!BULK_DIRECTIONS.contains(fetch.direction())) {
        throw Refusal.syntax(
            at, "BULK FETCH reads forwards, so it takes only NEXT, FIRST or ABSOLUTE");
      }
      return bulk(
          new CursorStatement.Fetch(fetch.cursor(), fetch.direction(), fetch.count(), List.of()),
          fetch.into(),
          at,
          "INTO :array, ... [, :start [, :count]]");
    } else if (statement instanceof DataStatement.Insert insert) {
      if (insert.returning() != null) {
        throw Refusal.syntax(at, "BULK INSERT takes no RETURNING. Insert the rows one by one");
      }
      if (insert.onConflict() != null
          && !Nodes.find(insert.onConflict(), Expression.HostVariable.class).isEmpty()) {
        throw Refusal.syntax(
            at, "in BULK INSERT, ON CONFLICT takes no host variable. Use EXCLUDED");
      }
      List<Expression> values =
          insert.rows().body() instanceof Query.Values rows && rows.rows().size() == 1
              ? rows.rows().get(0)
              : List.of();
      Query none = Query.of(new Query.Values(List.of()));
      return bulk(
          insert.withRows(insert.columns(), none),
          values,
          at,
          "VALUES (:array, ... [, :start [, :count]])");
    }
    throw Refusal.syntax(at, "BULK goes before SELECT, FETCH or INSERT");
  }

  private static ExecSqlStatement bulk(
      Statement statement, List<Expression> parts, SqlToken at, String form) {
    if (parts.isEmpty()
        || !(parts.get(0) instanceof Expression.HostVariable)
        || !parts.stream().allMatch(ExecSqlParser::isBulkPart)) {
      throw Refusal.syntax(at, "this BULK statement takes " + form);
    }
    return new ExecSqlStatement.Bulk(statement, parts);
  }

  private static boolean isBulkPart(Expression part) {
    return part instanceof Expression.HostVariable
        || (part instanceof Expression.Literal literal && literal.value() instanceof Integer);
  }
}
