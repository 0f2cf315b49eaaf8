package io.rowhold.eval;

import java.util.Random;

/** Random expressions over the columns of one row. */
final class RandomExpressions {
  private final Random random;

  RandomExpressions(long seed) {
    this.random = new Random(seed);
  }

  /**
   * One that may overflow or divide by zero has no branch, since engines differ in which branches
   * they evaluate.
   */
  String next() {
    return switch (random.nextInt(7)) {
      case 0, 1 -> arithmetic(3);
      case 3, 4 -> text(2);
      case 5 ->
          pick(
              "LENGTH(" + text(1) + ")",
              "POSITION(" + text(0) + " IN " + text(1) + ")",
              "CAST(u AS " + pick("SMALLINT", "BIGINT") + ")",
              "NULLIF(" + number() + ", " + number() + ")",
              "day" + pick(" + ", " - ") + pick("i", "j", "365"),
              "EXTRACT(" + pick("YEAR", "MONTH", "DAY") + " FROM day)");
      case 2 -> condition(2);
      default ->
          pick(
              "COALESCE(" + number() + ", " + number() + ")",
              pick("LEAST(", "GREATEST(") + number() + ", " + number() + ")",
              "day - " + pick("LEAST", "GREATEST") + "(day + j, DATE '2000-02-29')",
              "CASE WHEN " + condition(1) + " THEN " + number() + " ELSE " + number() + " END",
              "CASE " + number() + " WHEN " + number() + " THEN t END",
              "t || " + pick("t", "u", "i", "b", "'x '"),
              "COALESCE(u, t)");
    };
  }

  private String arithmetic(int depth) {
    if (depth == 0) {
      return pick("s", "i", "j", "b", "d", "e");
    }
    String operand = arithmetic(random.nextInt(depth));
    return switch (random.nextInt(9)) {
      case 0 -> "(-" + operand + ")";
      case 1 -> "ABS(" + operand + ")";
      case 2 -> "ROUND(" + operand + ", " + random.nextInt(4) + ")";
      case 3 ->
          "CAST("
              + operand
              + " AS "
              + pick("SMALLINT", "INTEGER", "BIGINT", "DECIMAL(6,1)", "DECIMAL(18,4)")
              + ")";
      default ->
          "("
              + operand
              + " "
              + pick("+", "-", "*", "/", "%")
              + " "
              + (random.nextBoolean() ? number() : arithmetic(random.nextInt(depth)))
              + ")";
    };
  }

  private String condition(int depth) {
    if (depth > 0) {
      return "("
          + pick(
              "NOT " + condition(depth - 1),
              condition(depth - 1) + pick(" AND ", " OR ") + condition(depth - 1),
              condition(0))
          + ")";
    }
    return pick(
        number() + pick(" = ", " <> ", " < ", " <= ", " > ", " >= ") + number(),
        number() + " BETWEEN " + number() + " AND " + number(),
        number() + " IN (" + number() + ", " + number() + ")",
        pick("j", "u") + " IS NULL",
        "t" + pick(" = ", " <> ") + pick("u", "'a'", "'a '"),
        "c" + pick(" = ", " <> ") + pick("c", "t", "'a'", "'a    '", "''"),
        "c IN ('A', " + pick("'a'", "'a '", "''") + ")",
        "day < DATE '2030-01-01'");
  }

  private String text(int depth) {
    if (depth == 0) {
      return pick("t", "u", "'a'", "' ab '");
    }
    String operand = text(random.nextInt(depth));
    String count = pick("s", "j", "1", "2", "6");
    return pick(
        pick("UPPER", "LOWER", "TRIM", "LTRIM", "RTRIM") + "(" + operand + ")",
        "TRIM(" + pick("BOTH", "LEADING", "TRAILING") + " FROM " + operand + ")",
        pick("TRIM(c)", "RTRIM(c)", "(i || " + operand + ")"),
        "SUBSTR(" + operand + ", " + count + pick(")", ", 0)", ", 2)", ", j)"),
        "SUBSTRING(" + operand + " FROM " + count + pick(")", " FOR 2)"),
        "REPLACE(" + operand + ", " + text(0) + ", " + text(0) + ")",
        pick("LPAD(", "RPAD(") + operand + ", " + pick("j", "6") + ", " + pick("'0'", "t") + ")",
        "NULLIF(" + operand + ", " + text(0) + ")",
        "CAST(" + pick(operand, "i", "b") + " AS VARCHAR(4))");
  }

  private String number() {
    return pick(
        "s", "i", "j", "b", "d", "e", "0", "1", "7", "2.50", "0.005", "2147483647", "3000000000");
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
