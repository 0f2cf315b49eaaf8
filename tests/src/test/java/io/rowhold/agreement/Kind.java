package io.rowhold.agreement;

import io.rowhold.testing.Dice;
import java.util.List;

/** The types of generated values. A column of numbers may have any size. */
enum Kind {
  WHOLE("INTEGER"),
  DECIMAL("DECIMAL(8,2)"),
  TEXT("VARCHAR(8)"),
  DATE("DATE"),
  TRUTH("BOOLEAN");

  private final String type;

  Kind(String type) {
    this.type = type;
  }

  static Kind any(Dice dice) {
    return dice.of(List.of(WHOLE, WHOLE, WHOLE, WHOLE, DECIMAL, TEXT, TEXT, DATE, TRUTH));
  }

  boolean isNumber() {
    return this == WHOLE || this == DECIMAL;
  }

  String typedNull() {
    return "CAST(NULL AS " + type + ")";
  }
}
