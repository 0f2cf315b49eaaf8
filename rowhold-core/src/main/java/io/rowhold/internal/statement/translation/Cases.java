package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Which comparisons of text ignore case, and the blanks at its end. */
public final class Cases {
  private Cases() {}

  /** The traits of a stored column's values. Text is case-specific unless it says otherwise. */
  public static Traits ofColumn(DataType type, Traits stored) {
    return type.isText() && !stored.has(Traits.Trait.NOT_CASESPECIFIC)
        ? stored.with(Traits.Trait.CASESPECIFIC)
        : stored;
  }

  /** The traits of text that is made from these values. One that is case-specific decides. */
  public static Traits common(List<Typed> values) {
    Traits rule = rule(values);
    return values.stream().anyMatch(value -> value.has(Traits.Trait.UNICODE))
        ? rule.with(Traits.Trait.UNICODE)
        : rule;
  }

  /** Only what they say of case. */
  public static Traits rule(List<Typed> values) {
    for (Traits.Trait trait : List.of(Traits.Trait.CASESPECIFIC, Traits.Trait.NOT_CASESPECIFIC)) {
      if (values.stream().anyMatch(value -> value.traits().has(trait))) {
        return Traits.NONE.with(trait);
      }
    }
    return Traits.NONE;
  }

  /** Literals and variables go by the other operands and, failing those, by the mode. */
  public static boolean areBlind(List<Typed> operands, SessionMode mode) {
    Traits common = rule(operands);
    return (common.has(Traits.Trait.NOT_CASESPECIFIC)
            || (mode == SessionMode.TERADATA && !common.has(Traits.Trait.CASESPECIFIC)))
        && areText(operands);
  }

  /** The operands of a comparison, in the form in which they are compared. */
  public static List<Typed> comparable(List<Typed> operands, SessionMode mode) {
    if (areBlind(operands, mode)) {
      return operands.stream().map(Cases::folded).toList();
    }
    if (!areText(operands)) {
      return operands;
    } else if (operands.stream().anyMatch(operand -> operand.is(DataType.Kind.CHAR))) {
      return operands.stream().map(Cases::besideChar).toList();
    }
    return mode == SessionMode.TERADATA
            || operands.stream().anyMatch(operand -> operand.has(Traits.Trait.PADDED))
        ? operands.stream().map(Cases::trimmed).toList()
        : operands;
  }

  /** A CHAR ignores its own blanks, and so keeps its index. */
  private static Typed besideChar(Typed text) {
    if (text.constant() instanceof String literal) {
      return Typed.of(withoutEndBlanks(literal));
    }
    return text.is(DataType.Kind.VARCHAR) ? Typed.apply(Primitive.UNPADDED, text) : text;
  }

  private static String withoutEndBlanks(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  /**
   * Whether values may differ and still be equal, so that an engine can't sort or group them as
   * they are.
   */
  public static boolean isLoose(Typed value, SessionMode mode) {
    return value.type().isText()
        && value.constant() == null
        && !key(value, mode).equals(value.expression());
  }

  /** What a value is sorted and grouped by. */
  public static Expression key(Typed value, SessionMode mode) {
    return value.constant() == null
        ? comparable(List.of(value), mode).get(0).expression()
        : value.expression();
  }

  /** MIN or MAX. The value travels behind its key, after a separator that sorts before all text. */
  public static Typed extreme(Typed value, UnaryOperator<Typed> call, SessionMode mode)
      throws SQLException {
    if (!areBlind(List.of(value), mode) || !isLoose(value, mode)) {
      return call.apply(value);
    }
    Typed keyed =
        Template.text("REPLACE(:a, CHR(1), '') || ' ' || CHR(1) || :b", folded(value), value);
    return Template.text("REGEXP_REPLACE(:a, '^[^\\x01]*\\x01', '')", call.apply(keyed))
        .cast(value.type())
        .with(value.traits());
  }

  /**
   * A range that holds all text that equals the wanted but for blanks at its end, and that an index
   * can find.
   */
  public static Expression withPadding(Typed column, Typed wanted) throws SQLException {
    return Template.fill(":a BETWEEN :b AND :b || '0'", DataType.BOOLEAN, column, trimmed(wanted))
        .expression();
  }

  private static boolean areText(List<Typed> operands) {
    return operands.stream().allMatch(operand -> operand.type().isText() || operand.isNull());
  }

  private static Typed trimmed(Typed text) {
    return text.isNull() ? text : Typed.apply(Primitive.RTRIM, text);
  }

  /** The expression that the case-blind keys are on. */
  public static Typed folded(Typed text) {
    return upper(trimmed(text));
  }

  /** Teradata has no escape character unless one is given. */
  public static Typed like(Typed operand, Typed pattern, @Nullable Typed escape, SessionMode mode)
      throws SQLException {
    List<Typed> sides = List.of(Texts.unpadded(operand), Texts.unpadded(pattern));
    UnaryOperator<Typed> form = areBlind(sides, mode) ? Cases::upper : side -> side;
    Typed marker = escape == null && mode == SessionMode.TERADATA ? Typed.of("") : escape;
    return Typed.condition(
        new Expression.Like(
            form.apply(Texts.of(operand)).expression(),
            form.apply(mode == SessionMode.TERADATA ? Texts.of(pattern) : sides.get(1))
                .expression(),
            marker == null ? null : form.apply(marker).expression()));
  }

  static Typed upper(Typed text) {
    return text.isNull() ? text : Typed.apply(Primitive.UPPER, text);
  }
}
