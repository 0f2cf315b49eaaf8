package io.rowhold.internal.feature.counter.definition;

import static java.util.Objects.requireNonNullElse;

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
  private final List<Format.Piece> pieces;
  private final int numberPlace;
  private final List<Name> scopes;
  private final String text;
  private final Supplier<SqlWriter> writer;

  FormatSql(CounterDefinition counter, String column, Supplier<SqlWriter> writer) {
    Format format = requireNonNullElse(counter.format(), Format.PLAIN);
    this.pieces = format.pieces();
    this.numberPlace = format.numberPlace();
    this.scopes = counter.scopes();
    this.text = "CAST(" + column + " AS VARCHAR)";
    this.writer = writer;
  }

  /** NULL unless the whole value fits the format. */
  String number() {
    StringJoiner whole = new StringJoiner(" || ");
    StringJoiner digits = new StringJoiner(" || ");
    int dateDigits = 0;
    for (int i = 0; i < pieces.size(); i++) {
      whole.add(piece(i));
      if (pieces.get(i) instanceof Format.DatePart part) {
        digits.add(piece(i));
        dateDigits += part.name().length();
      }
    }
    return "CASE WHEN %s = %s AND REGEXP_LIKE(%s, '^[0-9]{%s,%s}$') THEN CAST(%s AS BIGINT) END"
        .formatted(
            text,
            whole,
            digits.add(piece(numberPlace)),
            dateDigits + 1,
            dateDigits + Format.MOST_DIGITS,
            piece(numberPlace));
  }

  /** The period as {@link Series} spells it. */
  String period(CounterStatement.Period period) {
    String year =
        pieces.contains(Format.DatePart.YYYY)
            ? part(Format.DatePart.YYYY)
            : "CASE WHEN %1$s >= '%2$s' THEN '19' ELSE '20' END || %1$s"
                .formatted(part(Format.DatePart.YY), DrawArguments.FIRST_SHORT_YEAR % 100);
    return switch (period) {
      case YEARLY -> year;
      case MONTHLY -> year + " || '-' || " + part(Format.DatePart.MM);
      case DAILY ->
          period(CounterStatement.Period.MONTHLY) + " || '-' || " + part(Format.DatePart.DD);
    };
  }

  private String part(Format.DatePart part) {
    return piece(pieces.indexOf(part));
  }

  /** What a piece must be, or for digits, what stands in its place. */
  private String piece(int index) {
    Format.Piece piece = pieces.get(index);
    if (piece instanceof Format.Literal literal) {
      return writer
          .get()
          .expression(new Expression.Literal(literal.text(), DataType.TEXT))
          .toSql()
          .text();
    }
    if (piece instanceof Format.ScopeValue scope) {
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
      Format.Piece piece = pieces.get(i);
      if (piece instanceof Format.Literal literal
          && literal.text().chars().noneMatch(c -> Character.isSurrogate((char) c))) {
        fixed += literal.text().length();
      } else if (piece instanceof Format.DatePart part) {
        fixed += part.name().length();
      } else if (i != numberPlace) {
        varying.append(" + CHAR_LENGTH(").append(piece(i)).append(")");
      }
    }
    return varying.isEmpty() ? Integer.toString(fixed) : "(" + fixed + varying + ")";
  }
}
