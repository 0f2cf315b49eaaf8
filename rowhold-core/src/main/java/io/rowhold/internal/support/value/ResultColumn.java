package io.rowhold.internal.support.value;

import io.rowhold.internal.sql.tree.DataType;

/** A column of a result. */
public record ResultColumn(String label, DataType type, boolean nullable) {
  public ResultColumn labelled(String newLabel) {
    return new ResultColumn(newLabel, type, nullable);
  }
}
