package io.rowhold.internal.feature.counter.definition;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.DatePattern;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Name;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.IsoFields;
import org.jspecify.annotations.Nullable;

/**
 * How a counter uses dates.
 *
 * @param period null if the count goes on
 * @param firstMonth of its year, from 1
 */
public record Reset(
    CounterStatement.@Nullable Period period,
    int firstMonth,
    @Nullable Name dateColumn,
    ZoneId zone) {
  static final Reset NONE = new Reset(null, 1, null, ZoneId.of("UTC"));

  /** How a period is named. A fiscal year is named after the year in which it starts. */
  public @Nullable DatePattern naming() {
    return period == null
        ? null
        : new DatePattern(
            switch (period) {
              case YEARLY -> "YYYY";
              case QUARTERLY -> "YYYY-\"Q\"Q";
              case MONTHLY -> "YYYY-MM";
              case WEEKLY -> "IYYY-\"W\"IW";
              case DAILY -> "YYYY-MM-DD";
            },
            1 - firstMonth);
  }

  String periodOf(LocalDate day) {
    DatePattern naming = naming();
    return naming == null ? "" : naming.print(day);
  }

  /** The first day of the period that a day lies in. */
  LocalDate startOf(LocalDate day) {
    return switch (requireNonNull(period)) {
      case YEARLY -> day.minusMonths(firstMonth - 1L).withDayOfYear(1).withMonth(firstMonth);
      case QUARTERLY -> day.with(IsoFields.DAY_OF_QUARTER, 1);
      case MONTHLY -> day.withDayOfMonth(1);
      case WEEKLY -> day.with(DayOfWeek.MONDAY);
      case DAILY -> day;
    };
  }

  /** No two moments of one period are further apart, in any zone. */
  int reachDays() {
    return period == null
        ? 0
        : switch (period) {
          case YEARLY -> 368;
          case QUARTERLY -> 94;
          case MONTHLY -> 33;
          case WEEKLY -> 9;
          case DAILY -> 3;
        };
  }
}
