package io.rowhold.internal.feature.transfer;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Limits;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.ValueText;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the numbers of one file, which has one decimal mark. Unless DECIMAL names it, a number that
 * can be read in only one way settles it. One like {@code 1,234} is taken as a fraction for the
 * time being, and the load fails unless some other number proves that right.
 */
final class NumberReader {
  private static final Pattern POINTED = pattern('.', ',');
  private static final Pattern WITH_COMMA = pattern(',', '.');
  private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

  private record Assumption(char mark, String text, String place) {}

  private final boolean pointIsUsual;
  private @Nullable Character mark;
  private String reason = "DECIMAL says so";
  private @Nullable Assumption assumption;

  /** Where the point is usual, {@code 1.234} needs no proof, though it can still be disproved. */
  NumberReader(@Nullable Character mark, boolean pointIsUsual) {
    this.mark = mark;
    this.pointIsUsual = pointIsUsual;
  }

  private static Pattern pattern(char decimal, char grouping) {
    String grouped =
        "[1-9]\\d{0,2}(?<group>["
            + grouping
            + " '\u2019\u00A0\u202F])(?:\\d{2}\\k<group>){0,9}\\d{3}(?:\\k<group>\\d{3}){0,99}";
    return Pattern.compile(
        "(?<sign>[-+\u2212]?)(?=["
            + decimal
            + "]?\\d)(?<whole>\\d*+|"
            + grouped
            + ")(?:["
            + decimal
            + "](?<fraction>\\d*+))?(?<exponent>[eE][-+]?\\d{1,6})?");
  }

  /** The place is that of the field, for a message that can only be given later. */
  Object read(String text, DataType type, Supplier<String> place) throws SQLException {
    if (needsNoInterpreting(text, type)) {
      return Conversions.convert(new BigDecimal(text), type);
    }
    if (!type.isExactNumber() && NOT_FINITE.contains(text)) {
      return Conversions.convert(text, type);
    }
    Matcher parts = match(text, type, place);
    String sign = parts.group("sign").isEmpty() || parts.group("sign").equals("+") ? "" : "-";
    String group = parts.group("group");
    String whole = group == null ? parts.group("whole") : parts.group("whole").replace(group, "");
    String plain =
        sign
            + whole
            + "."
            + requireNonNullElse(parts.group("fraction"), "")
            + requireNonNullElse(parts.group("exponent"), "");
    BigDecimal number = new BigDecimal(plain);
    if (type.isInteger() && number.scale() > 0 && number.stripTrailingZeros().scale() > 0) {
      throw invalid(
          text,
          "is not a whole number, as "
              + type
              + " needs. Correct it or, if the mark separates thousands, name the other one with"
              + " DECIMAL.");
    }
    if (type.isExactNumber() && number.scale() < 0) {
      throw invalid(
          text,
          "has lost its last digits, as spreadsheets shorten long numbers. Save the column with all"
              + " its digits.");
    }
    boolean negativeZero = number.signum() == 0 && !sign.isEmpty();
    return Conversions.convert(negativeZero ? (Object) (-0.0) : number, type);
  }

  /** Fails if a number was read in a way that the rest of the file has not proved right. */
  void requireSettled() throws SQLException {
    if (assumption != null
        && (mark == null
            ? !(pointIsUsual && assumption.mark() == '.')
            : mark != assumption.mark())) {
      throw Condition.INVALID_VALUE.error(
          assumption.place()
              + ": "
              + ValueText.quote(assumption.text())
              + " "
              + ambiguity(assumption.mark()));
    }
  }

  /**
   * Most numbers are only digits, with a point that is known to be the mark. Matching them would be
   * half a load's time.
   */
  private boolean needsNoInterpreting(String text, DataType type) {
    int point = type.isInteger() || !Objects.equals(mark, '.') ? -1 : text.indexOf('.', 1);
    for (int i = 0; i < text.length(); i++) {
      if (i != point && (text.charAt(i) < '0' || text.charAt(i) > '9')) {
        return false;
      }
    }
    return text.length() <= Limits.NUMBER_DIGITS;
  }

  private Matcher match(String text, DataType type, Supplier<String> place) throws SQLException {
    if (text.length() > Limits.NUMBER_DIGITS) {
      throw Condition.OVER_LIMIT.error(
          ValueText.quote(text)
              + " is too long for a number, which has at most "
              + Limits.NUMBER_DIGITS
              + " digits.");
    }
    Matcher usual = (Objects.equals(mark, ',') ? WITH_COMMA : POINTED).matcher(text);
    boolean fitsUsual = usual.matches();
    char written = text.indexOf(',') >= 0 ? ',' : '.';
    if (fitsUsual && (mark != null || text.indexOf(written) < 0)) {
      return usual;
    }
    Matcher other = (Objects.equals(mark, ',') ? POINTED : WITH_COMMA).matcher(text);
    boolean fitsOther = other.matches();
    if (!fitsUsual && !fitsOther) {
      throw invalid(
          text,
          "is not a valid " + type + ". Write only the number, or leave the field empty for NULL.");
    }
    if (mark != null) {
      throw invalid(
          text,
          "doesn't have the file's decimal mark, which is '"
              + mark
              + "' since "
              + reason
              + ". Correct it, or use DECIMAL '"
              + otherMark(mark)
              + "'.");
    }
    if (fitsUsual && fitsOther) {
      if (assumption == null) {
        assumption = new Assumption(written, text, place.get());
      } else if (assumption.mark() != written) {
        throw invalid(text, ambiguity(written));
      }
      return written == '.' ? usual : other;
    }
    mark = fitsUsual ? '.' : ',';
    reason = "it has " + ValueText.quote(text);
    return fitsUsual ? usual : other;
  }

  private static String ambiguity(char written) {
    return "may be a fraction or a number of thousands. Add DECIMAL '"
        + written
        + "' for the first, or DECIMAL '"
        + otherMark(written)
        + "' for the second.";
  }

  private static char otherMark(char mark) {
    return mark == '.' ? ',' : '.';
  }

  private static SQLException invalid(String text, String problem) {
    return Condition.INVALID_VALUE.error(ValueText.quote(text) + " " + problem);
  }
}
