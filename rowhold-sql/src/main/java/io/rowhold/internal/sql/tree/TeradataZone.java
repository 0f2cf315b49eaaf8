package io.rowhold.internal.sql.tree;

import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A time zone as Teradata names it.
 *
 * @param region the zone's name in the engines, or null for a fixed offset
 * @param minutes how far east of Greenwich a fixed one is
 */
public record TeradataZone(@Nullable String region, int minutes) {
  private static final int MINUTES_OF_HOUR = 60;
  private static final int MOST_MINUTES = 14 * MINUTES_OF_HOUR;

  /** Unlike PostgreSQL's, it counts eastwards. */
  private static final Pattern OFFSET =
      Pattern.compile("GMT|UTC|(?:GMT|UTC)?([+-]?)(\\d\\d?)(?::([0-5]\\d))?");

  private static final Map<String, String> REGIONS =
      """
      AFRICA EGYPT=Africa/Cairo
      AFRICA MOROCCO=Africa/Casablanca
      AFRICA NAMIBIA=Africa/Windhoek
      AMERICA ALASKA=America/Anchorage
      AMERICA ALEUTIAN=America/Adak
      AMERICA ARGENTINA=America/Argentina/Buenos_Aires
      AMERICA ATLANTIC=America/Halifax
      AMERICA BRAZIL=America/Sao_Paulo
      AMERICA CENTRAL=America/Chicago
      AMERICA CHILE=America/Santiago
      AMERICA CUBA=America/Havana
      AMERICA EASTERN=America/New_York
      AMERICA MOUNTAIN=America/Denver
      AMERICA NEWFOUNDLAND=America/St_Johns
      AMERICA PACIFIC=America/Los_Angeles
      AMERICA PARAGUAY=America/Asuncion
      AMERICA URUGUAY=America/Montevideo
      ASIA IRAN=Asia/Tehran
      ASIA IRAQ=Asia/Baghdad
      ASIA ISRAEL=Asia/Jerusalem
      ASIA JORDAN=Asia/Amman
      ASIA LEBANON=Asia/Beirut
      AUSTRALIA CENTRAL=Australia/Adelaide
      AUSTRALIA EASTERN=Australia/Sydney
      AUSTRALIA WESTERN=Australia/Perth
      EUROPE CENTRAL=Europe/Berlin
      EUROPE EASTERN=Europe/Athens
      EUROPE MOSCOW=Europe/Moscow
      EUROPE WESTERN=Europe/Lisbon
      INDIAN MAURITIUS=Indian/Mauritius
      MEXICO CENTRAL=America/Mexico_City
      MEXICO NORTHWEST=America/Tijuana
      MEXICO PACIFIC=America/Mazatlan
      PACIFIC NEW ZEALAND=Pacific/Auckland
      """
          .lines()
          .map(line -> line.split("=", -1))
          .collect(Collectors.toUnmodifiableMap(pair -> pair[0], pair -> pair[1]));

  /** Of a literal: a name, a number of hours, or an interval of hours and minutes. Else null. */
  public static @Nullable TeradataZone of(Expression written) {
    if (written instanceof Expression.Negate negated) {
      TeradataZone east = of(negated.operand());
      return east == null || east.region != null ? null : new TeradataZone(null, -east.minutes);
    } else if (written instanceof Expression.Interval interval) {
      return interval.type().intervalFields().stream().limit(1).anyMatch("HOUR"::equals)
          ? named(interval.value())
          : null;
    } else if (written instanceof Expression.Literal literal
        && literal.value() instanceof Number hours) {
      long minutes = Math.round(hours.doubleValue() * MINUTES_OF_HOUR);
      return Math.abs(minutes) > MOST_MINUTES ? null : new TeradataZone(null, (int) minutes);
    }
    return written instanceof Expression.Literal literal && literal.value() instanceof String name
        ? named(name)
        : null;
  }

  /**
   * One of Teradata's names, an offset such as GMT+5:30 or -08:00, or a region. Null for anything
   * else.
   */
  public static @Nullable TeradataZone named(String name) {
    String upper = name.strip().toUpperCase(Locale.ROOT);
    Matcher offset = OFFSET.matcher(upper);
    if (!offset.matches()) {
      String region = REGIONS.getOrDefault(upper, name);
      return region.contains("/") && ZoneId.getAvailableZoneIds().contains(region)
          ? new TeradataZone(region, 0)
          : null;
    }
    int minutes = number(offset.group(2)) * MINUTES_OF_HOUR + number(offset.group(3));
    return minutes > MOST_MINUTES
        ? null
        : new TeradataZone(null, "-".equals(offset.group(1)) ? -minutes : minutes);
  }

  /** What {@link #named} reads. */
  public String name() {
    return region == null ? "GMT" + offset() : region;
  }

  /** The offset of a fixed one, as in {@code -05:00}. */
  public String offset() {
    return String.format(
        Locale.ROOT,
        "%s%02d:%02d",
        minutes < 0 ? "-" : "+",
        Math.abs(minutes) / MINUTES_OF_HOUR,
        Math.abs(minutes) % MINUTES_OF_HOUR);
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
