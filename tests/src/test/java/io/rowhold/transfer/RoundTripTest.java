package io.rowhold.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnBothEngines;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** UNLOAD and then LOAD, of random rows that look like what LOAD interprets. */
class RoundTripTest {
  private static final long SEED = Long.getLong("rowhold.seed", 16);
  private static final int ROUNDS = 60;
  private static final List<String> PIECES =
      List.of(
          "'", "'", "=", "+", "-", "@", "＝", " ", "\t", "\r", "\n", "\"", ",", ";", "|", "\\N", "1",
          "234", ".", "a", "é", "Total", "2 rows", "=\"1\"", "\u001A", "\uFEFF", "(5)", "$");
  private static final List<String> NUMBERS =
      List.of("1.234", "-12.500", "0", "1", "2", "3", "-5", "999.999", "1000");
  private static final List<String> COLUMNS =
      List.of("a", "\"=b\"", "price", "weight", "ratio", "n");
  private static final List<List<String>> OPTIONS =
      List.of(
          List.of("", "NO HEADER"),
          List.of("", "", "DELIMITER ';'", "DELIMITER '\\t'", "DELIMITER '|'", "DELIMITER ','"),
          List.of("", "", "DECIMAL ','", "DECIMAL '.'"),
          List.of("", "", "FOR SPREADSHEET"),
          List.of("", "", "", "VERBATIM"));

  @TempDir Path folder;

  @OnBothEngines
  void randomRowsComeBackTheSame(Environments environments) throws Exception {
    Transfer table =
        new Transfer(
            environments,
            folder,
            "a VARCHAR(40), \"=b\" VARCHAR(40), price DECIMAL(8,2), weight DECIMAL(8,3), ratio DOUBLE PRECISION, n INTEGER");
    Random random = new Random(SEED);
    String exactly = "SELECT '<' || a || '>', '<' || \"=b\" || '>', price, weight, ratio, n FROM t";
    for (int round = 0; round < ROUNDS; round++) {
      List<String> columns = new ArrayList<>(COLUMNS);
      Collections.shuffle(columns, random);
      columns = columns.subList(0, 1 + random.nextInt(4));
      String names = String.join(", ", columns);
      fill(table, columns, random);
      List<String> rows = Jdbc.rows(table.connection, exactly);
      String options =
          OPTIONS.stream().map(each -> pick(each, random)).collect(Collectors.joining(" "));
      String written = table.unload("(SELECT " + names + " FROM t) " + options);
      String context =
          "seed " + SEED + ", round " + round + ", " + names + " " + options + "\n" + written;
      assertThatCode(
              () ->
                  table.load(
                      options + (options.contains("NO HEADER") ? " COLUMNS (" + names + ")" : "")))
          .as(context)
          .doesNotThrowAnyException();
      assertThat(Jdbc.rows(table.connection, exactly))
          .as(context)
          .containsExactlyInAnyOrderElementsOf(rows);
    }
  }

  @OnBothEngines
  void formulasStayTextUnlessVerbatim(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, "id INTEGER, note VARCHAR(20), n INTEGER");
    Jdbc.execute(
        table.connection,
        "INSERT INTO t VALUES (1, '=1+1', -5), (2, '+1+1', 0), (3, '-1+1', 0), (4, '@SUM(A1)', 0),"
            + " (5, '''=1+1', 0), (6, '''tis', 0), (7, 'a;=1', 0)");
    List<String> rows = table.rows();
    assertThat(table.unload("(SELECT * FROM t ORDER BY id)").lines())
        .containsExactly(
            "id,note,n",
            "1,\"'=1+1\",-5",
            "2,\"'+1+1\",0",
            "3,\"'-1+1\",0",
            "4,\"'@SUM(A1)\",0",
            "5,\"''=1+1\",0",
            "6,'tis,0",
            "7,\"a;=1\",0");
    assertThat(table.load("")).isEqualTo(rows);

    // The first release wrote this by default, and the next with FOR SPREADSHEET.
    String verbatim =
        "id,note,n\n1,=1+1,-5\n2,+1+1,0\n3,-1+1,0\n4,@SUM(A1),0\n5,'=1+1,0\n6,'tis,0\n7,a;=1,0\n";
    String guarded =
        "id,note,n\n1,'=1+1,-5\n2,'+1+1,0\n3,'-1+1,0\n4,'@SUM(A1),0\n5,''=1+1,0\n6,'tis,0\n7,a;=1,0\n";
    assertThat(table.unload("(SELECT * FROM t ORDER BY id) VERBATIM")).isEqualTo(verbatim);
    assertThat(table.load(verbatim, "")).isEqualTo(rows);
    assertThat(table.load(guarded, "FOR SPREADSHEET")).isEqualTo(rows);
    assertThat(table.load("id,note\n1,\"'=A1,B1\"\n", "VERBATIM"))
        .containsExactly("1|'=A1,B1|NULL");
  }

  @OnBothEngines
  void aRowOfTotalsComesBack(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, "name VARCHAR(9), n INTEGER");
    Jdbc.execute(table.connection, "INSERT INTO t VALUES ('A', 1), ('B', 2), ('Total', 3)");
    table.unload("(SELECT * FROM t ORDER BY n)");
    assertThat(table.load("")).containsExactly("A|1", "B|2", "Total|3");
    Jdbc.execute(table.connection, "UPDATE t SET name = NULL WHERE n = 3");
    table.unload("(SELECT * FROM t ORDER BY n)");
    assertThat(table.load("")).containsExactly("A|1", "B|2", "NULL|3");
  }

  @OnBothEngines
  void amountsThatWereUnloadedAsTextLoadAsNumbers(Environments environments) throws Exception {
    Transfer table =
        new Transfer(environments, folder, "id INTEGER, memo VARCHAR(20), amount DECIMAL(10,2)");
    Jdbc.execute(
        table.connection, "CREATE TABLE sent (id INTEGER, memo VARCHAR(20), amount VARCHAR(20))");
    for (List<String> each :
        List.of(
            List.of("-2.400,00 €", "-61,5 €", "DELIMITER ';'", "DECIMAL ','"),
            List.of("(2,400.00)", "(61.50)", "", ""),
            List.of("-$2,400.00", "-$61.50", "", ""))) {
      Jdbc.execute(
          table.connection,
          "DELETE FROM sent",
          "INSERT INTO sent VALUES (1, 'refund, ref 7\\', '%s'), (2, 'fee', '%s')"
              .formatted(each.get(0), each.get(1)));
      table.unload("sent " + each.get(2));
      assertThat(table.load(each.get(3)))
          .containsExactly("1|refund, ref 7\\|-2400.00", "2|fee|-61.50");
    }
  }

  private static void fill(Transfer table, List<String> columns, Random random)
      throws SQLException {
    Jdbc.execute(table.connection, "DELETE FROM t");
    String marks = String.join(", ", Collections.nCopies(columns.size(), "?"));
    try (PreparedStatement insert =
        table.connection.prepareStatement(
            "INSERT INTO t (" + String.join(", ", columns) + ") VALUES (" + marks + ")")) {
      for (int row = random.nextInt(5); row >= 0; row--) {
        for (int i = 0; i < columns.size(); i++) {
          Object value =
              COLUMNS.indexOf(columns.get(i)) < 2
                  ? Stream.generate(() -> pick(PIECES, random))
                      .limit(random.nextInt(4))
                      .collect(Collectors.joining())
                  : new BigDecimal(pick(NUMBERS, random));
          insert.setObject(i + 1, random.nextInt(6) == 0 ? null : value);
        }
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
