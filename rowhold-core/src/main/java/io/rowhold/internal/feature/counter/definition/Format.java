package io.rowhold.internal.feature.counter.definition;

import io.rowhold.internal.engine.routine.Drawing;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The FORMAT of a counter: literal text around one number, parts of a date and scope values. */
public record Format(String text, List<Format.Piece> pieces) {
  /** The most digits that always fit a BIGINT. */
  static final int MOST_DIGITS = 18;

  /** A part of the printed value. */
  public sealed interface Piece {}

  public record Literal(String text) implements Piece {}

  public record Digits(int width) implements Piece {}

  public record ScopeValue(int index) implements Piece {}

  /** Each is printed as wide as its name. */
  public enum DatePart implements Piece {
    YYYY,
    YY,
    MM,
    DD;

    int of(LocalDate day) {
      return switch (this) {
        case YYYY -> day.getYear();
        case YY -> day.getYear() % 100;
        case MM -> day.getMonthValue();
        case DD -> day.getDayOfMonth();
      };
    }
  }

  /** How a number looks in a text column when its counter has no FORMAT. */
  static final Format PLAIN = new Format("{N}", List.of(new Digits(1)));

  static Format parse(String text, List<Name> scopes) throws SQLException {
    List<Piece> pieces = new ArrayList<>();
    for (int at = 0; at < text.length(); ) {
      int open = text.indexOf('{', at);
      int close = text.indexOf('}', at);
      if ((open < 0) != (close < 0) || close < open) {
        throw refusal(text, "has a brace with no partner.");
      }
      int literalEnd = open < 0 ? text.length() : open;
      if (literalEnd > at) {
        pieces.add(new Literal(text.substring(at, literalEnd)));
      }
      if (open < 0) {
        break;
      }
      pieces.add(field(text.substring(open + 1, close), text, scopes));
      at = close + 1;
    }
    if (pieces.stream().filter(Digits.class::isInstance).count() != 1) {
      throw refusal(text, "must hold the number once, as {N} or {N:width}.");
    }
    return new Format(text, List.copyOf(pieces));
  }

  String print(long number, List<String> scope, LocalDate day) {
    StringBuilder out = new StringBuilder();
    for (Piece piece : pieces) {
      if (piece instanceof Literal literal) {
        out.append(literal.text());
      } else if (piece instanceof Digits digits) {
        pad(number, digits.width(), out);
      } else if (piece instanceof DatePart part) {
        pad(part.of(day), part.name().length(), out);
      } else {
        out.append(scope.get(((ScopeValue) piece).index()));
      }
    }
    return out.toString();
  }

  /** What is printed before the number. */
  String prefix(List<String> scope, LocalDate day) {
    return new Format(text, pieces.subList(0, numberPlace())).print(0, scope, day);
  }

  String suffix(List<String> scope, LocalDate day) {
    return new Format(text, pieces.subList(numberPlace() + 1, pieces.size())).print(0, scope, day);
  }

  /** The fewest digits that the number is printed with. */
  int width() {
    return ((Digits) pieces.get(numberPlace())).width();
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

  static Drawing.Piece forRoutine(Piece piece) {
    if (piece instanceof Literal literal) {
      return new Drawing.Text(literal.text());
    } else if (piece instanceof Digits digits) {
      return new Drawing.Digits(digits.width());
    }
    return piece instanceof DatePart part
        ? new Drawing.DatePart(part.name())
        : new Drawing.ScopeValue(((ScopeValue) piece).index());
  }

  int numberPlace() {
    return IntStream.range(0, pieces.size())
        .filter(i -> pieces.get(i) instanceof Digits)
        .findFirst()
        .orElseThrow();
  }

  boolean printsDate() {
    return pieces.stream().anyMatch(DatePart.class::isInstance);
  }

  boolean printsCentury() {
    return pieces.contains(DatePart.YYYY);
  }

  /** Whether the values of two periods always differ. */
  boolean tellsApart(CounterStatement.Period period) {
    boolean year = printsCentury() || pieces.contains(DatePart.YY);
    return switch (period) {
      case YEARLY -> year;
      case MONTHLY -> year && pieces.contains(DatePart.MM);
      case DAILY -> year && pieces.contains(DatePart.MM) && pieces.contains(DatePart.DD);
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
                    piece instanceof Literal literal
                        ? literal.text().chars().allMatch(c -> c >= '0' && c <= '9')
                        : !(piece instanceof ScopeValue));
    Piece first = pieces.get(0);
    return digits
        && (first == DatePart.YYYY
            || first instanceof Digits
            || (first instanceof Literal literal && !literal.text().startsWith("0")));
  }

  private static Piece field(String field, String text, List<Name> scopes) throws SQLException {
    if (field.equals("N")) {
      return new Digits(1);
    }
    if (field.startsWith("N:")) {
      return IntStream.rangeClosed(1, MOST_DIGITS)
          .filter(width -> field.equals("N:" + width))
          .mapToObj(Digits::new)
          .findFirst()
          .orElseThrow(() -> refusal(text, "needs a width from 1 to " + MOST_DIGITS + " after N."));
    }
    for (DatePart part : DatePart.values()) {
      if (field.equals(part.name())) {
        return part;
      }
    }
    int scope =
        scopes.indexOf(
            scopes.contains(Name.exact(field)) ? Name.exact(field) : Name.unquoted(field));
    if (scope < 0) {
      throw refusal(
          text,
          "has an unknown field {"
              + field
              + "}. Use {N}, {N:width}, {YYYY}, {YY}, {MM}, {DD} or a name from PER.");
    }
    return new ScopeValue(scope);
  }

  private static void pad(long number, int width, StringBuilder out) {
    String digits = Long.toString(number);
    out.append("0".repeat(Math.max(0, width - digits.length()))).append(digits);
  }

  private static SQLException refusal(String text, String reason) {
    return Condition.NOT_SUPPORTED.error("The FORMAT " + ValueText.quote(text) + " " + reason);
  }
}
