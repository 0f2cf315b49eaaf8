package io.rowhold.internal.feature.inspection;

import io.rowhold.internal.runtime.connection.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;

/** A read through the engine's own driver, such as one of JDBC's catalogue calls. */
@FunctionalInterface
public interface Inspection<T> {
  T read(java.sql.Connection driver) throws SQLException;

  /** The engine module doesn't see this read, so it is fenced with the driver's own means. */
  default T runOn(Connection connection) throws SQLException {
    java.sql.Connection driver = connection.engine().driverConnection();
    if (!connection.transaction().isOpen()) {
      try (Undo unused = driver::rollback) {
        return read(driver);
      }
    }
    return connection.atomically(
        () -> {
          Savepoint before = driver.setSavepoint();
          try (Undo unused =
              () -> {
                driver.rollback(before);
                driver.releaseSavepoint(before);
              }) {
            return read(driver);
          }
        });
  }

  /** A clean-up whose failure doesn't hide an earlier one. */
  interface Undo extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }
}
