package io.rowhold.internal.frontend.jdbc;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Lets every step of a clean-up run, and keeps the errors. */
final class Failures {
  interface Step {
    void run() throws SQLException;
  }

  private @Nullable SQLException first;

  void attempt(Step step) {
    try {
      step.run();
    } catch (SQLException e) {
      add(e);
    }
  }

  void add(SQLException error) {
    if (first == null) {
      first = error;
    } else {
      first.addSuppressed(error);
    }
  }

  void throwFirst() throws SQLException {
    if (first != null) {
      throw first;
    }
  }
}
