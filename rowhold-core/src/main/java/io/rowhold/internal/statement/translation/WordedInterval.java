package io.rowhold.internal.statement.translation;

import static java.util.Map.entry;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Operator;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A literal with its units inside the quotes, as in {@code INTERVAL '1 month - 1 day'}. It has
 * PostgreSQL's meaning: the months and then the days go by the calendar, and the rest by the clock.
 */
final class WordedInterval {
  private record Unit(String field, int size) {}

  private static final Map<String, Unit> UNITS =
      Map.ofEntries(
          entry("year", new Unit("MONTH", 12)),
          entry("month", new Unit("MONTH", 1)),
          entry("mon", new Unit("MONTH", 1)),
          entry("week", new Unit("DAY", 7)),
          entry("day", new Unit("DAY", 1)),
          entry("hour", new Unit("SECOND", 3_600)),
          entry("minute", new Unit("SECOND", 60)),
          entry("min", new Unit("SECOND", 60)),
          entry("second", new Unit("SECOND", 1)),
          entry("sec", new Unit("SECOND", 1)));
  private static final Pattern PART = Pattern.compile(" *([+-]?) *(\\d{1,8}) *([a-z]+?)s?(?: +|$)");

  private final Map<String, Long> totals;

  private WordedInterval(Map<String, Long> totals) {
    this.totals = totals;
  }

  /** Null for any other value, and for text of another form, which is the engine's to read. */
  static @Nullable WordedInterval of(Typed value) {
    if (!(value.expression() instanceof Expression.Interval literal)
        || literal.type().isInterval()) {
      return null;
    }
    String text = literal.value().toLowerCase(Locale.ROOT);
    Map<String, Long> totals = new HashMap<>();
    Set<Unit> seen = new HashSet<>();
    Matcher part = PART.matcher(text);
    int end = 0;
    do {
      Unit unit = part.region(end, text.length()).lookingAt() ? UNITS.get(part.group(3)) : null;
      if (unit == null || !seen.add(unit)) {
        return null;
      }
      totals.merge(
          unit.field(), Long.parseLong(part.group(1) + part.group(2)) * unit.size(), Long::sum);
      end = part.end();
    } while (end < text.length());
    return new WordedInterval(totals);
  }

  /** A date becomes a timestamp. */
  Typed shift(Operator operator, Typed moment) throws SQLException {
    boolean instant = moment.is(DataType.Kind.TIMESTAMP_WITH_ZONE);
    Typed shifted = moment.is(DataType.Kind.DATE) ? moment.cast(DataType.TIMESTAMP) : moment;
    for (String field : List.of("MONTH", "DAY", "SECOND")) {
      long total = totals.getOrDefault(field, 0L);
      if (total != 0) {
        Typed amount =
            Intervals.convert(
                Typed.of(BigDecimal.valueOf(total)), DataType.interval(List.of(field)));
        shifted =
            instant && field.equals("DAY")
                ? Shifts.byInterval(operator, shifted.cast(DataType.TIMESTAMP), amount, false)
                    .cast(moment.type())
                : Shifts.byInterval(operator, shifted, amount, false);
      }
    }
    return new Typed(shifted.expression(), shifted.type());
  }
}
