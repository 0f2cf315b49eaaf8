package io.rowhold.internal.engine;

import io.rowhold.internal.support.value.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Which row: the values of the primary key in its order or, for a table with none, of whatever the
 * engine finds a row by. Equal if the values are, so a decimal's scale doesn't count.
 */
public final class RowId {
  private final Object[] values;

  public RowId(Object[] values) {
    this.values = values;
  }

  public int size() {
    return values.length;
  }

  public Object get(int index) {
    return values[index];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RowId id && Values.same(values, id.values);
  }

  @Override
  public int hashCode() {
    return Values.hash(values);
  }

  @Override
  public String toString() {
    return Arrays.deepToString(values);
  }
}
