package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.support.value.IntervalText;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/** A date or a time, plus or minus something. */
final class Shifts {
  private static final DataType SECONDS = DataType.interval(List.of("SECOND"));

  private Shifts() {}

  static Typed of(Operator operator, Typed moment, Typed amount, SessionMode mode)
      throws SQLException {
    boolean date = moment.is(DataType.Kind.DATE);
    boolean subtracts = operator == Operator.SUBTRACT;
    WordedInterval worded = moment.is(DataType.Kind.TIME) ? null : WordedInterval.of(amount);
    if (worded != null) {
      return worded.shift(operator, moment);
    } else if (amount.type().isInterval()) {
      return byInterval(operator, moment, amount, mode == SessionMode.TERADATA);
    } else if (date && (amount.type().isNumber() || amount.isNull())) {
      return Operators.plain(operator, moment, NumberCasts.count(amount), DataType.DATE);
    } else if (date && subtracts && (amount.is(DataType.Kind.DATE) || amount.type().isText())) {
      return Typed.apply(
          Primitive.DAYS_BETWEEN,
          moment,
          amount.type().isText() ? Casts.cast(amount, DataType.DATE, mode) : amount);
    } else if (subtracts
        && amount.type().isDateOrTime()
        && moment.is(DataType.Kind.TIME) == amount.is(DataType.Kind.TIME)) {
      return Intervals.between(
          moment,
          amount,
          DataType.interval(List.of(moment.is(DataType.Kind.TIME) ? "HOUR" : "DAY", "SECOND")));
    }
    boolean joins = !subtracts && date && amount.is(DataType.Kind.TIME);
    return Operators.plain(operator, moment, amount, joins ? DataType.TIMESTAMP : DataType.UNKNOWN);
  }

  /**
   * @param keepsDay whether it is an error that the new month lacks the day
   */
  static Typed byInterval(Operator operator, Typed moment, Typed interval, boolean keepsDay)
      throws SQLException {
    boolean months = IntervalText.countsMonths(interval.type());
    DataType type = withDigitsOf(interval, moment);
    if (moment.is(DataType.Kind.TIMESTAMP_WITH_ZONE) && !months) {
      // A day has 24 hours, also where the clocks change.
      return Operators.plain(operator, moment, Intervals.convert(interval, SECONDS), type);
    }
    Typed local = local(moment);
    Typed shifted = Operators.plain(operator, local, interval, DataType.TIMESTAMP);
    if (months && keepsDay) {
      shifted = Typed.apply(Primitive.SAME_DAY, shifted, local);
    }
    return type.kind() == DataType.Kind.TIMESTAMP ? shifted.as(type) : shifted.cast(type);
  }

  /** A time goes round the clock, as that of some day does. */
  private static Typed local(Typed moment) throws SQLException {
    if (moment.is(DataType.Kind.TIME)) {
      return Template.fill("DATE '2000-01-01' + :a", DataType.TIMESTAMP, moment);
    }
    return moment.is(DataType.Kind.TIMESTAMP) ? moment : moment.cast(DataType.TIMESTAMP);
  }

  /** A date stays one unless the interval has a time. */
  private static DataType withDigitsOf(Typed interval, Typed moment) {
    int digits = Intervals.secondDigits(interval);
    if (moment.is(DataType.Kind.DATE)) {
      return Set.of("YEAR", "MONTH", "DAY").containsAll(interval.type().intervalFields())
          ? DataType.DATE
          : DataType.TIMESTAMP;
    }
    return moment.type().isBounded() || moment.constant() != null
        ? moment.type().sized(Math.max(digits, Texts.secondDigits(moment)))
        : moment.type();
  }
}
