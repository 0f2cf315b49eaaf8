package io.rowhold.internal.feature.counter.record;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.counter.definition.Columns;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.tree.Name;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The hash that chains a sealed row to the one before. The manual states these bytes, so they never
 * change.
 */
public final class Seals {
  private static final int HASH_BYTES = 32;
  private static final int NULL_LENGTH = -1;

  private final MessageDigest digest;

  public Seals() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * The SQL for each value that is hashed: the number, and then the sealed columns. None unless the
   * counter is sealed.
   */
  public static List<String> fields(CounterDefinition counter, Connection connection)
      throws SQLException {
    List<String> fields = new ArrayList<>();
    if (counter.rules().isSealed()) {
      Table table = connection.tables().get(counter.table());
      List<Name> names =
          Stream.concat(
                  Stream.of(requireNonNull(counter.target()).column()),
                  counter.rules().sealed().stream())
              .toList();
      for (Table.Column column : Columns.of(table, names)) {
        fields.add(
            connection
                .engine()
                .counters()
                .sealedForm(table, column)
                .orElseThrow(
                    () ->
                        counter.refusal(
                            "can't seal "
                                + column.name()
                                + ", since its type has no text that stays the same. Seal a text copy of it.")));
      }
    }
    return fields;
  }

  /** The hash before is null for the first row of a series. */
  public byte[] hash(byte @Nullable [] before, List<@Nullable Object> fields) {
    digest.update(before == null ? new byte[HASH_BYTES] : before);
    for (Object field : fields) {
      byte[] text = field == null ? new byte[0] : text(field).getBytes(StandardCharsets.UTF_8);
      digest.update(
          ByteBuffer.allocate(Integer.BYTES)
              .putInt(field == null ? NULL_LENGTH : text.length)
              .array());
      digest.update(text);
    }
    return digest.digest();
  }

  private static String text(Object value) {
    if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros().toPlainString();
    } else if (value instanceof Double || value instanceof Float) {
      return HexFormat.of().toHexDigits(Double.doubleToLongBits(((Number) value).doubleValue()));
    } else if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    } else if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (value instanceof LocalDateTime moment) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment);
    } else if (value instanceof OffsetDateTime instant) {
      return text(instant.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()) + "Z";
    }
    return value.toString();
  }
}
