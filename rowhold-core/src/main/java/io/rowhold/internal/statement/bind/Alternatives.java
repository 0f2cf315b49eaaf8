package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.PeriodType;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.translation.Cases;
import io.rowhold.internal.statement.translation.Casts;
import io.rowhold.internal.statement.translation.Intervals;
import io.rowhold.internal.statement.translation.NumberText;
import io.rowhold.internal.statement.translation.Periods;
import io.rowhold.internal.statement.translation.ShownZones;
import io.rowhold.internal.statement.translation.Texts;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * The type of a value that is one of several: of CASE and its kin, or of a column of VALUES or of a
 * set operator.
 */
record Alternatives(DataType type, Traits traits, SessionMode mode) {
  private static final int LONGEST_NUMERAL = 10;

  /** Beside a number, text that isn't plainly one makes all of them text. Else text gives way. */
  static Alternatives of(List<Typed> all, SessionMode mode) {
    List<Typed> given = all.stream().filter(value -> !value.isNull()).toList();
    PeriodType period = Periods.common(given);
    if (period != null && given.stream().allMatch(value -> value.has(Traits.Trait.PERIOD))) {
      return new Alternatives(period.text(), period.traits(), mode);
    }
    List<Typed> others = given.stream().filter(value -> !value.type().isText()).toList();
    DataType type =
        (others.isEmpty() ? given : others)
            .stream().map(Typed::type).reduce(Coercion::wider).orElse(DataType.UNKNOWN);
    if (others.size() < given.size() && type.isNumber()) {
      boolean numerals =
          given.stream().allMatch(value -> !value.type().isText() || isNumeral(value));
      type = numerals ? Coercion.wider(type, DataType.INTEGER) : DataType.TEXT;
    } else if (others.size() < given.size() && type.isDateOrTime()) {
      type = DataType.of(type.kind());
    } else if (type.kind() == DataType.Kind.CHAR
        && mode == SessionMode.TERADATA
        && given.stream().map(Typed::type).distinct().count() > 1) {
      type = DataType.TEXT.sized(type.size());
    }
    Traits traits =
        type.isText()
            ? Cases.common(given)
            : type.isDateOrTime() ? ShownZones.common(given) : NumberText.common(given);
    boolean padded =
        type.kind() == DataType.Kind.VARCHAR
            && mode != SessionMode.TERADATA
            && given.stream()
                .anyMatch(value -> value.is(DataType.Kind.CHAR) || value.has(Traits.Trait.PADDED));
    return new Alternatives(type, padded ? traits.with(Traits.Trait.PADDED) : traits, mode);
  }

  /** Each of them, in a form from which both engines make the same. */
  List<Typed> conformed(List<Typed> values) throws SQLException {
    List<Typed> conformed = new ArrayList<>();
    for (Typed value : values) {
      conformed.add(conformed(value));
    }
    return conformed;
  }

  /** An engine would keep the scale of whichever is chosen, and not a CHAR's padding. */
  Typed conformed(Typed value) throws SQLException {
    PeriodType period = PeriodType.of(traits);
    if (period != null) {
      return Periods.convert(value, period);
    } else if (value.isNull() || value.type().equals(type)) {
      return value;
    } else if (type.kind() == DataType.Kind.VARCHAR) {
      return Texts.of(NumberText.padded(value, mode));
    } else if (value.type().isText() && !type.isText()) {
      return Coercion.takesText(type) ? Casts.cast(value, type, mode) : value;
    } else if (type.isInterval()) {
      return Intervals.convert(value, type);
    }
    boolean changes =
        switch (type.kind()) {
          case DECIMAL ->
              type.isBounded()
                  ? value.type().scale() != type.scale() || value.type().isInteger()
                  : value.type().isInteger();
          case DOUBLE, CHAR -> true;
          default -> (type.isDateOrTime() || type.isInteger()) && !value.is(type.kind());
        };
    return changes ? value.cast(type) : value;
  }

  Typed typed(Expression chosen) {
    return new Typed(chosen, type, traits);
  }

  private static boolean isNumeral(Typed value) {
    return value.constant() instanceof String text
        && !text.isEmpty()
        && text.length() < LONGEST_NUMERAL
        && text.chars().allMatch(each -> each >= '0' && each <= '9')
        && (text.length() == 1 || text.charAt(0) != '0');
  }
}
