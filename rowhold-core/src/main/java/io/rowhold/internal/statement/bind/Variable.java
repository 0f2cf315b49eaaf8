package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.support.primitive.MomentPrimitives;
import io.rowhold.internal.support.primitive.Numerals;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.FloatDigits;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.ValueText;
import io.rowhold.internal.support.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A place for a value. With no declared type it takes the type of each value that it is given. */
public final class Variable {
  /** Beyond this a number is refused, before anything is reckoned with it. */
  private static final int MOST_PLACES = 16_383;

  private final DataType declaredType;
  private final Traits traits;
  private final SessionMode mode;
  private @Nullable Object value;

  /**
   * Stands in for the value while {@code unboxed} is set, so that a counting loop allocates
   * nothing.
   */
  private long whole;

  private boolean unboxed;

  private @Nullable Guard guard;

  /** Set for a result's column, which has the type that it had in its query whatever its value. */
  private boolean keepsItsType;

  /** Sees each value that is about to be assigned, and may refuse it. */
  public interface Guard {
    void admit(@Nullable Object value) throws SQLException;
  }

  public Variable(DataType declaredType, @Nullable Object value) {
    this(declaredType, Traits.NONE, value, SessionMode.ANSI);
  }

  public Variable(DataType declaredType, Traits traits, @Nullable Object value, SessionMode mode) {
    this.traits = traits;
    this.mode = mode;
    this.declaredType = declaredType;
    this.value = value;
  }

  public static Variable untyped(@Nullable Object value) {
    return new Variable(DataType.UNKNOWN, value);
  }

  /** A variable with no SQL type, which stands for one of a program's own. */
  public static Variable guarded(@Nullable Object value, Guard guard) {
    Variable variable = untyped(value);
    variable.guard = guard;
    return variable;
  }

  /** A variable for the values of a column of a result. */
  public static Variable of(ResultColumn column, SessionMode mode) {
    Variable variable =
        new Variable(column.type(), column.traits().without(Traits.Trait.UPPERCASE), null, mode);
    variable.keepsItsType = !variable.isUntyped();
    return variable;
  }

  public boolean isUntyped() {
    return declaredType.kind() == DataType.Kind.UNKNOWN;
  }

  public DataType declaredType() {
    return declaredType;
  }

  public SessionMode mode() {
    return mode;
  }

  /** An empty variable of a type, which stores by the same rules. */
  public Variable blank(DataType type) {
    Variable blank = new Variable(type, traits, null, mode);
    blank.keepsItsType = keepsItsType && type.equals(declaredType);
    return blank;
  }

  public Traits traits() {
    return traits;
  }

  public DataType type() {

    return value != null && followsItsValue() ? Values.typeOf(value) : declaredType;
  }

  /** Whether its type is that of whatever value it has. */
  public boolean followsItsValue() {
    return isUntyped() || (!keepsItsType && declaredType.equals(DataType.DECIMAL));
  }

  public @Nullable Object value() {
    if (unboxed) {
      set(declaredType.kind() == DataType.Kind.BIGINT ? (Object) whole : (Object) (int) whole);
    }
    return value;
  }

  /** The value of a variable of an integer type, or the given number for NULL. */
  public long wholeOr(long ifNull) {
    if (unboxed) {
      return whole;
    }
    return value instanceof Number number ? number.longValue() : ifNull;
  }

  /**
   * Sets a variable that is declared INTEGER or BIGINT, if the number fits, and says whether it
   * did.
   */
  public boolean trySetWhole(long number) {
    DataType.Kind kind = declaredType.kind();
    if (kind != DataType.Kind.BIGINT && (kind != DataType.Kind.INTEGER || number != (int) number)) {
      return false;
    }
    whole = number;
    unboxed = true;
    return true;
  }

  /**
   * What {@link #set} should be given for this value. Apart, so that several targets change all or
   * none.
   */
  public @Nullable Object fit(@Nullable Object newValue) throws SQLException {
    if (guard != null) {
      guard.admit(newValue);
    }
    Object fitted = newValue == null ? null : Conversions.convert(cut(newValue), declaredType);
    return fitted instanceof String text && traits.has(Traits.Trait.UPPERCASE)
        ? text.toUpperCase(Locale.ROOT)
        : fitted;
  }

  /**
   * Teradata drops a fraction, and in its own mode the end of long text and the digits of a second.
   * It rounds a half to the even digit.
   */
  private Object cut(Object given) throws SQLException {
    boolean approximate =
        (given instanceof Double || given instanceof Float)
            && Double.isFinite(((Number) given).doubleValue());
    if (approximate && declaredType.isInteger()) {
      return FloatDigits.of((Number) given).setScale(0, RoundingMode.DOWN);
    } else if (mode != SessionMode.TERADATA) {
      return given;
    } else if (approximate && declaredType.isExactNumber()) {
      return cut(FloatDigits.of((Number) given));
    } else if (declaredType.isNumber() && given instanceof String text) {
      return cut(ValueText.read(Numerals.plain(text), declaredType));
    } else if (declaredType.isDateOrTime() && declaredType.isBounded()) {
      Object moment = given instanceof String text ? ValueText.read(text, declaredType) : given;
      return moment instanceof Temporal time
              && time.isSupported(ChronoField.NANO_OF_SECOND)
              && !moment.equals(LocalDateTime.MAX)
              && !moment.equals(OffsetDateTime.MAX)
          ? MomentPrimitives.cut(time, declaredType.size())
          : moment;
    } else if ((declaredType.isInteger()
            || (declaredType.isExactNumber() && declaredType.isBounded()))
        && given instanceof BigDecimal number
        && number.scale() > declaredType.scale()
        && number.scale() < MOST_PLACES) {
      return number.setScale(
          declaredType.scale(),
          declaredType.isInteger() ? RoundingMode.DOWN : RoundingMode.HALF_EVEN);
    } else if (declaredType.isText() && declaredType.isBounded()) {
      String text = ValueText.print(given);
      return text.codePointCount(0, text.length()) > declaredType.size()
          ? text.substring(0, text.offsetByCodePoints(0, declaredType.size()))
          : text;
    }
    return given;
  }

  public void set(@Nullable Object fitted) {
    value = fitted;
    unboxed = false;
  }
}
