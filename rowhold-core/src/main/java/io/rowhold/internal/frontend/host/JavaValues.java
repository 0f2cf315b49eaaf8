package io.rowhold.internal.frontend.host;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.ClockReading;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.EngineValue;
import io.rowhold.internal.support.value.ValueText;
import io.rowhold.internal.support.value.Values;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Map;
import java.util.UUID;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.jspecify.annotations.Nullable;

/** Values in the Java classes that programs ask for and give. They convert as in an assignment. */
public final class JavaValues {
  private static final DataType TIME = DataType.of(DataType.Kind.TIME, 9);
  private static final DataType TIMESTAMP = DataType.of(DataType.Kind.TIMESTAMP, 9);
  private static final DataType MOMENT = DataType.of(DataType.Kind.TIMESTAMP_WITH_ZONE, 9);
  private static final DateTimeFormatter ZONE = DateTimeFormatter.ofPattern("xxxxx");

  private interface Converter {
    Object convert(Object value) throws SQLException;
  }

  private static final Map<Class<?>, Converter> CONVERTERS =
      Map.ofEntries(
          to(Object.class, JavaValues::jdbcObject),
          to(String.class, ValueText::print),
          to(Boolean.class, JavaValues::truth),
          to(Byte.class, JavaValues::tinyNumber),
          to(Short.class, value -> number(value, DataType.of(DataType.Kind.SMALLINT)).shortValue()),
          to(Integer.class, value -> number(value, DataType.INTEGER)),
          to(Long.class, value -> number(value, DataType.BIGINT)),
          to(Float.class, value -> number(value, DataType.of(DataType.Kind.REAL))),
          to(Double.class, value -> number(value, DataType.DOUBLE)),
          to(BigDecimal.class, value -> number(value, DataType.DECIMAL)),
          to(
              BigInteger.class,
              value ->
                  ((BigDecimal) number(value, DataType.DECIMAL))
                      .setScale(0, RoundingMode.HALF_UP)
                      .toBigInteger()),
          to(UUID.class, value -> Conversions.convert(value, DataType.of(DataType.Kind.UUID))),
          to(LocalDate.class, value -> Conversions.convert(value, DataType.DATE)),
          to(LocalTime.class, value -> Conversions.convert(value, TIME)),
          to(LocalDateTime.class, value -> Conversions.convert(value, TIMESTAMP)),
          to(OffsetDateTime.class, JavaValues::moment),
          to(ZonedDateTime.class, value -> moment(value).toZonedDateTime()),
          to(Instant.class, value -> moment(value).toInstant()),
          to(
              Date.class,
              value -> Date.valueOf((LocalDate) Conversions.convert(value, DataType.DATE))),
          to(Time.class, value -> time(value, ZoneId.systemDefault())),
          to(Timestamp.class, JavaValues::timestamp),
          to(java.util.Date.class, value -> java.util.Date.from(timestamp(value).toInstant())),
          to(Calendar.class, value -> GregorianCalendar.from(moment(value).toZonedDateTime())),
          to(byte[].class, JavaValues::bytes),
          to(InputStream.class, value -> new ByteArrayInputStream(bytes(value))),
          to(Reader.class, value -> new StringReader(ValueText.print(value))),
          to(OffsetTime.class, JavaValues::timeWithZone),
          to(Array.class, SqlArray::from),
          to(Blob.class, value -> new SerialBlob(bytes(value))),
          to(Clob.class, value -> new SerialClob(ValueText.print(value).toCharArray())));

  private JavaValues() {}

  /** The value in a class. {@code Object} stands for the class that JDBC has for its type. */
  public static <T> @Nullable T as(@Nullable Object value, Class<T> type) throws SQLException {
    if (value == null) {
      return null;
    }
    Converter converter = CONVERTERS.get(Misuse.given(type, "class"));
    if (converter == null && !type.isInstance(value)) {
      throw Misuse.refusal(
          "Reading a value as a " + type.getName(),
          "Ask for a boxed number, String, byte[], Boolean, UUID or a class of java.time.");
    }
    boolean ready = converter == null || (value.getClass() == type && type != byte[].class);
    return type.cast(ready ? value : requireNonNull(converter).convert(value));
  }

  /** A program's object as a value, safe from later changes to it: the write may be put off. */
  public static @Nullable Object from(@Nullable Object object) throws SQLException {
    if (object instanceof byte[] bytes) {
      return bytes.clone();
    }
    if (object instanceof Blob blob) {
      return Streams.bytes(blob.getBinaryStream(), Streams.ALL);
    }
    if (object instanceof Clob clob) {
      return Streams.text(clob.getCharacterStream(), Streams.ALL);
    }
    if (object instanceof Object[] elements) {
      return SqlArray.of(null, elements).value();
    }
    if (object instanceof Array array) {
      return array instanceof SqlArray own ? own.value() : from(array.getArray());
    }
    if (object instanceof OffsetTime time) {
      return new EngineValue(
          "TIME(6) WITH TIME ZONE", ValueText.print(time.toLocalTime()) + ZONE.format(time));
    }
    if (object instanceof Time time) {
      return instant(time).atZone(ZoneId.systemDefault()).toLocalTime();
    }
    if (object instanceof java.util.Date date && !(object instanceof Date)) {
      return onOwnClock(date instanceof Timestamp given ? given : Timestamp.from(instant(date)));
    }
    if (object instanceof Calendar calendar) {
      return calendar.toInstant().atZone(calendar.getTimeZone().toZoneId()).toOffsetDateTime();
    }
    return Values.from(Streams.read(object, Streams.ALL));
  }

