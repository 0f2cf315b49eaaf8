package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** Prints a number in Teradata's FORMAT: right-justified, or as asterisks if it doesn't fit. */
final class NumberFormat {
  private static final int MOST_PLACES = 60;

  private NumberFormat() {}

  static Typed print(Typed number, String format) throws SQLException {
    String picture = expanded(format);
    char last = picture.charAt(picture.length() - 1);
    boolean signLast = (last == '-' || last == '+') && picture.indexOf('9') >= 0;
    String body = signLast ? picture.substring(0, picture.length() - 1) : picture;
    char first = body.charAt(0);
    boolean floats = "+-$".indexOf(first) >= 0;
    // All but the first place of a floating sign can hold a digit.
    int floating = 0;
    while (floats
        && floating < body.length()
        && (body.charAt(floating) == first || body.charAt(floating) == ',')) {
      floating++;
    }
    String places =
        floats ? body.substring(1, floating).replace(first, 'Z') + body.substring(floating) : body;
    int digits = count(places);
    if (digits == 0 || !places.chars().allMatch(place -> "Z9.,-/: %".indexOf(place) >= 0)) {
      throw DateFormat.unsupported(format);
    }
    int scale = places.contains(".") ? count(places.substring(places.indexOf('.'))) : 0;
    Typed scaled =
        Template.text(
            "CAST(CAST(ABS(CAST(:a AS DECIMAL(100,32))) * :b AS DECIMAL(100,0)) AS VARCHAR)",
            number,
            new Typed(
                new Expression.Literal(BigDecimal.TEN.pow(scale), DataType.decimal(scale + 1, 0)),
                DataType.DECIMAL));
    Typed shown =
        Texts.joined(
            List.of(
                sign(number, first),
                punctuated(scaled, places, digits),
                sign(number, signLast ? last : ' ')));
    return Template.text(
        "CASE WHEN LENGTH(:a) > :b THEN :c ELSE LPAD(:d, :e, ' ') END",
        scaled,
        Typed.of(digits),
        Typed.of("*".repeat(picture.length())),
        shown,
        Typed.of(picture.length()));
  }

  /** Fills the places with digits, and then takes away the zeros that the format suppresses. */
  private static Typed punctuated(Typed scaled, String places, int digits) throws SQLException {
    Typed filled = Template.text("LPAD(:a, :b, '0')", scaled, Typed.of(digits));
    int suppressed = 0;
    for (int at = 0; at < places.length(); at++) {
      if (count(places.substring(at, at + 1)) == 0) {
        filled =
            Template.text(
                "REGEXP_REPLACE(:a, :b, :c)",
                filled,
                Typed.of("^(.{" + at + "})"),
                Typed.of("\\1" + places.charAt(at)));
      }
      suppressed += suppressed == at && "Z,".indexOf(places.charAt(at)) >= 0 ? 1 : 0;
    }
    return suppressed == 0
        ? filled
        : Template.text(
            "REGEXP_REPLACE(:a, :b, '')", filled, Typed.of("^[0,]{0," + suppressed + "}"));
  }

  private static Typed sign(Typed number, char code) throws SQLException {
    return code == '-' || code == '+'
        ? Template.text(
            "CASE WHEN :a < 0 THEN '-' ELSE :b END", number, Typed.of(code == '+' ? "+" : " "))
        : Typed.of(code == '$' ? "$" : "");
  }

  private static int count(String places) {
    return (int) places.chars().filter(place -> place == '9' || place == 'Z').count();
  }

  /** Writes out repetitions such as 9(5). */
  private static String expanded(String format) throws SQLException {
    StringBuilder picture = new StringBuilder();
    String upper = format.toUpperCase(Locale.ROOT).replace('B', ' ').replace('D', '.');
    for (int at = 0; at < upper.length(); ) {
      int end = upper.startsWith("(", at + 1) ? upper.indexOf(')', at) : at;
      String times = end > at ? upper.substring(at + 2, end) : "1";
      if (end < 0
          || times.isEmpty()
          || times.length() > 2
          || !times.chars().allMatch(Character::isDigit)) {
        throw DateFormat.unsupported(format);
      }
      picture.append(upper.substring(at, at + 1).repeat(Integer.parseInt(times)));
      at = end + 1;
    }
    if (picture.isEmpty() || picture.length() > MOST_PLACES) {
      throw DateFormat.unsupported(format);
    }
    return picture.toString();
  }
}
