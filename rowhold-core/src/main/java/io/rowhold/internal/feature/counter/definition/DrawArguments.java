package io.rowhold.internal.feature.counter.definition;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.DrawErrors;
import io.rowhold.internal.engine.routine.Drawing;
import io.rowhold.internal.runtime.connection.Tables;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.ValueText;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the arguments of a draw mean: a series, and the day whose parts are printed. */
public record DrawArguments(Series series, LocalDate day) {
  public static final DrawArguments NONE = new DrawArguments(Series.ONLY, LocalDate.EPOCH);
  static final int LAST_YEAR = 9999;

  /** The first of the hundred years that two digits stand for. */
  public static final int FIRST_SHORT_YEAR = 1970;

  public static DrawArguments of(
      CounterDefinition counter, Tables tables, @Nullable Object[] arguments) throws SQLException {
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
    List<Table.Column> columns = scopeColumns(counter, tables);
    for (int i = 0; i < width; i++) {
      Object value = arguments[i];
      if (value == null) {
        throw DrawErrors.nullScope(counter.name(), counter.scopes().get(i));
      }
      scope.add(spelling(value, columns.isEmpty() ? DataType.UNKNOWN : columns.get(i).type()));
    }
    if (width > 1 && counter.format() != null) {
      Separators.check(counter, counter.format(), scope, columns);
    }
    if (arguments.length > width
        && arguments[width] == null
        && counter.format() == null
        && counter.dateColumn() != null) {
      throw DrawErrors.nullDate(counter.name(), counter.dateColumn());
    }
    LocalDate day = day(counter, arguments.length > width ? arguments[width] : null);
    return new DrawArguments(
        new Series(scope, day.toString().substring(0, Series.periodLength(counter.period()))), day);
  }

  /** The columns whose types the scope values have, or none. */
  public static List<Table.Column> scopeColumns(CounterDefinition counter, Tables tables)
      throws SQLException {
    if (counter.scopes().isEmpty()) {
      return List.of();
    }
    if (counter.target() != null) {
      return Columns.of(tables.get(counter.target().table()), counter.scopes());
    }
    return counter.method() instanceof CounterStatement.UsingColumn using
        ? Columns.parentKey(counter, tables.get(using.column().table()))
        : List.of();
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
