package io.rowhold.internal.postgres.results;

import io.rowhold.internal.postgres.types.PostgresTypes;
import io.rowhold.internal.support.value.EngineValue;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Oid;
import org.postgresql.jdbc.PgResultSet;
import org.postgresql.util.PGobject;

/**
 * The values of updaters that Rowhold is sure to store as pgjdbc would, and so may put off. Any
 * other pair of a value and a column is left to pgjdbc.
 */
final class StoredValues {
  /** How the server makes a numeric of a float8. */
  private static final MathContext DOUBLE_DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);

  /** Before it, Java's two calendars disagree about days and offsets. */
  private static final int FIRST_YEAR = 1920;

  private static final int LAST_YEAR = 9999;
  private static final long EARLIEST_MILLIS = startOf(FIRST_YEAR);
  private static final long LATEST_MILLIS = startOf(LAST_YEAR);

  private StoredValues() {}

  /** Whether it is what updateNull leaves, which has the column's own type. */
  static boolean isNull(Object given) {
    return given instanceof PGobject object
        && object.getValue() == null
        && given.getClass().getEnclosingClass() == PgResultSet.class;
  }

  /** One of Rowhold's values, or null if there is none that is sure to do. */
  static @Nullable Object of(Object given, int oid, BaseConnection connection) throws SQLException {
    return switch (oid) {
      case Oid.INT2, Oid.INT4, Oid.INT8 -> whole(given);
      case Oid.NUMERIC -> decimal(given);
      case Oid.FLOAT4 -> given instanceof Float ? given : null;
      case Oid.FLOAT8 -> given instanceof Double ? given : null;
      case Oid.BOOL -> given instanceof Boolean ? given : null;
      case Oid.TEXT, Oid.VARCHAR, Oid.BPCHAR -> given instanceof String ? given : null;
      case Oid.BYTEA -> given instanceof byte[] bytes ? bytes.clone() : null;
      case Oid.UUID -> given instanceof UUID ? given : null;
      case Oid.DATE -> date(given);
      case Oid.TIMESTAMP -> timestamp(given);
      case Oid.TIMESTAMPTZ -> moment(given);
      default -> PostgresTypes.readsAsBinary(oid) ? null : ofServersType(given, oid, connection);
    };
  }

  private static @Nullable Object whole(Object given) {
    if (given instanceof Short number) {
      return number.intValue();
    }
    return given instanceof Integer || given instanceof Long ? given : null;
  }

  private static @Nullable Object decimal(Object given) {
    if (given instanceof Double number && Double.isFinite(number)) {
      BigDecimal rounded = new BigDecimal(number, DOUBLE_DIGITS).stripTrailingZeros();
      return rounded.setScale(Math.max(0, rounded.scale()), RoundingMode.UNNECESSARY);
    }
    return given instanceof BigDecimal number && number.scale() >= 0 ? given : whole(given);
  }

  private static @Nullable Object date(Object given) {
    Object day = given instanceof Date old && isModern(old) ? old.toLocalDate() : given;
    return day instanceof LocalDate date && isUsual(date.atStartOfDay()) ? date : null;
  }

  private static @Nullable Object timestamp(Object given) {
    Object reading =
        given instanceof Timestamp old && isModern(old) ? old.toLocalDateTime() : given;
    // The driver moves a time that the local clock skips.
    return reading instanceof LocalDateTime time
            && isUsual(time)
            && ZoneId.systemDefault().getRules().getTransition(time) == null
        ? time
        : null;
  }

  private static @Nullable Object moment(Object given) {
    Object instant =
        given instanceof Timestamp old && isModern(old)
            ? old.toInstant().atOffset(ZoneOffset.UTC)
            : given;
    return instant instanceof OffsetDateTime time && isUsual(time.toLocalDateTime())
        ? time.withOffsetSameInstant(ZoneOffset.UTC)
        : null;
  }

  private static @Nullable Object ofServersType(Object given, int oid, BaseConnection connection)
      throws SQLException {
    return given instanceof PGobject object
            && given.getClass() == PGobject.class
            && object.getValue() != null
            && object.getType().equals(connection.getTypeInfo().getPGType(oid))
        ? new EngineValue(object.getType(), object.getValue())
        : null;
  }

  @SuppressWarnings("JavaUtilDate") // JDBC's dates are of that class.
  private static boolean isModern(java.util.Date date) {
    return date.getTime() >= EARLIEST_MILLIS && date.getTime() < LATEST_MILLIS;
  }

  private static boolean isUsual(LocalDateTime time) {
    return time.getYear() >= FIRST_YEAR
        && time.getYear() <= LAST_YEAR
        && time.truncatedTo(ChronoUnit.MICROS).equals(time);
  }

  private static long startOf(int year) {
    return LocalDate.of(year, 1, 1).atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli();
  }
}
