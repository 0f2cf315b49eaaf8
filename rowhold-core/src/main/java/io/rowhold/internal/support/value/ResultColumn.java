package io.rowhold.internal.support.value;

import io.rowhold.internal.sql.tree.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a result.
 *
 * @param scale that of a computed DECIMAL, if binding knows it and the engine's type has none
 */
public record ResultColumn(String label, DataType type, boolean nullable, @Nullable Integer scale) {
  public ResultColumn(String label, DataType type, boolean nullable) {
    this(label, type, nullable, null);
  }

  public ResultColumn labelled(String newLabel) {
    return new ResultColumn(newLabel, type, nullable, scale);
  }

  /** With what binding has found of its type. */
  public ResultColumn boundAs(DataType bound) {
    return type.equals(DataType.DECIMAL)
            && bound.kind() == DataType.Kind.DECIMAL
            && bound.isBounded()
        ? new ResultColumn(label, type, nullable, bound.scale())
        : this;
  }
}
