package io.rowhold.benchmark.monthend;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** What a subscription costs this month. */
record Bill(LocalDate until, BigDecimal base, BigDecimal extra) {
  static final int ROWS_PER_COMMIT = 1_000;

  static final String DUE =
      """
      SELECT s.id, s.seats, s.ends, s.billed_until, c.country, c.entity, t.name, t.monthly, t.per_seat
      FROM subscription s JOIN customer c ON c.id = s.customer JOIN tariff t ON t.id = s.tariff
      WHERE s.billed_until < LEAST(DATE '2031-01-31', COALESCE(s.ends, DATE '9999-12-31'))
      """;

  static final String RATE =
      "SELECT rate FROM tax_rate WHERE country = ? AND valid_from <= DATE '2031-01-01'"
          + " ORDER BY valid_from DESC LIMIT 1";

  private static final LocalDate MONTH_END = LocalDate.of(2031, 1, 31);

  static Bill of(ResultSet due) throws SQLException {
    return of(
        due.getObject("billed_until", LocalDate.class),
        due.getObject("ends", LocalDate.class),
        due.getBigDecimal("monthly"),
        due.getBigDecimal("per_seat").multiply(due.getBigDecimal("seats")));
  }

  static Bill of(
      LocalDate billedUntil, @Nullable LocalDate ends, BigDecimal monthly, BigDecimal forSeats) {
    LocalDate until = ends != null && ends.isBefore(MONTH_END) ? ends : MONTH_END;
    BigDecimal share =
        BigDecimal.valueOf(ChronoUnit.DAYS.between(billedUntil, until))
            .divide(BigDecimal.valueOf(MONTH_END.lengthOfMonth()), 6, RoundingMode.HALF_UP);
    return new Bill(until, cents(monthly.multiply(share)), cents(forSeats.multiply(share)));
  }

  BigDecimal net() {
    return base.add(extra);
  }

  /** Null with no rate, which the table then refuses. */
  @Nullable BigDecimal tax(@Nullable BigDecimal rate) {
    return rate == null ? null : cents(net().multiply(rate));
  }

  private static BigDecimal cents(BigDecimal amount) {
    return amount.setScale(2, RoundingMode.HALF_UP);
  }
}
