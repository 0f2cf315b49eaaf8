package io.rowhold.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnBothEngines;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;

class RejectsTest {
  private static final String COLUMNS =
      "id INTEGER PRIMARY KEY, price DECIMAL(8,2) CHECK (price > 0)";

  @TempDir Path folder;

  @OnBothEngines
  void refusedRowsGoToAFileThatLoadsOnceCorrected(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, COLUMNS);
    Files.writeString(table.file, "Nr;price;memo\n1;1,5;a\n1;2,5;=b\n2;x;c\n3;-1;d\n4\n5;5;e\n");
    try (Statement statement = table.connection.createStatement()) {
      String options = "COLUMNS ('Nr' TO id) SKIP OTHER COLUMNS " + rejectsUpTo(4);
      assertThat(statement.executeUpdate("LOAD FROM '" + table.file + "' TO t " + options))
          .isEqualTo(2);
      assertThat(statement.getWarnings().getSQLState()).isEqualTo("01T40");
      assertThat(statement.getWarnings().getMessage()).contains("4 rows", "bad.csv");
    }
    assertThat(table.rows()).containsExactly("1|1.50", "5|5.00");
    List<String> lines = Files.readAllLines(rejects());
    assertThat(lines)
        .hasSize(5)
        .first()
        .isEqualTo("rejected line;rejected because;id;price;(skipped) memo");
    assertThat(lines.get(1))
        .startsWith("3;")
        .contains("where id is '1'")
        .endsWith(";1;2,5;\"'=b\"");
    assertThat(lines.get(2)).startsWith("4;column 2 (price): 'x'").endsWith(";2;x;c");
    assertThat(lines.get(3)).startsWith("5;").endsWith(";3;-1;d");
    assertThat(lines.get(4)).startsWith("6;The row that starts with '4'").endsWith(";4");

    String corrected =
        Files.readString(rejects())
            .replace(";x;", ";7;")
            .replace(";-1;", ";1;")
            .replace(";4\n", ";4;;\n");
    assertThat(table.load(corrected, "SKIP OTHER COLUMNS " + rejectsUpTo(0)))
        .containsExactly("1|2.50", "2|7.00", "3|1.00", "4|NULL");
    assertThat(Files.readAllLines(rejects())).hasSize(1);
  }

  @OnBothEngines
  void aboveTheLimitNoRowIsStored(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, COLUMNS);
    assertThat(table.refusal("23514", "id,price\n1,1\n2,x\n3,0\n4,1\n", rejectsUpTo(1)))
        .startsWith("line 4")
        .contains("LIMIT of 1");
    assertThat(Files.readAllLines(rejects())).hasSize(3);
  }

  @OnBothEngines
  void doubtAboutTheWholeFileIsNotSetAside(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, COLUMNS);
    Files.writeString(rejects(), "old");
    for (String rows : List.of("1;0,5\n2;1.234\n3;2.5\n", "1;1,234\n", "1;$5\n2;€5\n")) {
      assertThat(table.refusal("22018", "id;price\n" + rows, rejectsUpTo(9)))
          .containsAnyOf("DECIMAL '", "CURRENCY ANY");
    }
    assertThat(table.refusal("22018", "id\n1\n", "REJECTS TO '" + table.file + "' LIMIT 1"))
        .contains("being loaded");
    assertThat(rejects()).hasContent("old");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("data.csv", "bad.csv");
  }

  @OnBothEngines
  void aLongFileLosesNoRowAndNoNumber(Environments environments) throws Exception {
    Transfer table =
        new Transfer(environments, folder, "n BIGINT, " + COLUMNS + ", memo VARCHAR(3000)");
    Jdbc.execute(table.connection, "CREATE COUNTER ns FOR t (n) ASSIGN ON INSERT");
    Random random = new Random(16);
    StringBuilder content = new StringBuilder("id,price,memo\n");
    List<String> badLines = new ArrayList<>();
    int count = 1500;
    for (int id = 1; id <= count; id++) {
      boolean bad = id <= 2 || id == count || random.nextInt(100) == 0;
      String price = random.nextBoolean() ? "0" : "x";
      content.append(id + "," + (bad ? price : "1") + "," + "m".repeat(3000) + "\n");
      if (bad) {
        badLines.add("" + (id + 1));
      }
    }
    Files.writeString(table.file, content);
    Jdbc.execute(
        table.connection, "LOAD FROM '" + table.file + "' TO t " + rejectsUpTo(badLines.size()));
    int stored = count - badLines.size();
    assertThat(Jdbc.rows(table.connection, "SELECT COUNT(DISTINCT n), MAX(n), COUNT(*) FROM t"))
        .containsExactly(stored + "|" + stored + "|" + stored);
    assertThat(
            Files.readAllLines(rejects()).stream()
                .skip(1)
                .map(line -> line.substring(0, line.indexOf(','))))
        .containsExactlyElementsOf(badLines);
  }

  @OnBothEngines
  void inTeradataModeARefusedRowLeavesTheTransactionOpen(Environments environments)
      throws Exception {
    var connection =
        environments.connect(
            environments.locator(), Map.of("dialect", "portable", "mode", "teradata"));
    Path file = Files.writeString(folder.resolve("data.csv"), "id,price\n1,1\n1,2\n2,x\n3,3\n");
    Jdbc.execute(
        connection,
        "CREATE TABLE t (" + COLUMNS + ")",
        "BT",
        "INSERT INTO t VALUES (0, 1)",
        "LOAD FROM '" + file + "' TO t " + rejectsUpTo(2),
        "ET");
    assertThat(Jdbc.rows(connection, "SELECT id FROM t ORDER BY id"))
        .containsExactly("0", "1", "3");
  }

  private Path rejects() {
    return folder.resolve("bad.csv");
  }

  private String rejectsUpTo(int limit) {
    return "REJECTS TO '" + rejects() + "' LIMIT " + limit;
  }
}
