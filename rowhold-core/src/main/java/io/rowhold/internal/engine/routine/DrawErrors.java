package io.rowhold.internal.engine.routine;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;

/** The errors of a draw, which read the same whether Rowhold or a routine makes it. */
public final class DrawErrors {
  private DrawErrors() {}

  public static SQLException exhausted(QualifiedName counter, long maximum) {
    return Condition.COUNTER_EXHAUSTED.error(
        "The counter "
            + counter
            + " would pass its MAXVALUE of "
            + maximum
            + ". Draw fewer values, or raise it with ALTER COUNTER.");
  }

  public static SQLException nullScope(QualifiedName counter, Name scope) {
    return Condition.NULL_NOT_ALLOWED.error(
        "The scope " + scope + " of the counter " + counter + " is NULL. Give it a value.");
  }

  public static SQLException nullDate(QualifiedName counter, Name column) {
    return Condition.NULL_NOT_ALLOWED.error(
        "The counter "
            + counter
            + " takes its period from "
            + column
            + ", which is NULL. Give it a value.");
  }

  public static SQLException yearOutOfRange(
      QualifiedName counter, Drawing.Calendar calendar, Object day) {
    return Condition.INVALID_VALUE.error(
        "The counter "
            + counter
            + " serves the years "
            + calendar.firstYear()
            + " to "
            + calendar.lastYear()
            + ", and not "
            + day
            + ". Check the date.");
  }

  public static SQLException taken(QualifiedName counter, QualifiedName table, Object number) {
    return Condition.DUPLICATE_KEY.error(
        "The counter "
            + counter
            + " has come to the number "
            + number
            + ", which "
            + table
            + " holds already. Run RESYNC COUNTER.");
  }

  public static SQLException tooLong(QualifiedName counter, int longest) {
    return Condition.STRING_TOO_LONG.error(
        "The next value of the counter "
            + counter
            + " is longer than the "
            + longest
            + " characters of its column. Widen the column.");
  }

  /** The value is in quotes. */
  public static SQLException holdsSeparator(QualifiedName counter, String value, String separator) {
    return Condition.INVALID_VALUE.error(
        "The counter "
            + counter
            + " could print the same value in two scopes, since "
            + value
            + " holds the "
            + ValueText.quote(separator)
            + " that follows it in the FORMAT. Use another value or separator.");
  }
}
