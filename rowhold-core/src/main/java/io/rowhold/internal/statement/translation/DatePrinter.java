package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Traits;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints dates and times. Names are English, whatever the engine's locale. */
final class DatePrinter {
  private static final int LONGEST_NAME = 9;
  private static final String MONTHS =
      "January  February March    April    May      June     July     August   SeptemberOctober  November December ";
  private static final String DAYS =
      "Monday   Tuesday  WednesdayThursday Friday   Saturday Sunday   ";

  private static final Set<DateFormat.Field> AS_THEY_ARE =
      Set.of(DateFormat.Field.TEXT, DateFormat.Field.QUOTED, DateFormat.Field.FRACTION);

  private DatePrinter() {}

  static Typed print(Typed value, DateFormat format) throws SQLException {
    // One engine keeps the offset that a value came with, and the other shows the session's.
    Typed moment =
        value.is(DataType.Kind.TIME) || value.is(DataType.Kind.TIMESTAMP)
            ? value
            : ShownZones.clock(value);
    List<Typed> pieces = new ArrayList<>();
    StringBuilder digits = new StringBuilder();
    boolean padded = true;
    for (DateFormat.Part part : format.parts()) {
      String code = sharedCode(part);
      if (part.field() == DateFormat.Field.FILL) {
        padded = !padded;
      } else if (!padded && !AS_THEY_ARE.contains(part.field())) {
        pieces.addAll(flush(digits, moment));
        Typed whole =
            code == null
                ? computed(moment, part, true)
                : flush(new StringBuilder(code), moment).get(0);
        pieces.add(Template.text("REGEXP_REPLACE(RTRIM(:a), '^0+([0-9])', '\\1')", whole));
      } else if (part.field() == DateFormat.Field.ZONE && value.has(Traits.Trait.ZONE)) {
        pieces.addAll(flush(digits, moment));
        pieces.add(ShownZones.offset(value));
      } else if (code == null) {
        pieces.addAll(flush(digits, moment));
        pieces.add(computed(moment, part, format.oracle()));
      } else {
        digits.append(code);
      }
    }
    pieces.addAll(flush(digits, moment));
    return Texts.joined(pieces);
  }

  private static List<Typed> flush(StringBuilder codes, Typed moment) throws SQLException {
    String format = codes.toString();
    codes.setLength(0);
    return format.isEmpty()
        ? List.of()
        : List.of(Template.text("MOMENT_TEXT(:a, :b)", moment, Typed.of(format)));
  }

  /** The code that the primitive has, or null. */
  private static @Nullable String sharedCode(DateFormat.Part part) {
    return switch (part.field()) {
      case TEXT -> part.text();
      case YEAR -> "YYYY";
      case SHORT_YEAR, NEAR_YEAR -> "YY";
      case MONTH -> "MM";
      case DAY -> "DD";
      case HOUR -> "HH24";
      case HOUR_OF_HALF_DAY -> "HH12";
      case MINUTE -> "MI";
      case SECOND -> "SS";
      default -> null;
    };
  }

  private static Typed computed(Typed moment, DateFormat.Part part, boolean oracle)
      throws SQLException {
    return switch (part.field()) {
      case FRACTION ->
          Template.text(
              "RPAD(RIGHT(DECIMAL_TEXT(FIELD_OF('SECOND', :a)), 6), :b, '0')",
              moment,
              Typed.of(Integer.parseInt(part.text())));
      case DAY_OF_YEAR -> digits("FIELD_OF('DOY', :a)", moment, 3);
      case QUOTED -> Typed.of(part.text());
      case ISO_YEAR -> digits("FIELD_OF('ISOYEAR', :a)", moment, 4);
      case QUARTER -> digits("FIELD_OF('QUARTER', :a)", moment, 1);
      case ISO_WEEK -> digits("FIELD_OF('WEEK', :a)", moment, 2);
      case WEEK_OF_YEAR -> digits("QUOTIENT(FIELD_OF('DOY', :a) + 6, 7, 0)", moment, 2);
      case WEEK_OF_MONTH -> digits("QUOTIENT(FIELD_OF('DAY', :a) + 6, 7, 0)", moment, 1);
      case DAY_OF_WEEK -> digits("REMAINDER(FIELD_OF('ISODOW', :a), 7) + 1", moment, 1);
      case JULIAN_DAY ->
          digits("DAYS_BETWEEN(CAST(:a AS DATE), DATE '2000-01-01') + 2451545", moment, 7);
      case SECOND_OF_DAY -> digits("FLOOR(FIELD_OF('EPOCH', CAST(:a AS TIME)))", moment, 5);
      case HALF_DAY ->
          Template.text(
              "CASE WHEN FIELD_OF('HOUR', :a) < 12 THEN 'AM' WHEN :a IS NOT NULL THEN 'PM' END",
              moment);
      case ZONE ->
          Template.text("MOMENT_TEXT(CAST(:a AS TIMESTAMP WITH TIME ZONE), 'TZH:TZM')", moment);
      case MONTH_NAME, SHORT_MONTH_NAME ->
          name(MONTHS, Template.integer("FIELD_OF('MONTH', :a)", moment), part, oracle);
      default -> name(DAYS, Template.integer("FIELD_OF('ISODOW', :a)", moment), part, oracle);
    };
  }

  private static Typed digits(String number, Typed moment, int width) throws SQLException {
    return Template.text(
        "LPAD(DECIMAL_TEXT(:a), :b, '0')", Template.integer(number, moment), Typed.of(width));
  }

  /** For TO_CHAR a name takes the case of its code. */
  private static Typed name(String names, Typed number, DateFormat.Part part, boolean oracle)
      throws SQLException {
    String cased = names;
    if (oracle && Character.isLowerCase(part.text().charAt(0))) {
      cased = names.toLowerCase(Locale.ROOT);
    } else if (oracle && Character.isUpperCase(part.text().charAt(1))) {
      cased = names.toUpperCase(Locale.ROOT);
    }
    boolean whole =
        part.field() == DateFormat.Field.MONTH_NAME || part.field() == DateFormat.Field.DAY_NAME;
    Typed name =
        Template.text(
            "SUBSTR(:a, CAST(:b AS INTEGER) * 9 - 8, :c)",
            Typed.of(cased),
            number,
            Typed.of(whole ? LONGEST_NAME : 3));
    return oracle ? name : Template.text("RTRIM(:a)", name);
  }
}
