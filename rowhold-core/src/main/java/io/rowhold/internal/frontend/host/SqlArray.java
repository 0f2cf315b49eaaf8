package io.rowhold.internal.frontend.host;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.support.value.ArrayText;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.EngineValue;
import io.rowhold.internal.support.value.ValueText;
import io.rowhold.internal.support.value.Values;
import java.sql.Array;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An array for a program. Within Rowhold it is an {@link EngineValue}. */
public final class SqlArray implements Array {
  private static final int SECOND_DIGITS = 6;

  private final DataType elementType;
  private final EngineValue value;

  private SqlArray(DataType elementType, EngineValue value) {
    this.elementType = elementType;
    this.value = value;
  }

  /** With no name of a type, that of the elements. */
  public static SqlArray of(@Nullable String typeName, @Nullable Object[] elements)
      throws SQLException {
    @Nullable Object[] values = valuesOf(elements);
    DataType type = typeName == null ? typeOfFirst(values) : named(typeName);
    return new SqlArray(
        type,
        new EngineValue(
            widest(type) + " ARRAY".repeat(dimensions(values)), ArrayText.print(values)));
  }

  static SqlArray from(Object value) throws SQLException {
    if (value instanceof EngineValue other) {
      String element = ArrayText.elementTypeOf(other.typeName());
      if (element != null) {
        return new SqlArray(named(element), other);
      }
    }
    throw Condition.INVALID_VALUE.error(ValueText.quote(value) + " is not an array.");
  }

  EngineValue value() {
    return value;
  }

  @Override
  public String getBaseTypeName() {
    return elementType.toString();
  }

  @Override
  public int getBaseType() {
    return switch (elementType.kind()) {
      case OTHER, UNKNOWN, UUID -> Types.OTHER;
      case BINARY -> Types.VARBINARY;
      case TIMESTAMP_WITH_ZONE -> Types.TIMESTAMP_WITH_TIMEZONE;
      default -> JDBCType.valueOf(elementType.kind().name()).getVendorTypeNumber();
    };
  }

  /** The elements are of the classes that {@code getObject} gives. */
  @Override
  public @Nullable Object[] getArray() throws SQLException {
    DataType type = elementType.isText() ? DataType.TEXT : DataType.of(elementType.kind());
    return ArrayText.read(
        value.text(),
        text -> requireNonNull(JavaValues.as(Conversions.convert(text, type), Object.class)));
  }

  @Override
  public @Nullable Object[] getArray(long first, int count) throws SQLException {
    @Nullable Object[] all = getArray();
    if (first < 1 || first > all.length + 1L || count < 0) {
      throw Misuse.wrongArgument(
          "An array of "
              + all.length
              + " has no "
              + count
              + " elements from number "
              + first
              + ".");
    }
    return Arrays.copyOfRange(all, (int) first - 1, (int) Math.min(first - 1 + count, all.length));
  }

  @Override
  public Object getArray(Map<String, Class<?>> types) throws SQLException {
    throw Misuse.refusal("A type map");
  }

  @Override
  public Object getArray(long first, int count, Map<String, Class<?>> types) throws SQLException {
    throw Misuse.refusal("A type map");
  }

  @Override
  public ResultSet getResultSet() throws SQLException {
    throw Misuse.refusal("An array as a result set", "Use getArray.");
  }

  @Override
  public ResultSet getResultSet(Map<String, Class<?>> types) throws SQLException {
    return getResultSet();
  }

  @Override
  public ResultSet getResultSet(long first, int count) throws SQLException {
    return getResultSet();
  }

  @Override
  public ResultSet getResultSet(long first, int count, Map<String, Class<?>> types)
      throws SQLException {
    return getResultSet();
  }

  @Override
  public void free() {
    // It holds nothing but heap.
  }

  @Override
  public String toString() {
    return value.text();
  }

  private static @Nullable Object[] valuesOf(@Nullable Object[] elements) throws SQLException {
    @Nullable Object[] values = new Object[elements.length];
    for (int i = 0; i < values.length; i++) {
      values[i] =
          elements[i] instanceof Object[] inner ? valuesOf(inner) : JavaValues.from(elements[i]);
    }
    return values;
  }

  private static int dimensions(@Nullable Object[] values) {
    return 1
        + Arrays.stream(values)
            .mapToInt(each -> each instanceof Object[] inner ? dimensions(inner) : 0)
            .max()
            .orElse(0);
  }

  private static DataType typeOfFirst(@Nullable Object[] values) {
    return Arrays.stream(values)
        .map(each -> each instanceof Object[] inner ? typeOfFirst(inner) : Values.typeOf(each))
        .filter(type -> type.kind() != DataType.Kind.UNKNOWN)
        .findFirst()
        .orElse(DataType.UNKNOWN);
  }

  /** The grammar reads it, since it will stand in SQL. */
  private static DataType named(String name) throws SQLException {
    if (Parser.expression("CAST(NULL AS " + name + ")") instanceof Expression.Cast cast) {
      return cast.type();
    }
    throw Misuse.wrongArgument(ValueText.quote(name) + " is not the name of a type.");
  }

  /** A name that both engines know, of a type that cuts and rounds no element. */
  private static String widest(DataType type) {
    return switch (type.kind()) {
      case OTHER -> type.toString();
      case BINARY -> "BYTEA";
      case CHAR, UNKNOWN -> DataType.TEXT.toString();
      case TIME -> DataType.of(type.kind(), SECOND_DIGITS).toString();
      default -> DataType.of(type.kind()).toString();
    };
  }
}
