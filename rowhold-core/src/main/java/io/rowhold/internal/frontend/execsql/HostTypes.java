package io.rowhold.internal.frontend.execsql;

import io.rowhold.internal.frontend.host.JavaValues;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.value.ValueText;
import java.lang.invoke.MethodType;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Converts SQL values to the Java types of host variables. */
final class HostTypes {
  private static final ClassValue<Class<?>> BOXES =
      new ClassValue<>() {
        @Override
        protected Class<?> computeValue(Class<?> type) {
          return MethodType.methodType(type).wrap().returnType();
        }
      };

  private HostTypes() {}

  static Class<?> boxed(Class<?> type) {
    return BOXES.get(type);
  }

  /** The value in a type, or in its box. The name is that of the place where it is to go. */
  static @Nullable Object convert(@Nullable Object value, Class<?> type, String name)
      throws SQLException {
    if (value == null && type.isPrimitive()) {
      throw Condition.NULL_WITHOUT_INDICATOR.error(
          "The value for "
              + name
              + " is NULL, which no "
              + type
              + " can hold. Make it a "
              + boxed(type).getSimpleName()
              + ", or give it an indicator.");
    }
    try {
      Class<?> box = boxed(type);
      return value != null && box == Character.class
          ? character(ValueText.print(value))
          : JavaValues.as(value, box);
    } catch (SQLException e) {
      throw Condition.reworded(e, "For " + name + ": " + e.getMessage());
    }
  }

  private static Object character(String text) throws SQLException {
    if (text.stripTrailing().length() > 1) {
      throw Condition.STRING_TOO_LONG.error("The text is longer than one char. Use a String.");
    }
    return text.isEmpty() ? ' ' : text.charAt(0);
  }
}
