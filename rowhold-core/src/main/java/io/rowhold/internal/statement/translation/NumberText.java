package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import java.sql.SQLException;

/** The text that Teradata mode makes of a number with no FORMAT. Other values stay as they are. */
public final class NumberText {
  private static final int BYTEINT_WIDTH = 4;
  private static final int SMALLINT_WIDTH = 6;
  private static final int INTEGER_WIDTH = 11;
  private static final int MOST_DIGITS = 38;

  private NumberText() {}

  /**
   * As CAST and TRIM give it: a fraction has no zero before its point. A FORMAT's blanks go in both
   * modes.
   */
  public static Typed trimmed(Typed value, SessionMode mode) throws SQLException {
    if (value.type().isNumber() && value.traits().has(Traits.Trait.FORMAT)) {
      return Template.text("TRIM(:a)", Texts.unpadded(value));
    }
    boolean fraction =
        mode == SessionMode.TERADATA
            && value.is(DataType.Kind.DECIMAL)
            && (value.type().scale() > 0 || !value.type().isBounded());
    return fraction
        ? Template.text("REGEXP_REPLACE(:a, '^(-?)0[.]', '\\1.')", value.cast(DataType.TEXT))
        : value;
  }

  /**
   * As an implicit conversion gives it: at the right of a field that fits any value of its type.
   */
  public static Typed padded(Typed value, SessionMode mode) throws SQLException {
    if (mode != SessionMode.TERADATA
        || !value.type().isExactNumber()
        || value.traits().has(Traits.Trait.FORMAT)) {
      return value;
    }
    Typed text = Texts.unpadded(trimmed(value, mode));
    int width = width(value);
    if (width == 0) {
      return text;
    }
    return Template.text(
        value.is(DataType.Kind.BIGINT)
            ? "CASE WHEN LENGTH(:a) > :b THEN :a ELSE LPAD(:a, :b, ' ') END"
            : "LPAD(:a, :b, ' ')",
        text,
        Typed.of(width));
  }

  /**
   * Where Teradata's type may be narrower than Rowhold's, this errs on the short side, since text
   * that is too long gets cut.
   */
  private static int width(Typed number) {
    Expression node = number.expression();
    if (number.constant() instanceof Integer whole) {
      return whole == whole.byteValue()
          ? BYTEINT_WIDTH
          : whole == whole.shortValue() ? SMALLINT_WIDTH : INTEGER_WIDTH;
    } else if (number.is(DataType.Kind.DECIMAL)) {
      boolean declared =
          node instanceof Expression.Reference
              || node instanceof Expression.Parameter
              || node instanceof Expression.Cast;
      return declared && number.type().isBounded() && number.type().size() <= MOST_DIGITS
          ? number.type().size() + (number.type().scale() > 0 ? 2 : 1)
          : 0;
    } else if (number.is(DataType.Kind.SMALLINT)) {
      return number.traits().has(Traits.Trait.BYTEINT) && !(node instanceof Expression.Call)
          ? BYTEINT_WIDTH
          : SMALLINT_WIDTH;
    }
    return node instanceof Expression.Case ? 0 : INTEGER_WIDTH;
  }
}
