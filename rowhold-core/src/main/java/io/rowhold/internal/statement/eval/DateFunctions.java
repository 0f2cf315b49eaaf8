package io.rowhold.internal.statement.eval;

import io.rowhold.internal.sql.tree.DataType.Kind;
import io.rowhold.internal.sql.tree.Operator;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;

/** Days added to a date, for the years that have four digits. */
final class DateFunctions {
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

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

  static boolean isUsual(TemporalAccessor moment) {
    long day =
        moment.isSupported(ChronoField.EPOCH_DAY) ? moment.getLong(ChronoField.EPOCH_DAY) : 0;
    return day >= FIRST_DAY && day <= LAST_DAY;
  }

  private static long day(Object moment) throws Unsure {
    return usual(((TemporalAccessor) moment).getLong(ChronoField.EPOCH_DAY));
  }

  private static long usual(long day) throws Unsure {
    Unsure.unless(day >= FIRST_DAY && day <= LAST_DAY);
    return day;
  }
}
