package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATNConfig;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.antlr.v4.runtime.tree.ParseTree;

/** Words a syntax error. It never repeats a string, or anything else that may be a password. */
final class SyntaxErrors {
  private static final int LONGEST_ECHO = 40;
  private static final int MOST_CHOICES = 8;
  private static final String STATEMENT = "a statement";
  private static final String END = "the end of the statement";
  private static final Set<String> BEFORE_SECRETS =
      Set.of("CONNECT", "DBE", "PASSWORD", "IDENTIFIED");

  private SyntaxErrors() {}

  static Refusal describe(RecognitionException error, Tokens tokens) {
    SqlToken found = (SqlToken) error.getOffendingToken();
    String choices = choices(expected(error));
    if (!choices.equals(STATEMENT) && followsSteps(error)) {
      choices += " or " + STATEMENT;
    }
    return Refusal.syntax(found, "found " + found(found, tokens) + ", expected " + choices);
  }

  /** A word that starts no known statement ends the list of steps before it. */
  static boolean followsSteps(RecognitionException error) {
    ParseTree last = error.getCtx();
    do {
      last = last.getChild(last.getChildCount() - 1);
    } while (last instanceof SqlParser.BranchContext);
    return last instanceof SqlParser.StepsContext;
  }

  private static String found(SqlToken token, Tokens tokens) {
    return switch (token.getType()) {
      case Token.EOF -> END;
      case SqlParser.STRING, SqlParser.BINARY_STRING, SqlParser.BIT_STRING -> "a string";
      case SqlParser.QUOTED_NAME -> "a quoted name";
      default -> maybeSecret(token, tokens) ? "other text" : '"' + shortened(token.getText()) + '"';
    };
  }

  private static boolean maybeSecret(SqlToken token, Tokens tokens) {
    for (int i = token.getTokenIndex() - 1; i >= 0 && !tokens.get(i).is(SqlParser.SEMICOLON); i--) {
      if (BEFORE_SECRETS.contains(tokens.get(i).word)) {
        return true;
      }
    }
    return false;
  }

  private static String shortened(String text) {
    return text.length() <= LONGEST_ECHO ? text : text.substring(0, LONGEST_ECHO) + "...";
  }

  private static IntervalSet expected(RecognitionException error) {
    if (!(error instanceof NoViableAltException choice) || choice.getDeadEndConfigs() == null) {
      return error.getExpectedTokens();
    }
    IntervalSet expected = new IntervalSet();
    for (ATNConfig deadEnd : choice.getDeadEndConfigs()) {
      expected.addAll(SqlParser._ATN.nextTokens(deadEnd.state));
    }
    expected.remove(Token.EPSILON);
    return expected;
  }

  private static String choices(IntervalSet expected) {
    if (expected.contains(SqlParser.FETCH) && expected.contains(SqlParser.CHECK)) {
      return STATEMENT;
    } else if (expected.contains(SqlParser.CAST)) {
      return "an expression";
    } else if (expected.contains(SqlParser.BARS)) {
      return "an operator, \",\" or \")\"";
    } else if (expected.contains(SqlParser.SELECT) && !expected.contains(SqlParser.WORD)) {
      return expected.contains(SqlParser.DEFAULT) ? "VALUES or a query" : "a query";
    }
    IntervalSet inNames =
        expected.contains(SqlParser.WORD)
            ? SqlParser._ATN.nextTokens(SqlParser._ATN.ruleToStartState[SqlParser.RULE_identifier])
            : new IntervalSet();
    List<String> choices =
        expected.toList().stream()
            .filter(type -> type != SqlParser.DASH || !expected.contains(SqlParser.NUMBER))
            .filter(type -> type != SqlParser.ATTRIBUTE_OPEN && type != SqlParser.BARE_VALUES)
            .map(type -> inNames.contains(type) ? "a name" : display(type))
            .distinct()
            .sorted()
            .toList();
    if (choices.size() > MOST_CHOICES) {
      return String.join(", ", choices.subList(0, MOST_CHOICES)) + " or the like";
    }
    int last = choices.size() - 1;
    return (last == 0 ? "" : String.join(", ", choices.subList(0, last)) + " or ")
        + choices.get(last);
  }

  private static String display(int type) {
    return switch (type) {
      case Token.EOF -> END;
      case SqlParser.STRING -> "a string";
      case SqlParser.NUMBER, SqlParser.SUFFIXED_NUMBER -> "a number";
      case SqlParser.VARIABLE_MARK, SqlParser.COLON, SqlParser.PLACEHOLDER -> "a variable";
      case SqlParser.QUERY_OPEN -> "a subquery";
      default -> SqlParser.VOCABULARY.getDisplayName(type).replace('\'', '"');
    };
  }
}
