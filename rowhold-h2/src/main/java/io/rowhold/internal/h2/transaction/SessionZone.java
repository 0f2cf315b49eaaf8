package io.rowhold.internal.h2.transaction;

import io.rowhold.internal.support.primitive.ZonePrimitives;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import org.h2.engine.SessionLocal;
import org.h2.util.DateTimeUtils;
import org.h2.util.TimeZoneProvider;

/** H2's zone, but an hour that the clocks skip or repeat is read as on PostgreSQL. */
final class SessionZone extends TimeZoneProvider {
  private final TimeZoneProvider own;
  private final ZoneId zone;

  private SessionZone(TimeZoneProvider own) {
    this.own = own;
    zone = ZoneId.of(own.getId(), ZoneId.SHORT_IDS);
  }

  /** Any statement may have set another zone. */
  static void keepIn(SessionLocal session) {
    TimeZoneProvider zone = session.currentTimeZone();
    if (!(zone instanceof SessionZone) && !zone.hasFixedOffset()) {
      session.setTimeZone(new SessionZone(zone));
    }
  }

  @Override
  public int getTimeZoneOffsetUTC(long epochSeconds) {
    return own.getTimeZoneOffsetUTC(epochSeconds);
  }

  @Override
  public int getTimeZoneOffsetLocal(long dateValue, long timeNanos) {
    return isInRange(dateValue)
        ? instant(dateValue, timeNanos).getOffset().getTotalSeconds()
        : own.getTimeZoneOffsetLocal(dateValue, timeNanos);
  }

  @Override
  public long getEpochSecondsFromLocal(long dateValue, long timeNanos) {
    return isInRange(dateValue)
        ? instant(dateValue, timeNanos).toEpochSecond()
        : own.getEpochSecondsFromLocal(dateValue, timeNanos);
  }

  @Override
  public String getId() {
    return own.getId();
  }

  @Override
  public String getShortId(long epochSeconds) {
    return own.getShortId(epochSeconds);
  }

  private static boolean isInRange(long dateValue) {
    return Math.abs(DateTimeUtils.yearFromDateValue(dateValue)) < LocalDate.MAX.getYear();
  }

  private OffsetDateTime instant(long dateValue, long timeNanos) {
    LocalDateTime local =
        LocalDate.ofEpochDay(DateTimeUtils.absoluteDayFromDateValue(dateValue))
            .atStartOfDay()
            .plusNanos(timeNanos);
    return ZonePrimitives.instant(local, zone);
  }
}
