package io.rowhold.internal.postgres.types;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.DataType.Kind;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.postgresql.core.Oid;

/** Which PostgreSQL type stands for which of Rowhold's. */
public final class PostgresTypes {
  /** The modifier of a type of varying length counts the length word too. */
  private static final int LENGTH_WORD = 4;

  private static final int LONGEST_BOUNDED_TEXT = 10_485_760;
  private static final int MOST_DECIMAL_DIGITS = 1000;
  private static final int MOST_SECOND_DIGITS = 6;

  private static final List<Map.Entry<String, Integer>> INTERVAL_FIELDS =
      List.of(
          Map.entry("YEAR", 1 << 2),
          Map.entry("MONTH", 1 << 1),
          Map.entry("DAY", 1 << 3),
          Map.entry("HOUR", 1 << 10),
          Map.entry("MINUTE", 1 << 11),
          Map.entry("SECOND", 1 << 12));

  private PostgresTypes() {}

  static Kind kind(int oid) {
    return switch (oid) {
      case Oid.BOOL -> Kind.BOOLEAN;
      case Oid.INT2 -> Kind.SMALLINT;
      case Oid.INT4 -> Kind.INTEGER;
      case Oid.INT8 -> Kind.BIGINT;
      case Oid.NUMERIC -> Kind.DECIMAL;
      case Oid.FLOAT4 -> Kind.REAL;
      case Oid.FLOAT8 -> Kind.DOUBLE;
      case Oid.BPCHAR -> Kind.CHAR;
      case Oid.VARCHAR, Oid.TEXT, Oid.NAME -> Kind.VARCHAR;
      case Oid.BYTEA -> Kind.BINARY;
      case Oid.DATE -> Kind.DATE;
      case Oid.TIME -> Kind.TIME;
      case Oid.TIMESTAMP -> Kind.TIMESTAMP;
      case Oid.TIMESTAMPTZ -> Kind.TIMESTAMP_WITH_ZONE;
      case Oid.UUID -> Kind.UUID;
      default -> Kind.OTHER;
    };
  }

  /** A column's type, from its entry in the catalog. The name is SQL with no modifier. */
  public static DataType of(int oid, int modifier, String name) {
    Kind kind = kind(oid);
    if (kind == Kind.OTHER) {
      return oid == Oid.INTERVAL ? interval(modifier, name) : DataType.other(name);
    }
    if (modifier < 0) {
      return DataType.of(kind);
    }
    int bounds = modifier - LENGTH_WORD;
    return switch (kind) {
      // The scale is a signed number of 11 bits.
      case DECIMAL -> DataType.decimal(bounds >> 16, bounds << 21 >> 21);
      case CHAR, VARCHAR -> DataType.of(kind, bounds);
      default -> DataType.of(kind, modifier);
    };
  }

  /** The modifier has a bit for each field in its upper half, and the digits in its lower. */
  private static DataType interval(int modifier, String name) {
    List<String> fields =
        INTERVAL_FIELDS.stream()
            .filter(field -> (modifier >> 16 & field.getValue()) != 0)
            .map(Map.Entry::getKey)
            .toList();
    if (fields.size() == INTERVAL_FIELDS.size()) {
      return DataType.other(name);
    }
    DataType type =
        DataType.interval(
            Stream.of(fields.get(0), fields.get(fields.size() - 1)).distinct().toList());
    int digits = modifier & 0xFFFF;
    return digits < MOST_SECOND_DIGITS ? type.sized(digits) : type;
  }

  /** Whether the values of a type read the same in the driver's binary form as in text. */
  public static boolean readsAsBinary(int oid) {
    return kind(oid) != Kind.OTHER;
  }

  /** The type as a definition or a cast writes it. */
  static String name(DataType type) {
    boolean plainBound = type.size() > 0 && type.size() <= LONGEST_BOUNDED_TEXT;
    return switch (type.kind()) {
      case BINARY -> "bytea";
      case UNKNOWN -> "text";
      case VARCHAR -> plainBound ? type.toString() : "text";
      case CHAR -> type.isBounded() ? type.toString() : "bpchar";
      case DECIMAL -> type.size() > MOST_DECIMAL_DIGITS ? "numeric" : type.toString();
      case TIME, TIMESTAMP, TIMESTAMP_WITH_ZONE ->
          DataType.of(type.kind(), Math.min(type.size(), MOST_SECOND_DIGITS)).toString();
      // Its type of an array serves any number of dimensions, and ARRAY may stand only once.
      case OTHER ->
          type.otherName().replaceFirst("( ARRAY)+$", " ARRAY")
              + (type.isBounded() ? "(" + type.size() + ")" : "");
      default -> type.toString();
    };
  }

  /**
   * The type to cast a bound value to. It has no bounds, since a cast would cut in silence what an
   * assignment refuses. Text is varchar, which unlike text can use the index of a CHAR column.
   */
  public static String ofValue(DataType type) {
    return switch (type.kind()) {
      case OTHER -> name(type);
      case VARCHAR -> "varchar";
      default -> name(DataType.of(type.kind()));
    };
  }
}
