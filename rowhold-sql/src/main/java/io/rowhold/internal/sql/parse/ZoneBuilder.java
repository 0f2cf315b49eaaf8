package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.TeradataZone;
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

  /** In ANSI mode it is the engine's own statement. */
  static Statement setting(SqlParser.SetTimeZoneContext set) {
    NativeStatement asTyped = NativeStatements.unread(set);
    String zone = "LOCAL";
    if (set.zoneName() != null) {
      TeradataZone named = TeradataZone.of(zone(set.zoneName()));
      if (named == null) {
        return asTyped;
      }
      zone =
          named.region() == null
              ? "INTERVAL '" + named.offset() + "' HOUR TO MINUTE"
              : "'" + named.region() + "'";
    }
    Tokens forEngine = new Tokens("SET TIME ZONE " + zone, SqlToken.position(set.start));
    return new Definition.ByMode(
        new QualifiedName(null, Name.exact("time zone")),
        NativeStatements.unread(forEngine),
        asTyped);
  }

  private static Expression zone(SqlParser.ZoneNameContext zone) {
    boolean west = zone.DASH() != null;
    if (zone.NUMBER() != null) {
      return LiteralBuilder.number(zone.stop, west);
    }
    String text = Quotes.content(zone.STRING().getSymbol());
    if (zone.INTERVAL() == null) {
      return new Expression.Literal(text, DataType.TEXT);
    }
    Expression offset = new Expression.Interval(text, DataType.interval(List.of("HOUR", "MINUTE")));
    return west ? new Expression.Negate(offset) : offset;
  }
}
