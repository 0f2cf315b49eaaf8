package io.rowhold.internal.postgres;

import io.rowhold.internal.support.value.LocalZone;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the name by which the server reports its time zone. */
final class PostgresZones {
  /**
   * POSIX's form, whose offset counts westwards. The server gives a number or an interval in it
   * too.
   */
  private static final Pattern FIXED =
      Pattern.compile("(?:<[^>]*>|\\p{Alpha}*)([+-]?)(\\d\\d?)(?::(\\d\\d))?(?::(\\d\\d))?");

  private PostgresZones() {}

  static ZoneId read(String name) {
    Matcher fixed = FIXED.matcher(name);
    try {
      if (!fixed.matches()) {
        return ZoneId.of(name, ZoneId.SHORT_IDS);
      }
      int east = fixed.group(1).equals("-") ? 1 : -1;
      return ZoneOffset.ofHoursMinutesSeconds(
          east * number(fixed.group(2)),
          east * number(fixed.group(3)),
          east * number(fixed.group(4)));
    } catch (DateTimeException unknown) {
      throw new LocalZone.Unknown(name, unknown);
    }
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
