package io.rowhold.internal.support.value;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Traits;

/** A column of a result. Only binding knows its traits. */
public record ResultColumn(String label, DataType type, boolean nullable, Traits traits) {
  public ResultColumn(String label, DataType type, boolean nullable) {
    this(label, type, nullable, Traits.NONE);
  }

  public ResultColumn labelled(String newLabel) {
    return new ResultColumn(newLabel, type, nullable, traits);
  }

  /**
   * With what binding has found of it. Each engine reckons the size of a computed value its own
   * way.
   */
  public ResultColumn boundAs(DataType bound, Traits boundTraits) {
    // An engine that finds a value always NULL may forget its type.
    boolean isOfNull = type.kind() == DataType.Kind.UNKNOWN || type.equals(DataType.TEXT);
    boolean knowsBetter =
        switch (bound.kind()) {
          case VARCHAR -> type.isText() || isOfNull;
          case DECIMAL -> type.isExactNumber() || isOfNull;
          case OTHER -> bound.isInterval();
          case UNKNOWN, CHAR -> type.kind() == bound.kind() && bound.isBounded();
          default -> isOfNull || (type.kind() == bound.kind() && bound.isBounded());
        };
    return new ResultColumn(label, knowsBetter ? bound : type, nullable, boundTraits);
  }
}
