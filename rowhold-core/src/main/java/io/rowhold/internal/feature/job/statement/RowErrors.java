package io.rowhold.internal.feature.job.statement;

import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;

/** Tells the errors that are a row's own from those that would meet every row. */
public final class RowErrors {
  /**
   * The classes of SQLSTATE for faults of connections, transactions, statements, rights and
   * resources.
   */
  private static final Set<String> OF_THE_JOB =
      Set.of(
          "08", "0A", "24", "25", "26", "28", "2D", "2E", "34", "3B", "3D", "3F", "40", "42", "52",
          "53", "55", "57", "58", "F0", "HV", "XX");

  private RowErrors() {}

  public static boolean isOfRow(SQLException error) {
    String state = Objects.requireNonNullElse(error.getSQLState(), "");
    return state.length() < 2
        || !(OF_THE_JOB.contains(state.substring(0, 2)) || Condition.COUNTER_EXHAUSTED.is(error));
  }

  /** The second is PostgreSQL's own, which a program meets in the native dialect. */
  public static boolean isDeadlock(SQLException error) {
    return "40001".equals(error.getSQLState()) || "40P01".equals(error.getSQLState());
  }

  /** What the program's code has thrown. A framework may have wrapped an error that is no row's. */
  public static SQLException of(Exception thrown) {
    if (thrown instanceof SQLException error) {
      return error;
    } else if (thrown instanceof InterruptedException) {
      Thread.currentThread().interrupt();
      return Condition.CANCELLED.error("The job's thread was interrupted.", thrown);
    }
    for (Throwable cause = thrown.getCause(); cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLException error) {
        return new SQLException(
            error.getMessage(), error.getSQLState(), error.getErrorCode(), thrown);
      }
    }
    return Condition.JOB_CODE_FAILED.error("The job's code threw " + thrown + ".", thrown);
  }
}