  /** In an hour that occurs twice, only the offset tells which instant is meant. */
  private static Object onOwnClock(Timestamp moment) {
    ZoneId zone = ZoneId.systemDefault();
    LocalDateTime local = moment.toLocalDateTime();
    return zone.getRules().getTransition(local) == null
        ? local
        : moment.toInstant().atZone(zone).toOffsetDateTime();
  }

  /** As {@link #as}, but a value with no zone of its own is read in the calendar's. */
  public static <T extends java.util.Date> @Nullable T inZone(
      @Nullable Object value, Class<T> type, @Nullable Calendar calendar) throws SQLException {
    if (value == null || calendar == null) {
      return as(value, type);
    }
    ZoneId zone = calendar.getTimeZone().toZoneId();
    if (type == Time.class) {
      return type.cast(time(value, zone));
    }
    ZonedDateTime moment =
        value instanceof OffsetDateTime given
            ? given.atZoneSameInstant(zone)
            : ((LocalDateTime) Conversions.convert(value, TIMESTAMP)).atZone(zone);
    return type.cast(
        type == Date.class
            ? new Date(moment.truncatedTo(ChronoUnit.DAYS).toInstant().toEpochMilli())
            : Timestamp.from(moment.toInstant()));
  }

  /** The date or time that a clock in the calendar's zone shows. */
  public static @Nullable Object fromZone(
      java.util.@Nullable Date value, @Nullable Calendar calendar) {
    if (value == null || calendar == null) {
      return value;
    }
    OffsetDateTime moment =
        instant(value).atZone(calendar.getTimeZone().toZoneId()).toOffsetDateTime();
    if (value instanceof Time) {
      return moment.toLocalTime();
    }
    return value instanceof Date ? moment.toLocalDate() : new ClockReading(moment);
  }

  private static Map.Entry<Class<?>, Converter> to(Class<?> type, Converter converter) {
    return Map.entry(type, converter);
  }

  private static Object jdbcObject(Object value) throws SQLException {
    if (value instanceof LocalDate date) {
      return Date.valueOf(date);
    }
    if (value instanceof LocalTime) {
      return time(value, ZoneId.systemDefault());
    }
    if (value instanceof LocalDateTime moment) {
      return Timestamp.valueOf(moment);
    }
    if (value instanceof EngineValue other) {
      return other.text();
    }
    return value instanceof byte[] bytes ? bytes.clone() : value;
  }

  private static Object truth(Object value) throws SQLException {
    return value instanceof Number number
        ? number.doubleValue() != 0
        : Conversions.convert(value, DataType.BOOLEAN);
  }

  private static Number number(Object value, DataType type) throws SQLException {
    return (Number)
        Conversions.convert(
            value instanceof Boolean truth ? Boolean.compare(truth, false) : value, type);
  }

  private static byte tinyNumber(Object value) throws SQLException {
    int number = number(value, DataType.INTEGER).intValue();
    if (number != (byte) number) {
      throw Condition.NUMERIC_OVERFLOW.error(
          "The number " + number + " doesn't fit a byte. Read it as an int.");
    }
    return (byte) number;
  }

  private static byte[] bytes(Object value) throws SQLException {
    return value instanceof byte[] bytes
        ? bytes.clone()
        : ValueText.print(value).getBytes(StandardCharsets.UTF_8);
  }

  /** Its text is the end of a moment's. */
  private static OffsetTime timeWithZone(Object value) throws SQLException {
    boolean hasNoDate = value instanceof EngineValue || value instanceof LocalTime;
    return moment(hasNoDate ? LocalDate.EPOCH + " " + ValueText.print(value) : value)
        .toOffsetTime();
  }

  private static OffsetDateTime moment(Object value) throws SQLException {
    return (OffsetDateTime) Conversions.convert(value, MOMENT);
  }

  /** A moment with a zone goes by its instant, which an hour that occurs twice can't blur. */
  private static Timestamp timestamp(Object value) throws SQLException {
    return value instanceof OffsetDateTime moment
        ? Timestamp.from(moment.toInstant())
        : Timestamp.valueOf((LocalDateTime) Conversions.convert(value, TIMESTAMP));
  }

  /** {@code Time.valueOf} would drop the milliseconds. */
  private static Time time(Object value, ZoneId zone) throws SQLException {
    LocalTime time =
        value instanceof OffsetDateTime moment
            ? moment.atZoneSameInstant(zone).toLocalTime()
            : (LocalTime) Conversions.convert(value, TIME);
    return new Time(time.atDate(LocalDate.EPOCH).atZone(zone).toInstant().toEpochMilli());
  }

  @SuppressWarnings(
      "JavaUtilDate") // JDBC's dates and times are of that class, and refuse toInstant.
  private static Instant instant(java.util.Date date) {
    return date instanceof Timestamp ? date.toInstant() : Instant.ofEpochMilli(date.getTime());
  }
}
