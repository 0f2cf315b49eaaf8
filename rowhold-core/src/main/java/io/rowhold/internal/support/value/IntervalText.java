package io.rowhold.internal.support.value;

import io.rowhold.internal.sql.condition.Limits;
import io.rowhold.internal.sql.tree.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The text of an interval with fields. Its total is in months or in seconds. A program sees it as
 * PostgreSQL prints it, as in {@code 1 day 02:00:00}, and may also give it as in a literal.
 */
public final class IntervalText {
  private static final List<String> FIELDS =
      List.of("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND");
  private static final Map<String, Integer> SIZES =
      Map.of("YEAR", 12, "DAY", 86_400, "HOUR", 3_600, "MINUTE", 60);
  private static final Pattern PRINTED =
      Pattern.compile(
          "(?:([+-]?\\d+) years? ?)?(?:([+-]?\\d+) mons? ?)?(?:([+-]?\\d+) days? ?)?"
              + "(?:([+-]?)(\\d+):(\\d\\d):(\\d\\d(?:\\.\\d+)?))?");

  private IntervalText() {}

  /** Each field of a type, from its first to its last. */
  public static List<String> fields(DataType type) {
    List<String> ends = type.intervalFields();
    return FIELDS.subList(
        FIELDS.indexOf(ends.get(0)),
        Math.max(FIELDS.indexOf(ends.get(0)), FIELDS.indexOf(ends.get(ends.size() - 1))) + 1);
  }

  public static boolean countsMonths(DataType type) {
    return FIELDS.indexOf(type.intervalFields().get(0)) < FIELDS.indexOf("DAY");
  }

  /** In months or in seconds. */
  public static int size(String field) {
    return SIZES.getOrDefault(field, 1);
  }

  /** The type that has the fields of both, which both count months or both count seconds. */
  public static DataType wider(DataType left, DataType right) {
    List<String> both =
        FIELDS.stream()
            .filter(field -> fields(left).contains(field) || fields(right).contains(field))
            .toList();
    DataType type =
        DataType.interval(Stream.of(both.get(0), both.get(both.size() - 1)).distinct().toList());
    boolean unbounded =
        Stream.of(left, right)
            .anyMatch(each -> fields(each).contains("SECOND") && !each.isBounded());
    return unbounded ? type : type.sized(Math.max(left.size(), right.size()));
  }

  /** What stands before a field that is not the first. */
  public static String separator(String field) {
    return field.equals("MONTH") ? "-" : field.equals("HOUR") ? " " : ":";
  }

  /**
   * A regular expression for a literal's text, with a group for the sign and one for each field.
   */
  public static String form(DataType type) {
    StringBuilder form = new StringBuilder(" *([+-]?)");
    for (String field : fields(type)) {
      form.append(field.equals(type.intervalFields().get(0)) ? "" : separator(field));
      form.append(field.equals("SECOND") ? "([0-9]+[.]?[0-9]*)" : "([0-9]+)");
    }
    return form.append(" *").toString();
  }

  /** The total of a literal's text. Null for text of another form. */
  public static @Nullable BigDecimal readLiteral(String text, DataType type) {
    Matcher parts = Pattern.compile(form(type)).matcher(text);
    if (text.length() > Limits.NUMBER_DIGITS || !parts.matches()) {
      return null;
    }
    BigDecimal total = BigDecimal.ZERO;
    List<String> fields = fields(type);
    for (int i = 0; i < fields.size(); i++) {
      total = total.add(amount(parts.group(i + 2), fields.get(i)));
    }
    return parts.group(1).equals("-") ? total.negate() : total;
  }

  /** The total of printed text. Null for text of another form, or with both months and seconds. */
  public static @Nullable BigDecimal readPrinted(String text, DataType type) {
    Matcher parts = PRINTED.matcher(text);
    if (text.isEmpty() || text.length() > Limits.NUMBER_DIGITS || !parts.matches()) {
      return null;
    }
    BigDecimal months = amount(parts.group(1), "YEAR").add(amount(parts.group(2), "MONTH"));
    BigDecimal time =
        amount(parts.group(5), "HOUR")
            .add(amount(parts.group(6), "MINUTE"))
            .add(amount(parts.group(7), "SECOND"));
    BigDecimal seconds =
        amount(parts.group(3), "DAY").add("-".equals(parts.group(4)) ? time.negate() : time);
    if ((countsMonths(type) ? seconds : months).signum() != 0) {
      return null;
    }
    return countsMonths(type) ? months : seconds;
  }

  /** What is smaller than the type's last field, or than its digits of a second, is cut. */
  public static BigDecimal cut(BigDecimal total, DataType type) {
    String last = fields(type).get(fields(type).size() - 1);
    BigDecimal unit = BigDecimal.valueOf(size(last));
    return total.divide(unit, secondDigits(type), RoundingMode.DOWN).multiply(unit);
  }

  public static int secondDigits(DataType type) {
    return !fields(type).contains("SECOND") ? 0 : type.isBounded() ? type.size() : 6;
  }

  public static String print(BigDecimal total, DataType type) {
    StringJoiner text = new StringJoiner(" ");
    boolean months = countsMonths(type);
    BigDecimal rest = total;
    if (months || fields(type).contains("DAY")) {
      BigDecimal[] parts =
          total.divideAndRemainder(BigDecimal.valueOf(size(months ? "YEAR" : "DAY")));
      count(parts[0], months ? "year" : "day", text);
      rest = parts[1];
    }
    if (months) {
      count(rest, "mon", text);
    } else if (rest.signum() != 0) {
      long seconds = rest.abs().longValue();
      String fraction =
          rest.abs().remainder(BigDecimal.ONE).stripTrailingZeros().toPlainString().substring(1);
      text.add(
          String.format(
              Locale.ROOT,
              "%s%02d:%02d:%02d%s",
              rest.signum() < 0 ? "-" : "",
              seconds / 3_600,
              seconds / 60 % 60,
              seconds % 60,
              fraction));
    }
    return text.setEmptyValue("00:00:00").toString();
  }

  private static void count(BigDecimal count, String unit, StringJoiner text) {
    if (count.signum() != 0) {
      text.add(
          count.toBigInteger() + " " + unit + (count.compareTo(BigDecimal.ONE) == 0 ? "" : "s"));
    }
  }

  private static BigDecimal amount(@Nullable String count, String field) {
    return count == null
        ? BigDecimal.ZERO
        : new BigDecimal(count).multiply(BigDecimal.valueOf(size(field)));
  }
}
