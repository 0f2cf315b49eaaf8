package io.rowhold.internal.sql.parse;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StatementShapeTest {
  private static final String[][] SHAPES = {
    {
      "SELECT a1, \"b\" -- pin 1\n FROM t /* x */ WHERE n = -1.5e3",
      "SELECT a1, \"b\" FROM t WHERE n = -?"
    },
    {
      "VALUES (N'a', E'b', $x$c$x$, X'0F', B'1', 0x1F, TRUE, :v, ?)",
      "VALUES (?, ?, ?, ?, ?, ?, ?, :v, ?)"
    },
    {
      "SELECT password FROM t WHERE ok IS NOT TRUE AND a = 'open",
      "SELECT password FROM t WHERE ok IS NOT TRUE AND a = ?"
    },
    {"SELECT 'it\\'s secret' FROM t", "SELECT ? ..."},
    {
      "CONNECT TO 'postgresql://h/d?password=x' USER me USING \"pw\"", "CONNECT TO ? USER ? USING ?"
    },
    {"ALTER ROLE r PASSWORD secret", "ALTER ROLE r PASSWORD ?"},
    {"CREATE USER u IDENTIFIED BY secret", "CREATE USER u IDENTIFIED ? ?"},
    {"SET app.key TO secret; UPDATE t SET a = b", "SET app.key TO ?; UPDATE t SET a = b"},
  };

  @Test
  void noValueIsLeft() {
    for (String[] each : SHAPES) {
      assertThat(StatementShape.of(each[0])).isEqualTo(each[1]);
    }
  }

  @Test
  void aLongTextIsCutWithoutOpeningAString() {
    assertThat(StatementShape.of("SELECT '" + "secret ".repeat(1000) + "'"))
        .isEqualTo("SELECT ? ...");
  }
}
