package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.SessionMode;
import java.sql.SQLException;
import java.time.Month;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads text in a format, by having the engine put its fields in ISO order. */
final class DateParser {
  /** Stays before text that doesn't match, so that the cast fails with these words. */
  private static final String MISMATCH = "text that is not in the FORMAT> ";

  private static final Set<DateFormat.Field> UNREADABLE =
      Set.of(DateFormat.Field.DAY_NAME, DateFormat.Field.SHORT_DAY_NAME);

  private static final int HOURS_OF_HALF_DAY = 12;

  private static final String SEPARATOR = "[^0-9A-Z]";

  private final DateFormat format;
  private final StringBuilder pattern = new StringBuilder("^" + MISMATCH);
  private final Map<DateFormat.Field, String> groups = new EnumMap<>(DateFormat.Field.class);
  private Typed text;

  private DateParser(Typed text, DateFormat format) throws SQLException {
    this.format = format;
    this.text = Template.text("UPPER(BTRIM(:a))", text);
  }

  /** Whether a format of TO_DATE is Rowhold's to read, and not the engine's. */
  static boolean canRead(DateFormat format, SessionMode mode) {
    List<DateFormat.Field> fields = format.parts().stream().map(DateFormat.Part::field).toList();
    boolean halves = fields.contains(DateFormat.Field.HALF_DAY);
    return fields.stream().noneMatch(UNREADABLE::contains)
        && (mode == SessionMode.TERADATA || !fields.contains(DateFormat.Field.DAY_OF_YEAR))
        && halves == fields.contains(DateFormat.Field.HOUR_OF_HALF_DAY)
        && (!halves || mode == SessionMode.TERADATA);
  }

  /** The result has all its digits of a second. */
  static Typed parse(Typed text, DateFormat format, DataType type, boolean orIso)
      throws SQLException {
    DataType unbounded = DataType.of(type.kind());
    Typed iso = inIsoOrder(text, format, type);
    if (orIso) {
      iso = Template.text("CASE WHEN :a LIKE '____-__-__%' THEN :a ELSE :b END", text, iso);
    }
    return orIso || format.parts().stream().anyMatch(part -> part.field() == DateFormat.Field.ZONE)
        ? MomentCasts.ofIsoText(iso, unbounded)
        : iso.cast(unbounded);
  }

  /** Text in ISO's order, which may have slashes. Any other is made unreadable. */
  static Typed startingWithYear(Typed text) throws SQLException {
    return Template.text(
        "CASE WHEN :a LIKE '____-__-__%' THEN :a ELSE REGEXP_REPLACE(:b || :a, :c, '\\1-\\2-') END",
        text, Typed.of(MISMATCH), Typed.of("^" + MISMATCH + " *([0-9]{4})[-/]([0-9]{1,2})[-/]"));
  }

  private static Typed inIsoOrder(Typed text, DateFormat format, DataType type)
      throws SQLException {
    DateParser parser = new DateParser(text, format);
    for (int i = 0; i < format.parts().size(); i++) {
      parser.add(format.parts().get(i), parser.isSetApart(i - 1) && parser.isSetApart(i + 1));
    }
    Typed iso =
        parser.settled(
            Template.text(
                "REGEXP_REPLACE(:a || :b, :c, :d)",
                Typed.of(MISMATCH),
                parser.text,
                Typed.of(parser.pattern + "$"),
                Typed.of(parser.iso(type))));
    return parser.groups.containsKey(DateFormat.Field.DAY_OF_YEAR) ? withDayOfYear(iso, text) : iso;
  }

  /** The marked text has the first day of the year, a #, and the number of the day. */
  private static Typed withDayOfYear(Typed marked, Typed text) throws SQLException {
    Typed first = Template.fill("CAST(SPLIT_PART(:a, '#', 1) AS DATE)", DataType.DATE, marked);
    Typed day =
        Template.fill(
            ":a + (CAST(SPLIT_PART(:b || '#1', '#', 2) AS INTEGER) - 1)",
            DataType.DATE,
            first,
            marked);
    return Template.text(
        "CASE WHEN FIELD_OF('YEAR', :a) = FIELD_OF('YEAR', :b) THEN CAST(:b AS VARCHAR) ELSE :c || :d END",
        first,
        day,
        Typed.of(MISMATCH),
        text);
  }

  /** Replaces the marks that stand where a century, or an hour of the day, depends on the text. */
  private Typed settled(Typed marked) throws SQLException {
    Typed iso = marked;
    if (format.parts().stream().anyMatch(part -> part.field() == DateFormat.Field.NEAR_YEAR)) {
      iso =
          Template.text(
              "REGEXP_REPLACE(REGEXP_REPLACE(:a, '^RR([0-4])', '20\\1'), '^RR', '19')", iso);
    }
    if (!groups.containsKey(DateFormat.Field.HALF_DAY)) {
      return iso;
    }
    iso =
        Template.text(
            "REGEXP_REPLACE(REPLACE(:a, '#A12:', '00:'), '#(?:A(?=0?[1-9]:|1[01]:)|P(?=12:))0?', '0')",
            iso);
    iso = Template.text("REPLACE(REGEXP_REPLACE(:a, '0(1[0-2]:)', '\\1'), '#P0', '#P')", iso);
    for (int hour = 1; hour < HOURS_OF_HALF_DAY; hour++) {
      iso =
          Template.text(
              "REPLACE(:a, :b, :c)",
              iso,
              Typed.of("#P" + hour + ":"),
              Typed.of((hour + HOURS_OF_HALF_DAY) + ":"));
    }
    return iso;
  }

