package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.support.value.IntervalText;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** AT TIME ZONE, which turns an instant into the time on a zone's clocks, or back. */
final class Zones {
  private static final DataType INSTANT = DataType.of(DataType.Kind.TIMESTAMP_WITH_ZONE);

  private Zones() {}

  /** Null if the operands are the engine's business. */
  static @Nullable Typed at(Typed given, Typed zone) throws SQLException {
    if (!given.type().isDateOrTime() || given.is(DataType.Kind.TIME)) {
      return null;
    }
    Typed moment = given.is(DataType.Kind.DATE) ? given.cast(INSTANT) : given;
    boolean local = moment.is(DataType.Kind.TIMESTAMP);
    Primitive conversion = local ? Primitive.FROM_ZONE : Primitive.IN_ZONE;
    if (zone.type().isText()) {
      return Typed.apply(conversion, moment, zone);
    }
    return zone.type().isInterval() && !IntervalText.countsMonths(zone.type())
        ? Shifts.byInterval(
            local ? Operator.SUBTRACT : Operator.ADD,
            Typed.apply(conversion, moment, Typed.of("UTC")),
            zone,
            false)
        : null;
  }
}
