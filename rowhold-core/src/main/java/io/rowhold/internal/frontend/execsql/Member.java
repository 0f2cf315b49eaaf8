package io.rowhold.internal.frontend.execsql;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.sql.condition.Condition;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of an object whose class the precompiler couldn't see, and so is looked up when the
 * statement runs.
 *
 * @param owner the object, or the member that holds it
 */
public record Member(@Nullable Object owner, String name) {
  @Nullable Object read() throws SQLException {
    Object object = owner instanceof Member outer ? outer.read() : owner;
    if (object == null) {
      throw Condition.NULL_WITHOUT_INDICATOR.error(
          "The object that should hold " + name + " is null. Give it a value.");
    }
    try {
      for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
        for (Method method : type.getDeclaredMethods()) {
          if (isAccessor(method) && method.trySetAccessible()) {
            return method.invoke(object);
          }
        }
        for (Field field : type.getDeclaredFields()) {
          if (field.getName().equals(name) && field.trySetAccessible()) {
            return field.get(object);
          }
        }
      }
    } catch (IllegalAccessException | InvocationTargetException e) {
      throw Condition.INVALID_VALUE.error(
          "Reading " + name + " failed: " + requireNonNullElse(e.getCause(), e) + ".", e);
    }
    throw Condition.NO_SUCH_COLUMN.error(
        object.getClass().getName()
            + " has no component, field or getter "
            + name
            + ". Check its spelling.");
  }

  private boolean isAccessor(Method method) {
    String property = Character.toUpperCase(name.charAt(0)) + name.substring(1);
    return method.getParameterCount() == 0
        && List.of(name, "get" + property, "is" + property).contains(method.getName());
  }
}
