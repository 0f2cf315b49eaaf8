package io.rowhold.internal.precompiler;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which Java types a host variable may have. Where the type is unknown, the compiler and the
 * runtime decide.
 */
final class JavaTypes {
  static final String CHOICES =
      "a primitive or its box, String, BigDecimal, byte[], UUID, or a date or time of java.time";

  private static final Set<String> WHOLE_NUMBERS =
      Set.of("byte", "short", "int", "long", "Byte", "Short", "Integer", "Long");
  private static final Set<String> OTHER_VALUES =
      Set.of(
          "boolean",
          "char",
          "float",
          "double",
          "Boolean",
          "Character",
          "Float",
          "Double",
          "String",
          "BigDecimal",
          "BigInteger",
          "byte[]",
          "UUID",
          "LocalDate",
          "LocalTime",
          "LocalDateTime",
          "OffsetDateTime",
          "ZonedDateTime",
          "Instant",
          "Date",
          "Time",
          "Timestamp");

  private JavaTypes() {}

  static boolean isValue(@Nullable JavaType type) {
    return type == null || isWholeNumber(type) || OTHER_VALUES.contains(type.simpleName());
  }

  static boolean isWholeNumber(@Nullable JavaType type) {
    return type == null || WHOLE_NUMBERS.contains(type.simpleName());
  }

  static boolean isText(@Nullable JavaType type) {
    return type == null || type.simpleName().equals("String");
  }

  static boolean isSession(@Nullable JavaType type) {
    return type == null
        || type.simpleName().equals("Session")
        || type.simpleName().endsWith("Connection");
  }
}
