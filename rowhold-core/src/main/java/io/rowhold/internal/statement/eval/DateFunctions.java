package io.rowhold.internal.statement.eval;

import io.rowhold.internal.sql.tree.DataType.Kind;
import io.rowhold.internal.sql.tree.Operator;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Map;

/** Days added to a date, and its parts, for the years that have four digits. */
final class DateFunctions {
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final Map<String, ChronoField> PARTS =
      Map.of(
          "YEAR",
          ChronoField.YEAR,
          "MONTH",
          ChronoField.MONTH_OF_YEAR,
          "DAY",
          ChronoField.DAY_OF_MONTH);

  private DateFunctions() {}

  static Computation shift(Operator operator, Computation date, Computation days) throws NotExact {
    NotExact.unless(
        days.kind() == Kind.INTEGER && (operator == Operator.ADD || operator == Operator.SUBTRACT));
    long sign = operator == Operator.ADD ? 1 : -1;
    return date.combine(
        days,
        Kind.DATE,
        (from, count) -> LocalDate.ofEpochDay(usual(day(from) + sign * (Integer) count)));
  }

  static Computation between(Operator operator, Computation later, Computation earlier)
      throws NotExact {
    NotExact.unless(operator == Operator.SUBTRACT);
    return later.combine(earlier, Kind.INTEGER, (to, from) -> (int) (day(to) - day(from)));
  }

  static Computation extract(String field, Computation source) throws NotExact {
    ChronoField part = PARTS.get(field);
    if (part == null || (source.kind() != Kind.DATE && source.kind() != Kind.TIMESTAMP)) {
      throw new NotExact();
    }
    return source.map(Kind.INTEGER, value -> LocalDate.ofEpochDay(day(value)).get(part));
  }

  private static long day(Object moment) throws Unsure {
    return usual(((TemporalAccessor) moment).getLong(ChronoField.EPOCH_DAY));
  }

  private static long usual(long day) throws Unsure {
    Unsure.unless(day >= FIRST_DAY && day <= LAST_DAY);
    return day;
  }
}
