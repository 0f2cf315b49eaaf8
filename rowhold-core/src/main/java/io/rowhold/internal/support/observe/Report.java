package io.rowhold.internal.support.observe;

import io.rowhold.internal.sql.parse.StatementShape;
import java.math.BigDecimal;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * One thing that has happened.
 *
 * @param detail the kind of a block or a retry, or the holders of what was awaited
 * @param subject of a statement its SQL as written, so it is read only through {@link #shown}
 * @param amount rows or numbers
 * @param state the SQLSTATE of its error, if it had one
 */
record Report(
    Topic topic, String detail, Object subject, long amount, long nanos, @Nullable String state) {
  private static final String GENERAL_ERROR = "HY000";

  static String stateOf(Throwable error) {
    return error instanceof SQLException sql && sql.getSQLState() != null
        ? sql.getSQLState()
        : GENERAL_ERROR;
  }

  String shown() {
    return topic == Topic.STATEMENT ? StatementShape.of(subject.toString()) : subject.toString();
  }

  String line() {
    String time = BigDecimal.valueOf(nanos / 1000, 3).toPlainString() + " ms";
    return switch (topic) {
      case STATEMENT -> time + result("row") + ": " + shown();
      case BLOCK -> time + result("row") + ": " + detail + " " + shown();
      case DRAW -> time + result("number") + ": " + shown();
      case WAIT -> time + ": " + shown() + (detail.isEmpty() ? "" : ", held by " + detail);
      case RETRY -> "after " + state + ": " + detail + " " + shown();
    };
  }

  @Override
  public String toString() {
    return line();
  }

  private String result(String unit) {
    if (state != null) {
      return ", failed with " + state;
    }
    return amount < 0 ? "" : ", " + amount + " " + unit + (amount == 1 ? "" : "s");
  }
}
