package io.rowhold.internal.support.primitive;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Primitive;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Between instants and the clocks of a time zone. */
public final class ZonePrimitives {
  /** By their names in lower case. PostgreSQL reads abbreviations and offsets in its own way. */
  private static final Map<String, String> REGIONS =
      ZoneId.getAvailableZoneIds().stream()
          .filter(id -> id.contains("/") || id.equals("UTC") || id.equals("GMT"))
          .collect(Collectors.toMap(id -> id.toLowerCase(Locale.ROOT), id -> id));

  private ZonePrimitives() {}

  /** A time that the clocks skip or repeat is taken for the later of its two instants. */
  public static OffsetDateTime instant(LocalDateTime local, ZoneId zone) {
    ZoneOffsetTransition change = zone.getRules().getTransition(local);
    if (change == null) {
      return local.atZone(zone).toOffsetDateTime();
    }
    return local.atOffset(change.isGap() ? change.getOffsetBefore() : change.getOffsetAfter());
  }

  static Object apply(Primitive primitive, Operands given) throws SQLException {
    ZoneId zone = region(given.text(1));
    return primitive == Primitive.FROM_ZONE
        ? instant((LocalDateTime) given.get(0), zone)
        : ((OffsetDateTime) given.get(0)).atZoneSameInstant(zone).toLocalDateTime();
  }

  private static ZoneId region(String name) throws SQLException {
    String id = REGIONS.get(name.toLowerCase(Locale.ROOT));
    if (id == null) {
      throw Condition.NOT_SUPPORTED.error(
          "The embedded engine knows no time zone '"
              + name
              + "'. Name a region, as in 'Europe/Berlin', or give 'UTC' or an INTERVAL.");
    }
    return ZoneId.of(id);
  }
}
