package io.rowhold.internal.frontend.host;

import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import org.jspecify.annotations.Nullable;

/** The errors of a program that asks the driver for what it can't do. */
public final class Misuse {
  private Misuse() {}

  /** Not 0A000, on which a pool would close the connection. */
  public static SQLException refusal(String what) {
    return refusal(what, "");
  }

  public static SQLException refusal(String what, String wayOut) {
    return new SQLFeatureNotSupportedException(
        (what + " is not supported. " + wayOut).strip(),
        Condition.NOT_SUPPORTED.sqlState(),
        Condition.NOT_SUPPORTED.number());
  }

  public static SQLException refusedType(String type) {
    return refusal("A value of the type " + type, "Read and write it as text.");
  }

  /** A call that the object's state or kind rules out. */
  public static SQLException wrongCall(String message) {
    return Condition.ENGINE_ERROR.errorWithState("HY010", message, null);
  }

  public static SQLException wrongArgument(String message) {
    return Condition.ENGINE_ERROR.errorWithState("HY024", message, null);
  }

  public static <T> T given(@Nullable T argument, String what) throws SQLException {
    if (argument == null) {
      throw wrongArgument("The " + what + " must not be null.");
    }
    return argument;
  }

  public static void requireNotNegative(long number, String what) throws SQLException {
    if (number < 0) {
      throw wrongArgument("The " + what + " must be 0 or more, not " + number + ".");
    }
  }
}
