package io.rowhold.internal.runtime.transaction;

import java.sql.SQLException;

/** Calls to the engine that make up one statement. */
@FunctionalInterface
public interface Work<T> {
  T run() throws SQLException;
}
