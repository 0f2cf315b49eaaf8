package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.translation.Cases;
import io.rowhold.internal.statement.translation.Texts;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Turns SIMILAR TO into a regular expression that both engines read alike. */
final class SimilarPatterns {
  private static final String ANY_CHARACTER = "[\\s\\S]";
  private static final Set<String> CLASSES =
      Set.of("alpha", "upper", "lower", "digit", "space", "alnum");

  private final String pattern;
  private final String escape;
  private final StringBuilder regex = new StringBuilder();
  private int index;

  private SimilarPatterns(String pattern, String escape) {
    this.pattern = pattern;
    this.escape = escape;
  }

  static boolean isTest(Expression.Opaque form) {
    return form.text().contains(" SIMILAR TO ");
  }

  /** The operands are the text, the pattern and perhaps the escape character. */
  static Typed test(Expression.Opaque form, List<Typed> operands, SessionMode mode)
      throws SQLException {
    boolean blind = Cases.areBlind(operands.subList(0, 2), mode);
    Object escape = mode == SessionMode.TERADATA ? "" : "\\";
    if (operands.size() > 2) {
      escape = operands.get(2).constant();
    }
    if (operands.get(1).constant() instanceof String pattern && escape instanceof String marker) {
      String regex = new SimilarPatterns(pattern, marker).translated();
      return Typed.apply(
          Primitive.REGEXP_LIKE,
          Texts.of(operands.get(0)),
          Typed.of(regex),
          Typed.of(blind ? "i" : "c"));
    } else if (blind || mode == SessionMode.TERADATA) {
      throw Condition.NOT_SUPPORTED.error(
          "Not supported: SIMILAR TO with a pattern that is no literal, in Teradata mode or on text that ignores case. Use REGEXP_SIMILAR.");
    }
    return Typed.condition(new Expression.Opaque(form.text(), Typed.expressions(operands)));
  }

  private String translated() throws SQLException {
    if (escape.length() > 1) {
      throw invalid("has an ESCAPE of more than one character");
    }
    boolean inBrackets = false;
    while (index < pattern.length()) {
      char next = pattern.charAt(index++);
      if (escape.indexOf(next) == 0) {
        if (index == pattern.length()) {
          throw invalid("ends in its escape character");
        }
        literal(pattern.charAt(index++));
      } else if (inBrackets) {
        inBrackets = next != ']';
        member(next);
      } else {
        inBrackets = next == '[';
        outsideBrackets(next);
      }
    }
    return "^(?:" + regex + ")$";
  }

  private void outsideBrackets(char next) {
    switch (next) {
      case '%' -> regex.append("(?:" + ANY_CHARACTER + "*)");
      case '_' -> regex.append(ANY_CHARACTER);
      case '(' -> regex.append("(?:");
      case ')', '|', '*', '+', '?', '{', '}', '[', ',' -> regex.append(next);
      default -> literal(next);
    }
  }

  private void member(char next) throws SQLException {
    int classEnd = pattern.indexOf(":]", index + 1);
    if (next == '[' && pattern.startsWith(":", index) && classEnd > 0) {
      String name = pattern.substring(index + 1, classEnd).toLowerCase(Locale.ROOT);
      if (!CLASSES.contains(name)) {
        throw invalid("has the unknown class " + name);
      }
      regex.append("[:").append(name).append(":]");
      index = classEnd + 2;
    } else if (next == ']' || next == '-' || next == '^') {
      regex.append(next);
    } else {
      literal(next);
    }
  }

  private void literal(char character) {
    regex.append("\\.^$|?*+()[]{}-&".indexOf(character) < 0 ? "" : "\\").append(character);
  }

  private static SQLException invalid(String problem) {
    return Condition.INVALID_VALUE.error("The pattern of SIMILAR TO " + problem + ". Correct it.");
  }
}
