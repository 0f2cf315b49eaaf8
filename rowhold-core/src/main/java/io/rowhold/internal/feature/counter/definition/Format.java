package io.rowhold.internal.feature.counter.definition;

import io.rowhold.internal.engine.CounterRow;
import io.rowhold.internal.engine.DatePattern;
import io.rowhold.internal.engine.routine.Drawing;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The FORMAT of a counter: literal text around one number, parts of a date and scope values.
 *
 * @param firstMonth of the counter's year
 */
public record Format(List<Drawing.Piece> pieces, int firstMonth) {
  /** The most digits that always fit a BIGINT. */
  static final int MOST_DIGITS = 18;

  /** How a number looks in a text column when its counter has no FORMAT. */
  static final Format PLAIN = new Format(List.of(new Drawing.Digits(1)), 1);

  /** No scope can take these names. */
  private static final Set<String> CALENDAR_FIELDS = Set.of("YYYY", "YY", "MM", "DD");

  /** The fields that can tell a period's year, the surest first. */
  private static final List<String> YEAR_FIELDS =
      List.of("FY", "FYE", "YYYY", "FY:2", "FYE:2", "YY");

  static Format parse(String text, List<Name> scopes, int firstMonth) throws SQLException {
    List<Drawing.Piece> pieces = new ArrayList<>();
    boolean weekly = text.contains("{WW}") && scopeIndex("WW", scopes) < 0;
    for (int at = 0; at < text.length(); ) {
      int open = text.indexOf('{', at);
      int close = text.indexOf('}', at);
      if ((open < 0) != (close < 0) || close < open) {
        throw refusal(text, "has a brace with no partner.");
      }
      int literalEnd = open < 0 ? text.length() : open;
      if (literalEnd > at) {
        pieces.add(new Drawing.Text(text.substring(at, literalEnd)));
      }
      if (open < 0) {
        break;
      }
      String field = text.substring(open + 1, close);
      DatePattern date =
          CALENDAR_FIELDS.contains(field) || scopeIndex(field, scopes) < 0
              ? datePattern(field, firstMonth, weekly)
              : null;
      pieces.add(
          date == null ? numberOrScope(field, text, scopes) : new Drawing.DatePart(field, date));
      at = close + 1;
    }
    if (pieces.stream().filter(Drawing.Digits.class::isInstance).count() != 1) {
      throw refusal(text, "must hold the number once, as {N} or {N:width}.");
    }
    if (text.contains(CounterRow.SEPARATOR)) {
      throw refusal(text, "holds the control character U+001F. Leave that out.");
    }
    return new Format(List.copyOf(pieces), firstMonth);
  }

  /** The text that {@link #parse} reads back. */
  String text(List<String> labels) {
    StringBuilder out = new StringBuilder();
    for (Drawing.Piece piece : pieces) {
      if (piece instanceof Drawing.Text literal) {
        out.append(literal.text());
      } else if (piece instanceof Drawing.Digits digits) {
        out.append(digits.width() == 1 ? "{N}" : "{N:" + digits.width() + "}");
      } else {
        out.append('{')
            .append(
                piece instanceof Drawing.DatePart part
                    ? part.name()
                    : labels.get(((Drawing.ScopeValue) piece).index()))
            .append('}');
      }
    }
    return out.toString();
  }

  String print(long number, List<String> scope, LocalDate day) {
    return print(pieces, number, scope, day);
  }

  /** What is printed before the number. */
  String prefix(List<String> scope, LocalDate day) {
    return print(pieces.subList(0, numberPlace()), 0, scope, day);
  }

  String suffix(List<String> scope, LocalDate day) {
    return print(pieces.subList(numberPlace() + 1, pieces.size()), 0, scope, day);
  }

  /** The fewest digits that the number is printed with. */
  int width() {
    return ((Drawing.Digits) pieces.get(numberPlace())).width();
  }

