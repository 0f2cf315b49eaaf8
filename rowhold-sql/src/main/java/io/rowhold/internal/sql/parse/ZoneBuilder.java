package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.SessionSetting;
import io.rowhold.internal.sql.tree.TeradataZone;
import java.time.ZoneId;
import java.util.List;

/** Builds AT and SET TIME ZONE. What their zones mean depends on the session mode. */
final class ZoneBuilder {
  private ZoneBuilder() {}

  static Expression at(Expression moment, SqlParser.ZoneSuffixContext at) {
    if (at.LOCAL() != null) {
      return new Expression.Opaque(List.of("", " AT LOCAL"), List.of(moment));
    }
    Expression zone =
        at.primary() == null ? zone(at.zoneName()) : PrimaryBuilder.primary(at.primary());
    return new Expression.Opaque(List.of("", " AT TIME ZONE ", ""), List.of(moment, zone));
  }

  /** The operand of a CAST with AT: the day that it is in that zone. */
  static Expression dayAt(Expression.Convert cast, SqlParser.ZoneNameContext zone) {
    if (!DataType.DATE.equals(cast.type())) {
      throw Refusal.unsupported(
          zone.start, "AT in a CAST to another type than DATE. Put AT after the value");
    }
    return new Expression.Opaque(
        List.of("DATE(", " AT ", ")"), List.of(cast.operand(), zone(zone)));
  }

  /**
   * In ANSI mode an offset is the engine's to read, and a name that Teradata lacks is in both
   * modes.
   */
  static SessionSetting setting(SqlParser.SetTimeZoneContext set) {
    NativeStatement asTyped = NativeStatements.unread(set);
    if (set.zoneName() == null) {
      NativeStatement own = forEngine("LOCAL", set);
      return new SessionSetting.TimeZone(own, own);
    }
    Expression written = zone(set.zoneName());
    TeradataZone zone = TeradataZone.of(written);
    if (zone == null) {
      boolean isName =
          written instanceof Expression.Literal name
              && ZoneId.getAvailableZoneIds().contains(String.valueOf(name.value()));
      return new SessionSetting.TimeZone(asTyped, isName ? asTyped : null);
    } else if (zone.region() == null) {
      return new SessionSetting.TimeZone(
          asTyped, forEngine("INTERVAL '" + zone.offset() + "' HOUR TO MINUTE", set));
    }
    NativeStatement region = forEngine("'" + zone.region() + "'", set);
    return new SessionSetting.TimeZone(region, region);
  }

  private static NativeStatement forEngine(String zone, SqlParser.SetTimeZoneContext set) {
    return NativeStatements.unread(
        new Tokens("SET TIME ZONE " + zone, SqlToken.position(set.start)));
  }

  private static Expression zone(SqlParser.ZoneNameContext zone) {
    boolean west = zone.DASH() != null;
    if (zone.NUMBER() != null) {
      return LiteralBuilder.number(zone.stop, west);
    }
    String text = Quotes.content(zone.STRING().getSymbol());
    Expression offset =
        zone.INTERVAL() == null
            ? new Expression.Literal(text, DataType.TEXT)
            : new Expression.Interval(text, DataType.interval(List.of("HOUR", "MINUTE")));
    return west ? new Expression.Negate(offset) : offset;
  }
}
