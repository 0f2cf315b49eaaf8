package io.rowhold.internal.feature.counter.definition;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.routine.Drawing;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;

/**
 * Writes the SQL that takes a stored value apart. The row gives the scope and each date part has a
 * fixed width, so every piece has a known place, and the number is what lies between them.
 */
final class FormatSql {
  private final List<Drawing.Piece> pieces;
  private final Format format;
  private final int numberPlace;
  private final List<Name> scopes;
  private final String text;
  private final Supplier<SqlWriter> writer;

  FormatSql(Format format, List<Name> scopes, String column, Supplier<SqlWriter> writer) {
    this.format = format;
    this.pieces = format.pieces();
    this.numberPlace = format.numberPlace();
    this.scopes = scopes;
    this.text = "CAST(" + column + " AS VARCHAR)";
    this.writer = writer;
  }

  /** Whether the whole value fits the format. */
  String fits() {
    StringJoiner whole = new StringJoiner(" || ");
    StringJoiner digits = new StringJoiner(" || ");
    int dateDigits = 0;
    for (int i = 0; i < pieces.size(); i++) {
      whole.add(piece(i));
      if (pieces.get(i) instanceof Drawing.DatePart part) {
        digits.add(piece(i));
        dateDigits += part.width();
      }
    }
    return "%s = %s AND REGEXP_LIKE(%s, '^[0-9]{%s,%s}$')"
        .formatted(
            text,
            whole,
            digits.add(piece(numberPlace)),
            dateDigits + 1,
            dateDigits + Format.MOST_DIGITS);
  }

  /** The number in a value that fits. */
  String number() {
    return "CAST(" + piece(numberPlace) + " AS BIGINT)";
  }

  /** The period as {@link Series} spells it. A bare number has that of its row's day. */
  String period(Reset reset, String day) {
    CounterStatement.Period period = requireNonNull(reset.period());
    Drawing.DatePart year = format.year(period);
    if (year == null) {
      return requireNonNull(reset.naming()).sql(day);
    }
    return year(year)
        + switch (period) {
          case YEARLY -> "";
          case QUARTERLY ->
              " || '-Q' || "
                  + (format.part("Q") == null
                      ? "CAST((" + whole("MM") + " + 2) / 3 AS VARCHAR)"
                      : part("Q"));
          case MONTHLY -> " || '-' || " + part("MM");
          case WEEKLY -> " || '-W' || " + part("WW");
          case DAILY -> " || '-' || " + part("MM") + " || '-' || " + part("DD");
        };
  }

  /** The year in which the period starts. */
  private String year(Drawing.DatePart printed) {
    String name = printed.name();
    String year =
        printed.width() > 2
            ? part(name)
            : "CASE WHEN %1$s >= '%2$s' THEN '19' ELSE '20' END || %1$s"
                .formatted(part(name), DrawArguments.FIRST_SHORT_YEAR % 100);
    if (format.firstMonth() == 1 || name.equals("FY") || name.equals("FY:2")) {
      return year;
    }
    String later =
        name.startsWith("FYE")
            ? "1"
            : "CASE WHEN " + whole("MM") + " < " + format.firstMonth() + " THEN 1 ELSE 0 END";
    return "CASE WHEN "
        + fits()
        + " THEN LPAD(CAST(CAST("
        + year
        + " AS INTEGER) - "
        + later
        + " AS VARCHAR), 4, '0') END";
  }

  /** A value that doesn't fit must not fail the query. */
  private String whole(String field) {
    return "CASE WHEN " + fits() + " THEN CAST(" + part(field) + " AS INTEGER) END";
  }

  private String part(String field) {
    return piece(pieces.indexOf(format.part(field)));
  }

  /** What a piece must be, or for digits, what stands in its place. */
  private String piece(int index) {
    Drawing.Piece piece = pieces.get(index);
    if (piece instanceof Drawing.Text literal) {
      return writer
          .get()
          .expression(new Expression.Literal(literal.text(), DataType.TEXT))
          .toSql()
          .text();
    }
    if (piece instanceof Drawing.ScopeValue scope) {
      return "CAST(" + StoredNumbers.quote(scopes.get(scope.index()), writer) + " AS VARCHAR)";
    }
    String length = "CHAR_LENGTH(" + text + ")";
    String start =
        index <= numberPlace
            ? "1 + " + width(0, index)
            : length + " + 1 - " + width(index, pieces.size());
    String size =
        index == numberPlace
            ? "GREATEST(" + length + " - " + width(0, pieces.size()) + ", 0)"
            : width(index, index + 1);
    return "SUBSTRING(" + text + " FROM " + start + " FOR " + size + ")";
  }

  /** The length of some pieces, without the number. */
  private String width(int from, int to) {
    int fixed = 0;
    StringBuilder varying = new StringBuilder();
    for (int i = from; i < to; i++) {
      Drawing.Piece piece = pieces.get(i);
      if (piece instanceof Drawing.Text literal
          && literal.text().chars().noneMatch(c -> Character.isSurrogate((char) c))) {
        fixed += literal.text().length();
      } else if (piece instanceof Drawing.DatePart part) {
        fixed += part.width();
      } else if (i != numberPlace) {
        varying.append(" + CHAR_LENGTH(").append(piece(i)).append(")");
      }
    }
    return varying.isEmpty() ? Integer.toString(fixed) : "(" + fixed + varying + ")";
  }
}
