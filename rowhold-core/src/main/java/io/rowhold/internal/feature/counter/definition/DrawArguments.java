package io.rowhold.internal.feature.counter.definition;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.DrawErrors;
import io.rowhold.internal.engine.routine.Drawing;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.ValueText;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the arguments of a draw mean.
 *
 * @param scope the values that are printed, which may differ in case from those of the series
 * @param day the day whose parts are printed
 */
public record DrawArguments(Series series, List<String> scope, LocalDate day) {
  public static final DrawArguments NONE =
      new DrawArguments(Series.ONLY, List.of(), LocalDate.EPOCH);
  static final int LAST_YEAR = 9999;

  /** The first of the hundred years that two digits stand for. */
  public static final int FIRST_SHORT_YEAR = 1970;

  public static DrawArguments of(
      CounterDefinition counter, Connection connection, @Nullable Object[] arguments)
      throws SQLException {
    int width = counter.scopes().size();
    if (arguments.length != width && !(arguments.length == width + 1 && counter.takesDate())) {
      throw Condition.SYNTAX_ERROR.error(
          "The counter "
              + counter.name()
              + " takes "
              + (width == 0 ? "no scope" : "a value for each of " + counter.scopes())
              + (counter.takesDate() ? ", and perhaps a date" : ", and no date")
              + ", but was given "
              + arguments.length
              + " arguments.");
    }
    if (width == 0 && !counter.takesDate()) {
      return NONE;
    }
    List<String> scope = new ArrayList<>(width);
    List<String> folded = new ArrayList<>(width);
    List<Table.Column> columns = Scopes.columns(counter, connection);
    for (int i = 0; i < width; i++) {
      Object value = arguments[i];
      if (value == null) {
        throw DrawErrors.nullScope(counter.name(), counter.scopes().get(i));
      }
      Table.Column column = columns.isEmpty() ? null : columns.get(i);
      String spelt = spelling(value, column == null ? DataType.UNKNOWN : column.type());
      scope.add(
          column != null && column.traits().has(Traits.Trait.UPPERCASE)
              ? Scopes.upper(spelt, connection)
              : spelt);
      folded.add(column == null ? spelt : Scopes.folded(scope.get(i), column, connection));
    }
    if (width > 1 && counter.format() != null) {
      Separators.check(counter, scope, columns);
    }
    if (arguments.length > width
        && arguments[width] == null
        && counter.format() == null
        && counter.dateColumn() != null) {
      throw DrawErrors.nullDate(counter.name(), counter.dateColumn());
    }
    LocalDate day = day(counter, arguments.length > width ? arguments[width] : null);
    return new DrawArguments(new Series(folded, counter.reset().periodOf(day)), scope, day);
  }

  /** However a value is given, as 7, 7.0 or '007' for a number, it means one scope. */
  public static String spelling(Object given, DataType type) throws SQLException {
    Object value = Conversions.convert(given, type);
    String text =
        ValueText.print(value instanceof BigDecimal number ? number.stripTrailingZeros() : value);
    return type.kind() == DataType.Kind.VARCHAR ? text : text.stripTrailing();
  }

  private static LocalDate day(CounterDefinition counter, @Nullable Object given)
      throws SQLException {
    Object moment = given instanceof String text ? ValueText.read(text, DataType.DATE) : given;
    LocalDate day;
    if (moment == null) {
      day = LocalDate.now(counter.zone());
    } else if (moment instanceof OffsetDateTime instant
        && Math.abs(instant.getYear()) <= LAST_YEAR) {
      day = instant.atZoneSameInstant(counter.zone()).toLocalDate();
    } else {
      day =
          (LocalDate)
              Conversions.convert(
                  moment instanceof OffsetDateTime far ? far.toLocalDate() : moment, DataType.DATE);
    }
    Drawing.Calendar calendar = counter.calendar();
    if (day.getYear() < calendar.firstYear() || day.getYear() > calendar.lastYear()) {
      throw DrawErrors.yearOutOfRange(counter.name(), calendar, day);
    }
    return day;
  }
}
