package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlLexer;
import java.util.List;

/**
 * Tells the parentheses of Teradata's postfix casts, as in {@code x (INTEGER)}, from those of
 * calls.
 */
final class AttributeLists {
  private static final String TYPES =
      "BYTEINT|SMALLINT|INTEGER|INT|BIGINT|FLOAT|DECIMAL|DEC|NUMERIC|CHAR|CHARACTER|VARCHAR|VARBYTE|CASESPECIFIC|UPPERCASE";

  private static final List<Phrase> CERTAIN =
      Phrase.all(
          TYPES + " )|,|(|FORMAT",
          "NAMED _ )|,",
          "CHARACTER|CHAR SET",
          "INTERVAL YEAR|MONTH|DAY|HOUR|MINUTE|SECOND",
          "NOT CASESPECIFIC|CS",
          "DATE|TIME|TIMESTAMP FORMAT",
          "DATE|TIME|TIMESTAMP , NAMED",
          "TIME|TIMESTAMP|BYTE ( _ )");

  private static final List<Phrase> BEFORE_STRING =
      Phrase.all("FORMAT|TITLE", "DATE|TIME|TIMESTAMP , FORMAT|TITLE");

  /** These are also usual names of columns. */
  private static final Phrase POSSIBLE = Phrase.of("DATE|TIME|TIMESTAMP|CS|UC )");

  /** After these, parentheses with one such name in them hold an argument or a column. */
  private static final Phrase TAKES_NAME =
      Phrase.of(
          "MAX|MIN|COUNT|SUM|AVG|ABS|TRIM|UPPER|LOWER|LENGTH|YEAR|MONTH|DAY|HOUR|DATE|TRUNC|TO_CHAR|LAST_DAY|LAG|LEAD"
              + "|TYPE|PERIOD|MEDIAN|RANK|HASHROW|FIRST_VALUE|LAST_VALUE|ARRAY_AGG|AGE|TD_DAY_OF_WEEK|KEY|INDEX|INSERT|INS|ROW|MOD|IF|ELSEIF|WHILE|UNTIL");

  private static final Phrase PERIOD_TYPE = Phrase.of("PERIOD ( DATE|TIME|TIMESTAMP");

  private static final Phrase BEFORE_OBJECT =
      Phrase.of(
          "INTO|INSERT|INS|TABLE|CT|VIEW|REFERENCES|CALL|PROCEDURE|INDEX|AS|RECURSIVE|EXISTS");

  private static final List<Phrase> CREATE_INDEX =
      Phrase.all("CREATE INDEX", "CREATE UNIQUE INDEX");

  private AttributeLists() {}

  static boolean opensAt(Tokens tokens, int open) {
    return open > 0
        && endsOperand(tokens.get(open - 1))
        && (Phrase.anyAt(CERTAIN, tokens, open + 1)
            || BEFORE_STRING.stream()
                .anyMatch(
                    phrase ->
                        phrase.standsAt(tokens, open + 1)
                            && tokens.get(open + 1 + phrase.words().size()).is(SqlLexer.STRING))
            || (POSSIBLE.standsAt(tokens, open + 1)
                && !TAKES_NAME.standsAt(tokens, open - 1)
                && !isCalendarFunction(tokens.get(open - 1).word)))
        && !followsObjectName(tokens, open)
        && !isPeriodType(tokens, open);
  }

  /** As in {@code stay PERIOD(DATE)}. Where a value may start, PERIOD is a column's name. */
  private static boolean isPeriodType(Tokens tokens, int open) {
    return open > 1
        && PERIOD_TYPE.standsAt(tokens, open - 1)
        && (endsOperand(tokens.get(open - 2)) || tokens.get(open - 2).is(SqlLexer.AS));
  }

  private static boolean endsOperand(SqlToken token) {
    return switch (token.getType()) {
      case SqlLexer.CLOSE_PARENTHESIS,
          SqlLexer.STRING,
          SqlLexer.NUMBER,
          SqlLexer.PLACEHOLDER,
          SqlLexer.END,
          SqlLexer.NULL ->
          true;
      // The reserved keywords come first among the types of token, and WITH is the last of them.
      default -> token.isName() && token.getType() > SqlLexer.WITH && !token.is(SqlLexer.BY);
    };
  }

  private static boolean followsObjectName(Tokens tokens, int open) {
    int start = open > 2 && tokens.get(open - 2).is(SqlLexer.DOT) ? open - 3 : open - 1;
    boolean indexed =
        start > 0 && tokens.get(start - 1).is(SqlLexer.ON) && Phrase.anyAt(CREATE_INDEX, tokens, 0);
    return tokens.get(start).isName()
        && start > 0
        && (indexed || BEFORE_OBJECT.standsAt(tokens, start - 1));
  }

  private static boolean isCalendarFunction(String word) {
    return word.startsWith("TD_") || word.contains("NUMBER_OF_");
  }
}
