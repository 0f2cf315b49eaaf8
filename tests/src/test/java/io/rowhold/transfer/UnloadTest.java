package io.rowhold.transfer;

import static io.rowhold.testing.Jdbc.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnBothEngines;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class UnloadTest {
  private static final List<String> AWKWARD_TEXT =
      List.of(
          "",
          " ",
          " a ",
          "\"",
          "a,b;c",
          "x\r\ny\n",
          "\t",
          "\\N",
          "\\\\N",
          "\\.",
          "\uFEFFa",
          "=1+1",
          "'=1",
          "-",
          "NULL",
          "😀",
          "#");

  @TempDir Path folder;

  @OnBothEngines
  void everyTypeComesBackTheSame(Environments environments) throws Exception {
    Transfer table =
        new Transfer(
            environments,
            folder,
            "i BIGINT, d DECIMAL(20,3), f DOUBLE PRECISION, r REAL, b BOOLEAN, c CHAR(3), day DATE, clock TIME(3), ts TIMESTAMP, tz TIMESTAMP WITH TIME ZONE, raw VARBINARY(4), u UUID");
    String row =
        "INSERT INTO t VALUES (%d, -1.234, 1.5E-300, 0.1, TRUE, 'a', DATE '0999-12-31', TIME '01:02:03.5',"
            + " TIMESTAMP '2031-03-30 02:30:00.000001', TIMESTAMP WITH TIME ZONE '2031-01-02 03:04:05+00:00', X'005C0A', '123e4567-e89b-12d3-a456-426614174000')";
    Jdbc.execute(
        table.connection,
        row.formatted(Long.MIN_VALUE),
        row.formatted(Long.MAX_VALUE),
        "INSERT INTO t (i) VALUES (NULL)");
    List<String> rows = table.rows();
    for (String options :
        List.of(
            "",
            "NO HEADER",
            "DECIMAL ',' DATE FORMAT 'DD.MM.YYYY'",
            "DELIMITER '\\t' ENCODING 'UTF-16LE'",
            "FOR SPREADSHEET")) {
      Jdbc.execute(table.connection, "UNLOAD TO '" + table.file + "' FROM t " + options);
      assertThat(table.load(options)).as(options).isEqualTo(rows);
    }
  }

  @OnBothEngines
  void anyTextComesBackTheSame(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, "a VARCHAR(9), b VARCHAR(9)");
    List<String> values = new ArrayList<>(AWKWARD_TEXT);
    values.add(null);
    try (PreparedStatement insert =
        table.connection.prepareStatement("INSERT INTO t VALUES (?, ?)")) {
      for (int i = 0; i < values.size() * values.size(); i++) {
        insert.setString(1, values.get(i / values.size()));
        insert.setString(2, values.get(i % values.size()));
        insert.addBatch();
      }
      insert.executeBatch();
    }
    String exactly = "SELECT '<' || a || '>', '<' || b || '>' FROM t";
    List<String> rows = Jdbc.rows(table.connection, exactly);
    for (String options : List.of("", "NO HEADER DELIMITER ';'", "FOR SPREADSHEET")) {
      table.unload("t " + options);
      table.load(options);
      assertThat(Jdbc.rows(table.connection, exactly))
          .as(options)
          .containsExactlyInAnyOrderElementsOf(rows);
    }
  }

  @OnBothEngines
  void forASpreadsheetFormulasStayText(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, "n INTEGER");
    assertThat(table.unload("(SELECT '=1+1' AS Sum, -2 AS n) FOR SPREADSHEET"))
        .isEqualTo("\uFEFFSum,n\r\n\"'=1+1\",-2\r\n");
  }

  @OnBothEngines
  void aFailureKeepsTheOldFile(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, "n INTEGER");
    Files.writeString(table.file, "old");
    assertFails("22T03", () -> table.unload("(SELECT '€' AS sign) ENCODING 'US-ASCII'"));
    assertFails("42000", () -> table.unload("missing"));
    assertThat(table.file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("data.csv");
  }
}