  private boolean isSetApart(int index) {
    return index < 0
        || index >= format.parts().size()
        || Set.of(DateFormat.Field.TEXT, DateFormat.Field.QUOTED, DateFormat.Field.FILL)
            .contains(format.parts().get(index).field());
  }

  private void add(DateFormat.Part part, boolean setApart) throws SQLException {
    switch (part.field()) {
      case TEXT -> pattern.append(SEPARATOR);
      case YEAR -> group(part.field(), "[0-9]{4}", "");
      case SHORT_YEAR -> group(DateFormat.Field.YEAR, "[0-9]{2}", format.oracle() ? "20" : "19");
      case QUOTED -> pattern.append(PatternCalls.quoted(part.text().toUpperCase(Locale.ROOT)));
      case FILL -> {}
      case NEAR_YEAR -> group(DateFormat.Field.YEAR, "[0-9]{2}", "RR");
      case HALF_DAY -> {
        group(part.field(), "[AP]", "#");
        pattern.append('M');
      }
      case HOUR_OF_HALF_DAY ->
          group(DateFormat.Field.HOUR, setApart ? "[0-9]{1,2}" : "[0-9]{2}", "");
      case MONTH, DAY, HOUR, MINUTE, SECOND -> {
        // Formats such as YYYY-MM-DDHH:MI:SS are commonly given text with a blank before the hour.
        pattern.append(part.field() == DateFormat.Field.HOUR ? " ?" : "");
        group(part.field(), setApart ? "[0-9]{1,2}" : "[0-9]{2}", "");
      }
      case DAY_OF_YEAR -> group(part.field(), "[0-9]{3}", "#");
      case MONTH_NAME, SHORT_MONTH_NAME -> monthName(part.field() == DateFormat.Field.MONTH_NAME);
      case FRACTION -> {
        // The point belongs to the fraction, which the text may lack.
        if (!pattern.toString().endsWith(SEPARATOR)) {
          throw DateFormat.unsupported(format.text());
        }
        pattern.setLength(pattern.length() - SEPARATOR.length());
        group(part.field(), "[.][0-9]+|", "");
      }
      case ZONE -> group(part.field(), "[+-][0-9]{2}:[0-9]{2}", "");
      default -> throw DateFormat.unsupported(format.text());
    }
  }

  private void monthName(boolean whole) throws SQLException {
    for (Month month : Month.values()) {
      String name = whole ? month.name() : month.name().substring(0, 3);
      text =
          Template.text(
              "REPLACE(:a, :b, :c)",
              text,
              Typed.of(name),
              Typed.of("M" + (100 + month.getValue())));
    }
    pattern.append("M1");
    group(DateFormat.Field.MONTH, "[0-9]{2}", "");
  }

  private void group(DateFormat.Field field, String digits, String before) throws SQLException {
    pattern.append('(').append(digits).append(')');
    if (groups.put(field, before + "\\" + (groups.size() + 1)) != null) {
      throw DateFormat.unsupported(format.text());
    }
  }

  private String iso(DataType type) throws SQLException {
    String time =
        group(DateFormat.Field.HALF_DAY, "")
            + group(DateFormat.Field.HOUR, "00")
            + ":"
            + group(DateFormat.Field.MINUTE, "00")
            + ":"
            + group(DateFormat.Field.SECOND, "00");
    time += group(DateFormat.Field.FRACTION, "");
    String dayOfYear = group(DateFormat.Field.DAY_OF_YEAR, "");
    if (!dayOfYear.isEmpty() && (groups.size() != 2 || type.kind() == DataType.Kind.TIME)) {
      throw DateFormat.unsupported(format.text());
    } else if (type.kind() == DataType.Kind.TIME) {
      return time;
    } else if (!groups.containsKey(DateFormat.Field.YEAR)) {
      throw DateFormat.unsupported(format.text());
    }
    String date =
        groups.get(DateFormat.Field.YEAR)
            + "-"
            + group(DateFormat.Field.MONTH, "01")
            + "-"
            + group(DateFormat.Field.DAY, "01");
    return type.kind() == DataType.Kind.DATE || !dayOfYear.isEmpty()
        ? date + dayOfYear
        : date + " " + time + group(DateFormat.Field.ZONE, "");
  }

  private String group(DateFormat.Field field, String otherwise) {
    return groups.getOrDefault(field, otherwise);
  }
}
