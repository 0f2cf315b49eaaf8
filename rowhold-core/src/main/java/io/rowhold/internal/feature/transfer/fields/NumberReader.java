package io.rowhold.internal.feature.transfer.fields;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Limits;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.LoadOptions;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.ValueText;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads the numbers of one column. While the file's decimal mark is open, one like {@code 1,234} is
 * taken as a fraction, and the load fails unless some other number proves that right.
 */
final class NumberReader {
  private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");
  private static final int GROUP_DIGITS = 3;

  private record Assumption(char mark, String text, long line) {}

  private final DataType type;
  private final Notation notation;
  private final DecimalMark mark;
  private @Nullable Assumption assumption;
  private final Sides sides = new Sides();
  private boolean hasUnit;
  private boolean lacksPoint;
  private @Nullable String currency;
  private boolean doubtsFile;

  NumberReader(DataType type, Notation notation, DecimalMark mark) {
    this.type = type;
    this.notation = notation;
    this.mark = mark;
    currency = notation.currency();
  }

  Object read(String text, long line) throws SQLException {
    if (text.length() > Limits.NUMBER_DIGITS) {
      throw Condition.OVER_LIMIT.error(
          ValueText.quote(text)
              + " is too long for a number, which has at most "
              + Limits.NUMBER_DIGITS
              + " digits.");
    }
    if (needsNoInterpreting(text)) {
      // Before the mark is settled, only whole numbers come this way.
      lacksPoint = true;
      BigDecimal plain = new BigDecimal(text.replace(',', '.'));
      sides.see(plain.signum(), false, text, line);
      return Conversions.convert(plain, type);
    }
    if (!type.isExactNumber() && NOT_FINITE.contains(text)) {
      return Conversions.convert(text, type);
    }
    Amount amount = Amount.of(text, notation);
    if (amount == null) {
      throw noNumber(text);
    }
    BigDecimal number = size(amount, text, line);
    checkCurrency(amount.currency(), text);
    if (type.isExactNumber() && number.scale() < 0) {
      throw invalid(
          text,
          "has lost its last digits, as spreadsheets shorten long numbers. Save the column with all its digits.");
    }
    number = amount.isPercent() ? percentage(number, text) : number;
    if (type.isInteger() && !isWhole(number)) {
      throw invalid(
          text,
          "is not a whole number, as "
              + type
              + " needs. Correct it or, if the mark separates thousands, name the other one with DECIMAL.");
    }
    sides.see(
        amount.isNegative() ? -number.signum() : number.signum(), amount.isMarked(), text, line);
    if (!amount.isNegative()) {
      return Conversions.convert(number, type);
    }
    return Conversions.convert(
        number.signum() == 0 && !type.isExactNumber() ? (Object) (-0.0) : number.negate(), type);
  }

  /** Settles the mark ahead of time, if this number can have only one. */
  void preview(String text) {
    try {
      Amount amount = text.length() > Limits.NUMBER_DIGITS ? null : Amount.of(text, notation);
      if (amount != null && !mark.isSettled()) {
        boolean pointed = DecimalMark.read(amount.digits(), '.') != null;
        if (pointed != (DecimalMark.read(amount.digits(), ',') != null)) {
          mark.settle(pointed ? '.' : ',', text);
        }
      }
    } catch (SQLException refusedInItsTurn) {
      // It proves nothing.
    }
  }

  /** Whether a number has been refused that may be right, while those before it were misread. */
  boolean doubtsFile() {
    return doubtsFile;
  }

  /** Fails if a number was read in a way that the rest of the file has not proved right. */
  void requireSettled(LongFunction<String> place) throws SQLException {
    sides.requireSettled(place, notation);
    if (assumption != null
        && !(mark.isSettled()
            ? mark.mark() == assumption.mark()
            : assumption.mark() == '.' && trustsPoint())) {
      throw Condition.INVALID_VALUE.error(
          place.apply(assumption.line())
              + ": "
              + ValueText.quote(assumption.text())
              + " "
              + ambiguity(assumption.mark()));
    }
  }

  private boolean trustsPoint() {
    boolean fixedScale = type.isInteger() || (type.isExactNumber() && type.isBounded());
    if (hasUnit || (fixedScale && type.scale() < GROUP_DIGITS)) {
      return false;
    }
    return switch (mark.trust()) {
      case ALWAYS -> true;
      // A DECIMAL with no size keeps each number's own scale, and UNLOAD writes that.
      case IF_UNIFORM -> !lacksPoint || (type.isExactNumber() && !fixedScale);
      case NEVER -> false;
    };
  }

