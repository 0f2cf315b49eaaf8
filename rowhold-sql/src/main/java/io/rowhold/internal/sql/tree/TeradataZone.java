package io.rowhold.internal.sql.tree;

import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Map;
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

  private static final DateTimeFormatter OFFSET =
      DateTimeFormatter.ofPattern("H[:mm]", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);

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
    String region = REGIONS.getOrDefault(upper, name);
    if (region.contains("/")) {
      return ZoneId.getAvailableZoneIds().contains(region) ? new TeradataZone(region, 0) : null;
    }
    boolean prefixed = upper.startsWith("GMT") || upper.startsWith("UTC");
    String offset = prefixed ? upper.substring("GMT".length()) : upper;
    return prefixed && offset.isEmpty() ? new TeradataZone(null, 0) : fixed(offset);
  }

  /** Unlike PostgreSQL's, the offset counts eastwards. */
  private static @Nullable TeradataZone fixed(String offset) {
    boolean west = offset.startsWith("-");
    try {
      LocalTime size =
          LocalTime.parse(offset.substring(west || offset.startsWith("+") ? 1 : 0), OFFSET);
      int minutes = size.get(ChronoField.MINUTE_OF_DAY);
      return minutes > MOST_MINUTES ? null : new TeradataZone(null, west ? -minutes : minutes);
    } catch (DateTimeParseException notAnOffset) {
      return null;
    }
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
}
