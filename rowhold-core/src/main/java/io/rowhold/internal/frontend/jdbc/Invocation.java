package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.Misuse;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A call of a JDBC method, which can be made on any object that has the method. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Invocation(Method method, @Nullable Object @Nullable [] arguments) {
  static final Invocation CREATE_STATEMENT = withoutArguments(Connection.class, "createStatement");

  /** Finding a proxy's class takes longer than all else that making a statement adds. */
  private static final ClassValue<Map<Class<?>, Constructor<?>>> PROXIES =
      new ClassValue<>() {
        @Override
        protected Map<Class<?>, Constructor<?>> computeValue(Class<?> extension) {
          return new ConcurrentHashMap<>();
        }
      };

  /** An object of a JDBC interface, and of the engine's extension of it. */
  static <T> T proxy(Class<T> type, Class<?> extension, InvocationHandler handler) {
    Map<Class<?>, Constructor<?>> known = PROXIES.get(extension);
    Constructor<?> constructor = known.get(type);
    try {
      if (constructor != null) {
        return type.cast(constructor.newInstance(handler));
      }
      Object first =
          Proxy.newProxyInstance(
              extension.getClassLoader(), new Class<?>[] {type, extension}, handler);
      constructor = first.getClass().getConstructor(InvocationHandler.class);
      if (constructor.trySetAccessible()) {
        known.put(type, constructor);
      }
      return type.cast(first);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("A proxy has a public constructor", e);
    }
  }

  /** Whether an interface is JDBC's own, and no extension of an engine's. */
  static boolean isJdbc(Class<?> type) {
    return type.getModule().equals(Connection.class.getModule());
  }

  private static Invocation withoutArguments(Class<?> type, String name) {
    try {
      return new Invocation(type.getMethod(name), null);
    } catch (NoSuchMethodException e) {
      throw new LinkageError("JDBC has " + name, e);
    }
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
}
