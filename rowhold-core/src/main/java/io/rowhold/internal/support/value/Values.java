package io.rowhold.internal.support.value;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What holds for a value of any type. Each is null, in the class of its kind, or an EngineValue.
 */
public final class Values {
  /** Leaves room for a computed decimal, so that values of one scale share a type and a plan. */
  private static final int USUAL_PRECISION = 38;

  private Values() {}

  /** A program's Java object as a value. */
  public static @Nullable Object from(@Nullable Object object) throws SQLException {
    if (object instanceof Byte || object instanceof Short) {
      return ((Number) object).intValue();
    }
    if (object instanceof BigInteger number) {
      return new BigDecimal(number);
    }
    if (object instanceof Character || object instanceof Enum<?>) {
      return object instanceof Enum<?> constant ? constant.name() : object.toString();
    }
    if (object instanceof Date date) {
      return date.toLocalDate();
    }
    if (object instanceof Time time) {
      return time.toLocalTime();
    }
    if (object instanceof Timestamp timestamp) {
      return timestamp.toLocalDateTime();
    }
    if (object instanceof Instant instant) {
      return instant.atOffset(ZoneOffset.UTC);
    }
    if (object instanceof ZonedDateTime moment) {
      return moment.toOffsetDateTime();
    }
    if (object != null && typeOf(object).kind() == DataType.Kind.UNKNOWN) {
      throw Condition.NOT_SUPPORTED.error(
          "A "
              + object.getClass().getName()
              + " is no SQL value. Give a number, text, bytes, a boolean, a UUID or a java.time value.");
    }
    return object;
  }

  /** The type of a value that has no declared one. */
  public static DataType typeOf(@Nullable Object value) {
    if (value instanceof String) {
      return DataType.TEXT;
    }
    if (value instanceof Integer) {
      return DataType.INTEGER;
    }
    if (value instanceof Long) {
      return DataType.BIGINT;
    }
    if (value instanceof BigDecimal number) {
      int scale = Math.max(number.scale(), 0);
      int wholeDigits = Math.max(number.precision() - number.scale(), 0);
      return DataType.decimal(Math.max(USUAL_PRECISION, wholeDigits + scale), scale);
    }
    if (value instanceof EngineValue other) {
      return DataType.other(other.typeName());
    }
    return value == null
        ? DataType.UNKNOWN
        : PLAIN_TYPES.getOrDefault(value.getClass(), DataType.UNKNOWN);
  }

  private static final Map<Class<?>, DataType> PLAIN_TYPES =
      Map.of(
          Boolean.class, DataType.BOOLEAN,
          Float.class, DataType.of(DataType.Kind.REAL),
          Double.class, DataType.DOUBLE,
          byte[].class, DataType.of(DataType.Kind.BINARY),
          LocalDate.class, DataType.DATE,
          LocalTime.class, DataType.of(DataType.Kind.TIME),
          LocalDateTime.class, DataType.TIMESTAMP,
          OffsetDateTime.class, DataType.of(DataType.Kind.TIMESTAMP_WITH_ZONE),
          UUID.class, DataType.of(DataType.Kind.UUID));

  /** Whether two rows of the same columns hold the same values. NULL is the same as NULL. */
  public static boolean same(@Nullable Object[] left, @Nullable Object[] right) {
    return Arrays.equals(
        left, right, (a, b) -> Objects.equals(comparable(a), comparable(b)) ? 0 : 1);
  }

  /** A hash code that agrees with {@link #same}. */
  public static int hash(@Nullable Object[] row) {
    int hash = 0;
    for (Object value : row) {
      hash = 31 * hash + Objects.hashCode(comparable(value));
    }
    return hash;
  }

  private static @Nullable Object comparable(@Nullable Object value) {
    if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros();
    }
    if (value instanceof OffsetDateTime moment) {
      return moment.toInstant();
    }
    return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }
}
