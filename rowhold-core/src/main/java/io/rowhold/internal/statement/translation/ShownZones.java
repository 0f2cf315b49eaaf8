package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.TeradataZone;
import io.rowhold.internal.sql.tree.Traits;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Teradata's AT. It keeps an instant and changes only the zone in which it is shown, which no
 * engine has a place for, so that is a trait.
 */
public final class ShownZones {
  private static final DataType INSTANT = DataType.of(DataType.Kind.TIMESTAMP_WITH_ZONE);
  private static final DataType MINUTES = DataType.interval(List.of("MINUTE"));
  private static final int SECONDS_OF_MINUTE = 60;

  /** The trait of a value whose alternatives have other zones. */
  private static final String SEVERAL = "several";

  private ShownZones() {}

  /** Whether it is one of these forms. In ANSI mode AT TIME ZONE is PostgreSQL's. */
  public static boolean has(Expression.Opaque form, SessionMode mode) {
    return form.text().size() > 1
        && switch (form.text().get(1)) {
          case " AT LOCAL", " AT " -> true;
          case " AT TIME ZONE " -> mode == SessionMode.TERADATA;
          default -> false;
        };
  }

  /** The value is the form's first operand, bound. */
  public static Typed translate(Expression.Opaque form, Typed value) throws SQLException {
    Traits zone =
        form.operands().size() == 1
            ? Traits.NONE
            : Traits.NONE.with(Traits.Trait.ZONE, zoneOf(form.operands().get(1)).name());
    if (value.is(DataType.Kind.UNKNOWN)
        || value.is(DataType.Kind.TIMESTAMP)
        || value.is(DataType.Kind.TIMESTAMP_WITH_ZONE)) {
      Typed instant =
          value
              .cast(INSTANT.sized(Texts.secondDigits(value)))
              .with(value.traits().without(Traits.Trait.ZONE).and(zone));
      return form.text().get(0).isEmpty() ? instant : clock(instant).cast(DataType.DATE);
    }
    Expression source =
        value.expression() instanceof Expression.Cast cast ? cast.operand() : value.expression();
    if (source instanceof Expression.Now) {
      return clock(new Typed(new Expression.Now(INSTANT), INSTANT, zone)).cast(value.type());
    } else if (source instanceof Expression.Parameter now && now.type().kind() == INSTANT.kind()) {
      return clock(new Typed(now, now.type(), zone)).cast(value.type());
    }
    throw Condition.NOT_SUPPORTED.error(
        "Not supported: AT after other values than timestamps, CURRENT_DATE and CURRENT_TIME.");
  }

  /** What the clocks show at a moment, in its zone or else in the session's. */
  static Typed clock(Typed moment) throws SQLException {
    TeradataZone zone = zoneOf(moment);
    if (zone == null) {
      return moment.cast(DataType.TIMESTAMP);
    }
    String region = zone.region();
    return region == null
        ? Shifts.byInterval(
            Operator.ADD,
            inUtc(moment),
            Intervals.ofTotal(Typed.of(zone.minutes() * SECONDS_OF_MINUTE), MINUTES),
            false)
        : Typed.apply(Primitive.IN_ZONE, moment, Typed.of(region));
  }

  /** The offset of those clocks, as in {@code -05:00}. */
  static Typed offset(Typed moment) throws SQLException {
    return Template.text(
        "CASE WHEN :a < 0 THEN '-' ELSE '+' END || LPAD(CAST(ABS(:a) / 60 AS VARCHAR), 2, '0') || ':' || LPAD(CAST(ABS(:a) % 60 AS VARCHAR), 2, '0')",
        minutesEast(moment));
  }

  static Typed minutesEast(Typed instant) throws SQLException {
    return Template.integer(
        "CAST(FIELD_OF('EPOCH', :a) - FIELD_OF('EPOCH', :b) AS INTEGER) / 60",
        clock(instant),
        inUtc(instant));
  }

  /** A result that is an instant too is shown in the zone of the value that it was made of. */
  public static Typed like(Typed result, Typed source) {
    return result.is(INSTANT.kind())
        ? result.with(result.traits().and(source.traits().only(List.of(Traits.Trait.ZONE))))
        : result;
  }

  /** The zone of a value that is one of several. */
  public static Traits common(List<Typed> values) {
    List<Traits> zones =
        values.stream()
            .map(value -> value.traits().only(List.of(Traits.Trait.ZONE)))
            .distinct()
            .toList();
    return zones.size() > 1
        ? Traits.NONE.with(Traits.Trait.ZONE, SEVERAL)
        : zones.stream().findFirst().orElse(Traits.NONE);
  }

  /** A result's column shows an instant of several zones in the session's, with that offset. */
  public static Traits ofResult(Traits traits) {
    return SEVERAL.equals(traits.get(Traits.Trait.ZONE))
        ? traits.without(Traits.Trait.ZONE)
        : traits;
  }

  private static Typed inUtc(Typed instant) {
    return Typed.apply(Primitive.IN_ZONE, instant, Typed.of("UTC"));
  }

  private static @Nullable TeradataZone zoneOf(Typed moment) throws SQLException {
    String name = moment.traits().get(Traits.Trait.ZONE);
    if (SEVERAL.equals(name)) {
      throw Condition.NOT_SUPPORTED.error(
          "Not supported: the text or a field of a value whose alternatives are AT different zones. Take it inside each of them.");
    }
    return name == null || !moment.is(INSTANT.kind()) ? null : TeradataZone.named(name);
  }

  private static TeradataZone zoneOf(Expression written) throws SQLException {
    TeradataZone zone = TeradataZone.of(written);
    if (zone == null) {
      throw Condition.NOT_SUPPORTED.error(
          "Not supported: this time zone after AT. Write a literal such as 'America Central', 'Europe/Berlin' or 'GMT+2'.");
    }
    return zone;
  }
}
