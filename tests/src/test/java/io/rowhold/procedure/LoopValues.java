package io.rowhold.procedure;

import io.rowhold.testing.Dice;
import java.util.List;

/**
 * Generates expressions over a program's variables and the current row, some of which fail for some
 * rows.
 *
 * @param row what stands before the name of a column of the row
 * @param risk the percentage of values that are likely to fail, or to need a conversion
 */
record LoopValues(Dice dice, String row, int risk) {
  /** Each is also an OUT parameter. */
  static final List<String> VARIABLES =
      List.of(
          "i1 INTEGER",
          "i2 INTEGER",
          "s1 SMALLINT",
          "b1 BIGINT",
          "d1 DECIMAL(9,2)",
          "d2 DECIMAL(4,1)",
          "f1 FLOAT",
          "t1 VARCHAR(12)",
          "c1 CHAR(5)",
          "u1 VARCHAR(12) UPPERCASE",
          "day1 DATE",
          "at1 TIMESTAMP(0)");

  String column(String name) {
    return row + name;
  }

  String integerTarget() {
    return dice.of("i1", "i2", "s1", "b1");
  }

  String numberTarget() {
    return dice.of("d1", "d1", "d2", "i2", "f1");
  }

  String textTarget() {
    return dice.of("t1", "t1", "c1", "u1");
  }

  /** Mostly another for each row. */
  String key() {
    return dice.menu()
        .add(12, () -> column("id"))
        .add(3, () -> "turn")
        .add(2, () -> column("id") + " + 100")
        .add(2, () -> column("grp"))
        .add(1, () -> column("qty"))
        .choose();
  }

  String integer() {
    return dice.menu()
        .add(6, () -> column(dice.of("id", "grp", "qty")))
        .add(3, this::integerTarget)
        .add(2, () -> "" + dice.between(0, 9))
        .add(3, () -> "(" + integer() + dice.of(" + ", " - ") + integer() + ")")
        .add(1, () -> "(" + integer() + dice.of(" MOD 3", " / 2", " * 3") + ")")
        .add(1, () -> "COALESCE(" + integer() + ", 1)")
        .add(1, () -> dice.of("ACTIVITY_COUNT", "SQLCODE", "CHARACTER_LENGTH(t1)"))
        .add(1, () -> "EXTRACT(DAY FROM " + column("due") + ")")
        .addIf(
            isRisky(),
            20,
            () -> "(" + dice.of("60 / ", "9000 * ", "400000000 * ") + column("qty") + ")")
        .choose();
  }

  String number() {
    return dice.menu()
        .add(5, () -> column("price"))
        .add(3, () -> dice.of("d1", "d2"))
        .add(3, this::integer)
        .add(1, () -> dice.of("0.125", "2.5", "-1.05"))
        .add(3, () -> "(" + number() + dice.of(" + ", " - ") + number() + ")")
        .add(2, () -> "(" + number() + dice.of(" * 0.5", " * 1.075", " / 3", " / 8.0") + ")")
        .add(1, () -> dice.of("ABS(", "ZEROIFNULL(", "NULLIFZERO(") + number() + ")")
        .add(1, () -> "ROUND(" + number() + ", 1)")
        .add(1, () -> "CAST(" + number() + " AS " + dice.of("DECIMAL(7,1)", "INTEGER") + ")")
        .add(1, () -> "CASE WHEN " + condition() + " THEN " + number() + " ELSE 1.5 END")
        .addIf(
            isRisky(), 15, () -> "(" + number() + dice.of(" / ", " * 70 * ") + column("qty") + ")")
        .addIf(isRisky(), 5, () -> "(f1 + " + column("price") + ")")
        .choose();
  }

  String text() {
    return dice.menu()
        .add(5, () -> column(dice.of("name", "code")))
        .add(2, this::textTarget)
        .add(2, () -> dice.of("'x'", "'it''s'", "'$$ %s ?'", "'a\\b'", "'ab  '", "SQLSTATE"))
        .add(1, () -> dice.of("TRIM(", "UPPER(", "LOWER(") + text() + ")")
        .add(2, () -> "SUBSTR(" + text() + " || " + text() + ", 1, 5)")
        .add(1, () -> "COALESCE(" + text() + ", '-')")
        .add(1, () -> "TRIM(" + integer() + ")")
        .addIf(isRisky(), 10, () -> text() + " || " + text())
        .choose();
  }

  String date() {
    return dice.menu()
        .add(5, () -> column("due"))
        .add(1, () -> "day1")
        .add(1, () -> "DATE '2031-02-28'")
        .add(2, () -> "(" + column("due") + " + " + column("grp") + ")")
        .add(1, () -> "ADD_MONTHS(" + date() + ", 1)")
        .add(1, () -> "LAST_DAY(" + date() + ")")
        .choose();
  }

  String condition() {
    return dice.menu()
        .add(
            6, () -> column("id") + " MOD " + dice.between(2, 5) + dice.of(" = 0", " = 1", " <> 1"))
        .add(3, () -> integer() + dice.of(" < ", " >= ", " = ") + integer())
        .add(2, () -> number() + dice.of(" < ", " > ") + dice.between(2, 15))
        .add(1, () -> text() + dice.of(" = 'ab'", " = 'AB'", " <> 'N'", " LIKE 'a%'", " IS NULL"))
        .add(1, () -> date() + " > DATE '2031-01-05'")
        .add(1, () -> column("grp") + dice.of(" IN (1, 4)", " BETWEEN 1 AND 2"))
        .add(1, () -> dice.of("SQLCODE <> 0", "ACTIVITY_COUNT = 0", "SQLSTATE = '02000'"))
        .add(2, () -> "(" + condition() + dice.of(" AND ", " OR ") + condition() + ")")
        .add(1, () -> "NOT (" + condition() + ")")
        .choose();
  }

  String assignment() {
    return "SET "
        + dice.menu()
            .add(3, () -> integerTarget() + " = " + integer())
            .add(4, () -> numberTarget() + " = " + number())
            .add(3, () -> "d1 = d1 + COALESCE(" + number() + ", 0)")
            .add(3, () -> textTarget() + " = " + text())
            .add(2, () -> dice.of("day1", "at1") + " = " + date())
            .add(1, () -> "i1 = " + date() + " - DATE '2031-01-01'")
            .add(1, () -> "d1 = (SELECT MAX(weight) FROM part WHERE grp = " + column("grp") + ")")
            .addIf(isRisky(), 20, this::conversion)
            .choose();
  }

  private String conversion() {
    return dice.menu()
        .add(3, () -> textTarget() + " = " + dice.of(number(), date(), "at1", "f1"))
        .add(3, () -> dice.of(integerTarget(), numberTarget()) + " = " + dice.of(text(), "f1"))
        .add(
            1,
            () -> dice.of("day1", "at1") + " = " + dice.of("t1", "at1", "'2031-03-0' || TRIM(i1)"))
        .choose();
  }

  private boolean isRisky() {
    return dice.percent(risk);
  }
}
