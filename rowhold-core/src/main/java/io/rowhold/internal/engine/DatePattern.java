package io.rowhold.internal.engine;

import java.time.LocalDate;
import java.time.temporal.IsoFields;

/**
 * A part of a date or the name of a period, which Java and both engines print alike.
 *
 * @param pattern as for SQL's TO_CHAR
 * @param shiftMonths added to the date first, which makes a fiscal year a calendar year
 */
public record DatePattern(String pattern, int shiftMonths) {
  public String print(LocalDate day) {
    return print(pattern, day.plusMonths(shiftMonths));
  }

  public String sql(String day) {
    return "TO_CHAR(CAST("
        + day
        + " AS TIMESTAMP)"
        + (shiftMonths == 0 ? "" : " + INTERVAL '" + shiftMonths + "' MONTH")
        + ", '"
        + pattern
        + "')";
  }

  private static String print(String pattern, LocalDate day) {
    return switch (pattern) {
      case "YYYY" -> digits(day.getYear(), 4);
      case "YY" -> digits(day.getYear() % 100, 2);
      case "IYYY" -> digits(day.get(IsoFields.WEEK_BASED_YEAR), 4);
      case "IY" -> digits(day.get(IsoFields.WEEK_BASED_YEAR) % 100, 2);
      case "Q" -> digits(day.get(IsoFields.QUARTER_OF_YEAR), 1);
      case "MM" -> digits(day.getMonthValue(), 2);
      case "IW" -> digits(day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), 2);
      case "DD" -> digits(day.getDayOfMonth(), 2);
      case "YYYY-\"Q\"Q" -> print("YYYY", day) + "-Q" + print("Q", day);
      case "YYYY-MM" -> print("YYYY", day) + "-" + print("MM", day);
      case "IYYY-\"W\"IW" -> print("IYYY", day) + "-W" + print("IW", day);
      default -> day.toString();
    };
  }

  /** A wider number is never cut. */
  public static String digits(long number, int width) {
    String digits = Long.toString(number);
    return digits.length() >= width ? digits : "0".repeat(width - digits.length()) + digits;
  }
}
