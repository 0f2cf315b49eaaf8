package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.Misuse;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.sql.Wrapper;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A call of a JDBC method, which can be made on any object that has the method. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Invocation(Method method, @Nullable Object @Nullable [] arguments) {
  /** An object of a JDBC interface, and of the engine's extension of it. */
  static <T> T proxy(Class<T> type, Class<?> extension, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            extension.getClassLoader(), new Class<?>[] {type, extension}, handler));
  }

  String name() {
    return method.getName();
  }

  int count() {
    return arguments == null ? 0 : arguments.length;
  }

  @Nullable Object argument(int index) {
    return Objects.requireNonNull(arguments)[index];
  }

  <T> T required(int index, Class<T> type) throws SQLException {
    Object value = argument(index);
    if (value == null) {
      throw Misuse.wrongArgument(
          "Argument " + (index + 1) + " of " + name() + " must not be null.");
    }
    return type.cast(value);
  }

  @Nullable Object on(Object target) throws SQLException {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof SQLException error) {
        throw error;
      } else if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException error
          ? error
          : new IllegalStateException(e.getCause());
    } catch (IllegalAccessException e) {
      throw new LinkageError("JDBC's methods are public", e);
    }
  }

  /** For a method that never returns null, or whose result is of no use: void gives true. */
  Object resultOn(Object target) throws SQLException {
    return Objects.requireNonNullElse(on(target), true);
  }

  /** Answers the methods of Object and Wrapper for a proxy, and leaves all others to a target. */
  @SuppressWarnings("ReferenceEquality") // A proxy's equals would come back here.
  @Nullable Object forward(Object proxy, Wrapper target) throws SQLException {
    return switch (name()) {
      case "equals" -> proxy == argument(0);
      case "hashCode" -> System.identityHashCode(proxy);
      case "isWrapperFor" ->
          required(0, Class.class).isInstance(proxy)
              || target.isWrapperFor(required(0, Class.class));
      case "unwrap" -> isJdbcTypeOf(proxy) ? proxy : on(target);
      default -> on(target);
    };
  }

  private boolean isJdbcTypeOf(Object proxy) throws SQLException {
    Class<?> type = required(0, Class.class);
    return type.isInstance(proxy) && type.getPackageName().equals("java.sql");
  }
}
