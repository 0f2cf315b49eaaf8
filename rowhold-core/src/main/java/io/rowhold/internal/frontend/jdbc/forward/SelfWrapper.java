package io.rowhold.internal.frontend.jdbc.forward;

import io.rowhold.internal.frontend.host.Misuse;
import java.sql.SQLException;
import java.sql.Wrapper;

/** A JDBC object that wraps nothing. */
public interface SelfWrapper extends Wrapper {
  @Override
  default <T> T unwrap(Class<T> type) throws SQLException {
    return unwrap(this, type);
  }

  static <T> T unwrap(Object self, Class<T> type) throws SQLException {
    if (!type.isInstance(self)) {
      throw Misuse.wrongArgument(
          "This object is no " + type.getName() + " and wraps none. Ask isWrapperFor first.");
    }
    return type.cast(self);
  }

  @Override
  default boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(this);
  }
}
