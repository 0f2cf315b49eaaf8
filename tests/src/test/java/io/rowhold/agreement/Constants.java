package io.rowhold.agreement;

import io.rowhold.testing.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Literals, from so few values that rows often match, and the rows that tables start with. */
record Constants(Dice dice, Setting setting) {
  private static final int MOST_ROWS = 6;

  String of(Kind kind) {
    boolean edge = dice.percent(6);
    return switch (kind) {
      case WHOLE -> edge ? dice.of("-1", "32767", "-32768") : "" + dice.between(0, 4);
      case DECIMAL -> edge ? dice.of("9999.90", "-0.50") : dice.of("0.00", "1.00", "1.50", "2.00");
      case TEXT -> "'" + dice.of(setting.words()) + "'";
      case DATE ->
          "DATE '%s'"
              .formatted(
                  edge ? dice.of("1900-01-01", "9999-12-31") : "2032-02-2" + dice.between(7, 9));
      case TRUTH -> dice.of("TRUE", "FALSE");
    };
  }

  /** A value to store. One in a BIGINT may fit no other column. */
  String stored(Column column) {
    if (column.name().equals("big") && dice.percent(20)) {
      return dice.of("2147483648", "-2147483649");
    }
    return dice.percent(20) ? "NULL" : of(column.kind());
  }

  /** Statements that empty and fill each table. A row that breaks a constraint stays out. */
  List<String> contents() {
    List<String> statements = new ArrayList<>();
    for (Relation table : Schema.TABLES) {
      statements.add(0, "DELETE FROM " + table.name());
      // Keys refuse some of these, so tables of one or two rows come about too.
      for (int left = dice.percent(12) ? 0 : dice.between(3, MOST_ROWS); left > 0; left--) {
        statements.add(
            table.columns().stream()
                .map(this::stored)
                .collect(
                    Collectors.joining(", ", "INSERT INTO " + table.name() + " VALUES (", ")")));
      }
    }
    return statements;
  }
}