  /**
   * Most numbers are only digits, with a mark that is known. Matching them would be half a load's
   * time.
   */
  private boolean needsNoInterpreting(String text) {
    int first = type.isExactNumber() && text.length() > 1 && text.charAt(0) == '-' ? 1 : 0;
    int point = type.isInteger() || !mark.isSettled() ? -1 : text.indexOf(mark.mark(), first + 1);
    for (int i = first; i < text.length(); i++) {
      if (i != point && (text.charAt(i) < '0' || text.charAt(i) > '9')) {
        return false;
      }
    }
    return true;
  }

  /** The number without its sign. */
  private BigDecimal size(Amount amount, String text, long line) throws SQLException {
    String digits = amount.digits();
    char likely = mark.isSettled() ? mark.mark() : digits.indexOf(',') >= 0 ? ',' : '.';
    BigDecimal number = DecimalMark.read(digits, likely);
    if (number != null && mark.isSettled()) {
      return number;
    }
    BigDecimal otherwise = DecimalMark.read(digits, DecimalMark.other(likely));
    if (otherwise == null && number == null) {
      throw noNumber(text);
    }
    if (mark.isSettled()) {
      doubtsFile |= !mark.isGiven();
      throw invalid(
          text,
          "doesn't have the file's decimal mark, which is '"
              + likely
              + "' since "
              + mark.reason()
              + ". Correct it, or use DECIMAL '"
              + DecimalMark.other(likely)
              + "'.");
    }
    if (number == null || otherwise == null) {
      mark.settle(number == null ? DecimalMark.other(likely) : likely, text);
      return requireNonNull(number == null ? otherwise : number);
    }
    if (digits.indexOf(likely) < 0) {
      lacksPoint = true;
    } else {
      hasUnit |= amount.currency() != null || amount.isPercent();
      assume(new Assumption(likely, text, line), number);
    }
    return number;
  }

  private void assume(Assumption next, BigDecimal fraction) throws SQLException {
    if ((assumption != null && assumption.mark() != next.mark())
        || (type.isInteger() && !isWhole(fraction))) {
      doubtsFile = true;
      throw invalid(next.text(), ambiguity(next.mark()));
    }
    assumption = requireNonNullElse(assumption, next);
  }

  /** The column keeps no currency, so amounts in two would pass for amounts in one. */
  private void checkCurrency(@Nullable String found, String text) throws SQLException {
    if (found == null || notation.anyCurrency()) {
      return;
    }
    if (currency != null && !currency.equalsIgnoreCase(found)) {
      doubtsFile |= notation.currency() == null;
      throw invalid(
          text,
          "is not in "
              + currency
              + (notation.currency() == null
                  ? ", as the amounts above it are"
                  : ", as CURRENCY demands")
              + ". Convert it, or add CURRENCY ANY to load each amount without its currency.");
    }
    currency = requireNonNullElse(currency, found);
  }

  private BigDecimal percentage(BigDecimal number, String text) throws SQLException {
    if (notation.percent() == null) {
      throw invalid(
          text,
          "is a percentage. Add PERCENT AS FRACTION to store 5% as 0.05, or PERCENT AS WRITTEN to store it as 5.");
    }
    return notation.percent() == LoadOptions.Percent.FRACTION
        ? number.scaleByPowerOfTen(-2)
        : number;
  }

  private SQLException noNumber(String text) {
    return invalid(
        text,
        "is not a valid "
            + type
            + ". Write only the number, or leave the field empty for NULL. "
            + (text.chars().anyMatch(Character::isDigit)
                ? "If a word in it is a currency, name that with CURRENCY."
                : "If it stands for no value, add NULL " + ValueText.quote(text) + "."));
  }

  private static boolean isWhole(BigDecimal number) {
    return number.scale() <= 0 || number.stripTrailingZeros().scale() <= 0;
  }

  private static String ambiguity(char written) {
    return "may be a fraction or a number of thousands. Add DECIMAL '"
        + written
        + "' for the first, or DECIMAL '"
        + DecimalMark.other(written)
        + "' for the second.";
  }

  private static SQLException invalid(String text, String problem) {
    return Condition.INVALID_VALUE.error(ValueText.quote(text) + " " + problem);
  }
}
