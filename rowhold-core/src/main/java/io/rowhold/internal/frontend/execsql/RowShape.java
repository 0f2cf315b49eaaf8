package io.rowhold.internal.frontend.execsql;

import io.rowhold.internal.frontend.host.JavaValues;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How an element of a BULK array is a row: a record has a column for each component, and a single
 * value is one column.
 */
final class RowShape {
  private static final ClassValue<RowShape> SHAPES =
      new ClassValue<>() {
        @Override
        protected RowShape computeValue(Class<?> element) {
          return new RowShape(element);
        }
      };

  private static final Map<Class<?>, DataType> SQL_TYPES =
      Map.ofEntries(
          Map.entry(Byte.class, DataType.INTEGER),
          Map.entry(Short.class, DataType.INTEGER),
          Map.entry(Integer.class, DataType.INTEGER),
          Map.entry(Long.class, DataType.BIGINT),
          Map.entry(Float.class, DataType.of(DataType.Kind.REAL)),
          Map.entry(Double.class, DataType.DOUBLE),
          Map.entry(BigDecimal.class, DataType.DECIMAL),
          Map.entry(Boolean.class, DataType.BOOLEAN),
          Map.entry(Character.class, DataType.TEXT),
          Map.entry(String.class, DataType.TEXT),
          Map.entry(byte[].class, DataType.of(DataType.Kind.BINARY)),
          Map.entry(UUID.class, DataType.of(DataType.Kind.UUID)),
          Map.entry(LocalDate.class, DataType.DATE),
          Map.entry(LocalTime.class, DataType.of(DataType.Kind.TIME)),
          Map.entry(LocalDateTime.class, DataType.TIMESTAMP),
          Map.entry(OffsetDateTime.class, DataType.of(DataType.Kind.TIMESTAMP_WITH_ZONE)),
          Map.entry(ZonedDateTime.class, DataType.of(DataType.Kind.TIMESTAMP_WITH_ZONE)),
          Map.entry(Instant.class, DataType.of(DataType.Kind.TIMESTAMP_WITH_ZONE)));

  private final Class<?> element;
  private final Class<?>[] types;
  private final String[] names;
  private final Method[] accessors;
  private final @Nullable Constructor<?> constructor;

  private RowShape(Class<?> element) {
    this.element = element;
    RecordComponent[] components =
        element.isRecord() ? element.getRecordComponents() : new RecordComponent[0];
    accessors = Stream.of(components).map(RecordComponent::getAccessor).toArray(Method[]::new);
    if (element.isRecord()) {
      types = Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
      names =
          Stream.of(components)
              .map(each -> element.getSimpleName() + "." + each.getName())
              .toArray(String[]::new);
      constructor =
          Stream.of(element.getDeclaredConstructors())
              .filter(each -> Arrays.equals(each.getParameterTypes(), types))
              .findFirst()
              .orElseThrow();
      // Where a module forbids it, the first use says so.
      constructor.trySetAccessible();
      Stream.of(accessors).forEach(Method::trySetAccessible);
    } else {
      types = new Class<?>[] {element};
      names = new String[] {"an element of the array"};
      constructor = null;
    }
  }

  static RowShape of(Class<?> element) {
    return SHAPES.get(element);
  }

  int width() {
    return types.length;
  }

  /** The SQL type of each column, so that a NULL in one row needs no plan of its own. */
  List<DataType> sqlTypes() {
    return Stream.of(types)
        .map(type -> SQL_TYPES.getOrDefault(HostTypes.boxed(type), DataType.UNKNOWN))
        .toList();
  }

  @Nullable Object toElement(@Nullable Object[] row) throws SQLException {
    if (row.length != types.length) {
      throw Condition.SYNTAX_ERROR.error(
          "A row has "
              + row.length
              + " columns, and a "
              + element.getSimpleName()
              + " takes "
              + types.length
              + ". Give it one component for each.");
    }
    @Nullable Object[] parts = new Object[row.length];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = HostTypes.convert(row[i], types[i], names[i]);
    }
    try {
      return constructor == null ? parts[0] : constructor.newInstance(parts);
    } catch (ReflectiveOperationException e) {
      throw failure(e);
    }
  }

  @Nullable Object[] toRow(@Nullable Object value, int index) throws SQLException {
    if (constructor == null) {
      return new @Nullable Object[] {JavaValues.from(value)};
    }
    if (value == null) {
      throw Condition.NULL_WITHOUT_INDICATOR.error(
          "Element "
              + index
              + " of the array is null. Fill it, or give the start and count of those that are filled.");
    }
    @Nullable Object[] row = new Object[accessors.length];
    try {
      for (int i = 0; i < row.length; i++) {
        row[i] = JavaValues.from(accessors[i].invoke(value));
      }
    } catch (ReflectiveOperationException e) {
      throw failure(e);
    }
    return row;
  }

  private SQLException failure(ReflectiveOperationException failure) {
    return failure instanceof InvocationTargetException
        ? Condition.INVALID_VALUE.error(
            element.getSimpleName() + " refused a row: " + failure.getCause() + ".",
            failure.getCause())
        : Condition.NOT_SUPPORTED.error(
            "Rowhold can't reach the record "
                + element.getName()
                + ". Open its package to Rowhold.",
            failure);
  }
}