  /** The number in a value of a scope, or null if the text has none in its place. */
  public @Nullable Long numberIn(String value, List<String> scope) {
    int from = prefix(scope, LocalDate.EPOCH).length();
    int to = value.length() - suffix(scope, LocalDate.EPOCH).length();
    try {
      return from < to ? Long.valueOf(value.substring(from, to)) : null;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  int numberPlace() {
    return IntStream.range(0, pieces.size())
        .filter(i -> pieces.get(i) instanceof Drawing.Digits)
        .findFirst()
        .orElseThrow();
  }

  boolean printsDate() {
    return pieces.stream().anyMatch(Drawing.DatePart.class::isInstance);
  }

  /** The first piece that a field prints, or null. */
  Drawing.@Nullable DatePart part(String field) {
    for (Drawing.Piece piece : pieces) {
      if (piece instanceof Drawing.DatePart part && part.name().equals(field)) {
        return part;
      }
    }
    return null;
  }

  /** The piece that tells a period's year, or null. A week's year tells no other period's. */
  Drawing.@Nullable DatePart year(CounterStatement.Period period) {
    for (String field : YEAR_FIELDS) {
      Drawing.DatePart part = part(field);
      if (part != null
          && part.pattern().pattern().startsWith("I") == (period == CounterStatement.Period.WEEKLY)
          && (field.startsWith("F") || firstMonth == 1 || part("MM") != null)) {
        return part;
      }
    }
    return null;
  }

  /** Whether each day of a period, or with no period each day at all, prints the same. */
  boolean printsAlikeThroughout(CounterStatement.@Nullable Period period) {
    return pieces.stream()
        .allMatch(
            piece ->
                !(piece instanceof Drawing.DatePart part)
                    || (period != null && lasts(part, period)));
  }

  private boolean lasts(Drawing.DatePart part, CounterStatement.Period period) {
    String field = part.name();
    boolean ofWeek = part.pattern().pattern().startsWith("I");
    boolean ofYear = field.startsWith("F") || (field.startsWith("Y") && !ofWeek && firstMonth == 1);
    return switch (period) {
      case DAILY -> true;
      case WEEKLY -> ofWeek;
      case MONTHLY -> !ofWeek && !field.equals("DD");
      case QUARTERLY -> ofYear || field.equals("Q");
      case YEARLY -> ofYear;
    };
  }

  /** Whether the values of two periods always differ. */
  boolean tellsApart(CounterStatement.Period period) {
    return year(period) != null
        && switch (period) {
          case YEARLY -> true;
          case QUARTERLY -> part("Q") != null || part("MM") != null;
          case MONTHLY -> part("MM") != null;
          case WEEKLY -> part("WW") != null;
          case DAILY -> part("MM") != null && part("DD") != null;
        };
  }

  /**
   * Whether a value survives being stored as a number: it is all digits, and the first is no zero.
   */
  boolean printsNumber() {
    boolean digits =
        pieces.stream()
            .allMatch(
                piece ->
                    piece instanceof Drawing.Text literal
                        ? literal.text().chars().allMatch(c -> c >= '0' && c <= '9')
                        : !(piece instanceof Drawing.ScopeValue));
    Drawing.Piece first = pieces.get(0);
    return digits
        && (first instanceof Drawing.Digits
            || (first instanceof Drawing.DatePart part && part.width() != 2)
            || (first instanceof Drawing.Text literal && !literal.text().startsWith("0")));
  }

  private static String print(
      List<Drawing.Piece> some, long number, List<String> scope, LocalDate day) {
    StringBuilder out = new StringBuilder();
    for (Drawing.Piece piece : some) {
      if (piece instanceof Drawing.Text literal) {
        out.append(literal.text());
      } else if (piece instanceof Drawing.Digits digits) {
        out.append(DatePattern.digits(number, digits.width()));
      } else if (piece instanceof Drawing.DatePart part) {
        out.append(part.pattern().print(day));
      } else {
        out.append(scope.get(((Drawing.ScopeValue) piece).index()));
      }
    }
    return out.toString();
  }

  private static @Nullable DatePattern datePattern(String field, int firstMonth, boolean weekly) {
    int toEnd = (13 - firstMonth) % 12;
    return switch (field) {
      case "YYYY" -> new DatePattern(weekly ? "IYYY" : field, 0);
      case "YY" -> new DatePattern(weekly ? "IY" : field, 0);
      case "FY" -> new DatePattern("YYYY", 1 - firstMonth);
      case "FY:2" -> new DatePattern("YY", 1 - firstMonth);
      case "FYE" -> new DatePattern("YYYY", toEnd);
      case "FYE:2" -> new DatePattern("YY", toEnd);
      case "Q" -> new DatePattern(field, 1 - firstMonth);
      case "WW" -> new DatePattern("IW", 0);
      case "MM", "DD" -> new DatePattern(field, 0);
      default -> null;
    };
  }

  private static Drawing.Piece numberOrScope(String field, String text, List<Name> scopes)
      throws SQLException {
    if (field.equals("N")) {
      return new Drawing.Digits(1);
    }
    if (field.startsWith("N:")) {
      return IntStream.rangeClosed(1, MOST_DIGITS)
          .filter(width -> field.equals("N:" + width))
          .mapToObj(Drawing.Digits::new)
          .findFirst()
          .orElseThrow(() -> refusal(text, "needs a width from 1 to " + MOST_DIGITS + " after N."));
    }
    int scope = scopeIndex(field, scopes);
    if (scope < 0) {
      throw refusal(
          text,
          "has an unknown field {"
              + field
              + "}. Use {N}, {N:width}, {YYYY}, {YY}, {FY}, {FYE}, {FY:2}, {FYE:2}, {Q}, {MM}, {WW}, {DD} or a name from PER.");
    }
    return new Drawing.ScopeValue(scope);
  }

  private static int scopeIndex(String field, List<Name> scopes) {
    return scopes.indexOf(
        scopes.contains(Name.exact(field)) ? Name.exact(field) : Name.unquoted(field));
  }

  private static SQLException refusal(String text, String reason) {
    return Condition.NOT_SUPPORTED.error("The FORMAT " + ValueText.quote(text) + " " + reason);
  }
}
