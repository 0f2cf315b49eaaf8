package io.rowhold.internal.frontend.jdbc.forward;

import io.rowhold.internal.frontend.host.JavaValues;
import io.rowhold.internal.frontend.host.Streams;
import io.rowhold.internal.sql.tree.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Rowhold's types as JDBC describes them, and back. */
public final class JdbcTypes {
  /**
   * One type in JDBC's terms.
   *
   * @param javaClass what {@code getObject} gives
   * @param precision of a type that has no size of its own; 0 if unknown
   */
  public record Description(int code, Class<?> javaClass, int precision) {}

  private JdbcTypes() {}

  public static Description describe(DataType type) {
    int size = Math.max(type.size(), 0);
    int length = type.isBounded() ? type.size() : Integer.MAX_VALUE;
    int fraction = scale(type) == 0 ? 0 : scale(type) + 1;
    return switch (type.kind()) {
      case BOOLEAN -> new Description(Types.BOOLEAN, Boolean.class, 1);
      case SMALLINT -> new Description(Types.SMALLINT, Integer.class, 5);
      case INTEGER -> new Description(Types.INTEGER, Integer.class, 10);
      case BIGINT -> new Description(Types.BIGINT, Long.class, 19);
      case DECIMAL -> new Description(Types.DECIMAL, BigDecimal.class, size);
      case REAL -> new Description(Types.REAL, Float.class, 9);
      case DOUBLE -> new Description(Types.DOUBLE, Double.class, 17);
      case CHAR -> new Description(Types.CHAR, String.class, length);
      case VARCHAR -> new Description(Types.VARCHAR, String.class, length);
      case BINARY -> new Description(Types.VARBINARY, byte[].class, length);
      case DATE -> new Description(Types.DATE, Date.class, 10);
      case TIME -> new Description(Types.TIME, Time.class, 8 + fraction);
      case TIMESTAMP -> new Description(Types.TIMESTAMP, Timestamp.class, 19 + fraction);
      case TIMESTAMP_WITH_ZONE ->
          new Description(Types.TIMESTAMP_WITH_TIMEZONE, OffsetDateTime.class, 25 + fraction);
      case UUID -> new Description(Types.OTHER, UUID.class, 36);
      case OTHER -> new Description(Types.OTHER, String.class, 0);
      case UNKNOWN -> new Description(Types.NULL, Object.class, 0);
    };
  }

  /** Without its size. */
  public static String name(DataType type) {
    return new DataType(type.kind(), DataType.UNBOUNDED, 0, type.otherName()).toString();
  }

  public static int scale(DataType type) {
    if (!type.isDateOrTime() || type.kind() == DataType.Kind.DATE) {
      return type.scale();
    }
    return type.isBounded() ? type.size() : 6;
  }

  /**
   * A program's object as a value of the JDBC type that it names. The number is a decimal's scale
   * or a stream's length.
   */
  public static @Nullable Object convert(
      @Nullable Object object, int code, @Nullable Integer scaleOrLength) throws SQLException {
    Object value =
        JavaValues.from(scaleOrLength == null ? object : Streams.read(object, scaleOrLength));
    Class<?> wanted =
        switch (code) {
          case Types.BIT, Types.BOOLEAN -> Boolean.class;
          case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> Integer.class;
          case Types.BIGINT -> Long.class;
          case Types.NUMERIC, Types.DECIMAL -> BigDecimal.class;
          case Types.REAL -> Float.class;
          case Types.FLOAT, Types.DOUBLE -> Double.class;
          case Types.CHAR,
              Types.VARCHAR,
              Types.LONGVARCHAR,
              Types.CLOB,
              Types.NCHAR,
              Types.NVARCHAR,
              Types.LONGNVARCHAR,
              Types.NCLOB ->
              String.class;
          case Types.DATE -> LocalDate.class;
          case Types.TIME -> LocalTime.class;
          case Types.TIMESTAMP -> value instanceof OffsetDateTime ? null : LocalDateTime.class;
          case Types.TIMESTAMP_WITH_TIMEZONE -> OffsetDateTime.class;
          default -> null;
        };
    Object converted = wanted == null ? value : JavaValues.as(value, wanted);
    return scaleOrLength != null
            && wanted == BigDecimal.class
            && converted instanceof BigDecimal number
        ? number.setScale(scaleOrLength, RoundingMode.HALF_UP)
        : converted;
  }
}
