package io.rowhold.internal.support.spool;

import io.rowhold.internal.support.value.ClockReading;
import io.rowhold.internal.support.value.EngineValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The bytes of a page of rows. They never outlive the process, so the format has no version. */
final class PageCodec {
  private enum Tag {
    NULL,
    BOOLEAN,
    INTEGER,
    LONG,
    DECIMAL,
    FLOAT,
    DOUBLE,
    TEXT,
    BYTES,
    DATE,
    TIME,
    TIMESTAMP,
    ZONED,
    CLOCK_READING,
    UUID,
    OTHER
  }

  private static final Tag[] TAGS = Tag.values();
  private static final int LARGEST_FIXED_BYTES = 24;

  private ByteBuffer buffer;

  private PageCodec(ByteBuffer buffer) {
    this.buffer = buffer;
  }

  static ByteBuffer encode(List<@Nullable Object[]> rows) {
    PageCodec codec = new PageCodec(ByteBuffer.allocate(64 * 1024));
    for (@Nullable Object[] row : rows) {
      codec.room(Integer.BYTES).putInt(row.length);
      for (Object value : row) {
        codec.write(value);
      }
    }
    return codec.buffer.flip();
  }

  static List<@Nullable Object[]> decode(ByteBuffer bytes, int count) {
    PageCodec codec = new PageCodec(bytes);
    List<@Nullable Object[]> rows = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      @Nullable Object[] row = new Object[bytes.getInt()];
      Arrays.setAll(row, column -> codec.read());
      rows.add(row);
    }
    return rows;
  }

  private void write(@Nullable Object value) {
    if (value == null) {
      tag(Tag.NULL);
    } else if (value instanceof Integer number) {
      tag(Tag.INTEGER).putInt(number);
    } else if (value instanceof Long number) {
      tag(Tag.LONG).putLong(number);
    } else if (value instanceof String text) {
      tag(Tag.TEXT);
      writeText(text);
    } else if (value instanceof BigDecimal number) {
      tag(Tag.DECIMAL).putInt(number.scale());
      writeBytes(number.unscaledValue().toByteArray());
    } else if (value instanceof Boolean truth) {
      tag(Tag.BOOLEAN).put((byte) (truth ? 1 : 0));
    } else if (value instanceof Float number) {
      tag(Tag.FLOAT).putFloat(number);
    } else if (value instanceof Double number) {
      tag(Tag.DOUBLE).putDouble(number);
    } else if (value instanceof byte[] bytes) {
      tag(Tag.BYTES);
      writeBytes(bytes);
    } else if (value instanceof LocalDate date) {
      tag(Tag.DATE).putLong(date.toEpochDay());
    } else if (value instanceof LocalTime time) {
      tag(Tag.TIME).putLong(time.toNanoOfDay());
    } else if (value instanceof LocalDateTime moment) {
      writeMoment(Tag.TIMESTAMP, moment);
    } else if (value instanceof OffsetDateTime moment) {
      writeZoned(Tag.ZONED, moment);
    } else if (value instanceof ClockReading reading) {
      writeZoned(Tag.CLOCK_READING, reading.moment());
    } else if (value instanceof UUID uuid) {
      tag(Tag.UUID).putLong(uuid.getMostSignificantBits()).putLong(uuid.getLeastSignificantBits());
    } else {
      EngineValue other = (EngineValue) value;
      tag(Tag.OTHER);
      writeText(other.typeName());
      writeText(other.text());
    }
  }

  private @Nullable Object read() {
    return switch (TAGS[buffer.get()]) {
      case NULL -> null;
      case BOOLEAN -> buffer.get() == 1;
      case INTEGER -> buffer.getInt();
      case LONG -> buffer.getLong();
      case DECIMAL -> {
        int scale = buffer.getInt();
        yield new BigDecimal(new BigInteger(readBytes()), scale);
      }
      case FLOAT -> buffer.getFloat();
      case DOUBLE -> buffer.getDouble();
      case TEXT -> readText();
      case BYTES -> readBytes();
      case DATE -> LocalDate.ofEpochDay(buffer.getLong());
      case TIME -> LocalTime.ofNanoOfDay(buffer.getLong());
      case TIMESTAMP -> readMoment();
      case ZONED -> readZoned();
      case CLOCK_READING -> new ClockReading(readZoned());
      case UUID -> new UUID(buffer.getLong(), buffer.getLong());
      case OTHER -> new EngineValue(readText(), readText());
    };
  }

  private ByteBuffer tag(Tag tag) {
    return room(LARGEST_FIXED_BYTES).put((byte) Arrays.binarySearch(TAGS, tag));
  }

  private ByteBuffer writeMoment(Tag tag, LocalDateTime moment) {
    return tag(tag)
        .putLong(moment.toLocalDate().toEpochDay())
        .putLong(moment.toLocalTime().toNanoOfDay());
  }

  private LocalDateTime readMoment() {
    return LocalDate.ofEpochDay(buffer.getLong()).atTime(LocalTime.ofNanoOfDay(buffer.getLong()));
  }

  private void writeZoned(Tag tag, OffsetDateTime moment) {
    writeMoment(tag, moment.toLocalDateTime()).putInt(moment.getOffset().getTotalSeconds());
  }

  private OffsetDateTime readZoned() {
    return readMoment().atOffset(ZoneOffset.ofTotalSeconds(buffer.getInt()));
  }

  private void writeText(String text) {
    writeBytes(text.getBytes(StandardCharsets.UTF_8));
  }

  private String readText() {
    return new String(readBytes(), StandardCharsets.UTF_8);
  }

  private void writeBytes(byte[] bytes) {
    room(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
  }

  private byte[] readBytes() {
    byte[] bytes = new byte[buffer.getInt()];
    buffer.get(bytes);
    return bytes;
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      buffer = ByteBuffer.allocate(2 * buffer.capacity() + bytes).put(buffer.flip());
    }
    return buffer;
  }
}
