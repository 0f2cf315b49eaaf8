package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Prints dates and times. Names are English, whatever the engine's locale. */
final class DatePrinter {
  private static final int LONGEST_NAME = 9;
  private static final String MONTHS =
      "January  February March    April    May      June     July     August   SeptemberOctober  November December ";
  private static final String DAYS =
      "Monday   Tuesday  WednesdayThursday Friday   Saturday Sunday   ";

  private DatePrinter() {}

  static Typed print(Typed value, DateFormat format) throws SQLException {
    // One engine keeps the offset that a value came with, and the other shows the session's.
    Typed moment =
        value.is(DataType.Kind.TIME) || value.is(DataType.Kind.TIMESTAMP)
            ? value
            : value.cast(DataType.TIMESTAMP);
    List<Typed> pieces = new ArrayList<>();
    StringBuilder digits = new StringBuilder();
    for (DateFormat.Part part : format.parts()) {
      String code = sharedCode(part);
      if (code == null) {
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
      case SHORT_YEAR -> "YY";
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
      case DAY_OF_YEAR -> Template.text("LPAD(DECIMAL_TEXT(FIELD_OF('DOY', :a)), 3, '0')", moment);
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
