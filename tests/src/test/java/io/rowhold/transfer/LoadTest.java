package io.rowhold.transfer;

import static io.rowhold.testing.Jdbc.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.feature.transfer.LoadProgress;
import io.rowhold.internal.session.Request;
import io.rowhold.internal.session.SessionOptions;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.condition.Limits;
import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnPostgres;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

class LoadTest {
  private static final String PARTS =
      "part_no INTEGER PRIMARY KEY, name VARCHAR(10), price DECIMAL(8,2) CHECK (price > 0), added DATE";
  private static final String HEADER = "part_no,name,price,added\n";
  private static final List<String> TWO_PARTS =
      List.of("1|écrou; M8|1234.50|2031-01-02", "2|NULL|0.25|NULL");

  @TempDir Path folder;

  @OnBothEngines
  void aFileAsPeopleSaveItLoadsLikeACleanOne(Environments environments) throws Exception {
    Transfer parts = new Transfer(environments, folder, PARTS);
    for (String content :
        List.of(
            HEADER + "1,écrou; M8,1234.50,2031-01-02\n2,,0.25,",
            "\uFEFFPart No;NAME;Price;Added\r\n1;\"écrou; M8\";1.234,50;2031-01-02\r\n2;;0,25;\r\n;;;\r\n",
            "Parts, as of \"today,,,\n,,,\n"
                + HEADER
                + "\n1,écrou; M8,\"1,234.5\",2031-01-02 00:00:00\n,,,\n2,,.25,\n\n",
            "added\tprice\tname\tpartno\t\r2031-01-02\t1 234.5\técrou; M8\t1.0\t\r\t0.25\t\t2\t\r",
            "sep=|\npart_no|name|price|added\n1|écrou; M8|1234.5|2031-01-02\n2||0.25|\n",
            "part_no, name, price, added\n1, \"écrou; M8\", 1234.5, 2031-01-02\n2, , 0.25, \n")) {
      assertThat(parts.load(content, "")).as(content).isEqualTo(TWO_PARTS);
    }
    Files.writeString(
        parts.file,
        "\uFEFF" + HEADER + "1,écrou; M8,1234.5,2031-01-02\n2,,0.25,",
        StandardCharsets.UTF_16LE);
    assertThat(parts.load("")).isEqualTo(TWO_PARTS);
  }

  @OnBothEngines
  void optionsSettleWhatIsAmbiguous(Environments environments) throws Exception {
    Transfer parts = new Transfer(environments, folder, PARTS);
    String thousands = HEADER + "1,a,\"1,234\",\n";
    assertThat(parts.refusal("22018", thousands, ""))
        .startsWith("line 2, column 3 (price): '1,234'")
        .contains("DECIMAL ','");
    assertThat(parts.load(thousands, "DECIMAL '.'")).containsExactly("1|a|1234.00|NULL");
    assertThat(parts.load(thousands, "DECIMAL ','")).containsExactly("1|a|1.23|NULL");
    assertThat(parts.refusal("22018", HEADER + "1,a,1.234,\n2,b,\"0,5\",\n", ""))
        .startsWith("line 2, column 3");

    String date = HEADER + "1,a,1,01/02/2031\n";
    assertThat(parts.refusal("22018", date, ""))
        .startsWith("line 2, column 4 (added): '01/02/2031'")
        .contains("'DD/MM/YYYY'", "'MM/DD/YYYY'");
    assertThat(parts.load(date, "DATE FORMAT 'DD/MM/YYYY'")).containsExactly("1|a|1.00|2031-02-01");
    assertThat(parts.load("1:a:1:Jan 2, 2031", "NO HEADER DELIMITER ':' DATE FORMAT 'MON D, YYYY'"))
        .containsExactly("1|a|1.00|2031-01-02");

    Files.writeString(parts.file, HEADER + "1,écrou,1,\n", StandardCharsets.ISO_8859_1);
    assertThat(assertFails("22T03", () -> parts.load("")).getMessage())
        .contains("line 2, column 2", "'?crou'", "ENCODING");
    assertThat(parts.load("ENCODING 'windows-1252'")).containsExactly("1|écrou|1.00|NULL");
  }

  @OnBothEngines
  void aBadFileIsRefusedWithItsLine(Environments environments) throws Exception {
    Transfer parts = new Transfer(environments, folder, PARTS);
    String good = HEADER + "1,\"two\nlines\",1,\n";
    assertThat(parts.refusal("22018", good + "2,b,n/a,", ""))
        .startsWith("line 4, column 3 (price): 'n/a'");
    assertThat(parts.refusal("22018", good + "2.5,b,1,", ""))
        .startsWith("line 4, column 1 (part_no): '2.5'");
    assertThat(parts.refusal("22018", good + "1.2E+3,b,1,", "")).contains("lost its last digits");
    assertThat(parts.refusal("22018", good + "2,b,1,2031-02-30", ""))
        .startsWith("line 4, column 4 (added)");
    assertThat(parts.refusal("22001", good + "2,far too long a name,1,", ""))
        .startsWith("line 4, column 2 (name)");
    assertThat(parts.refusal("22003", good + "2,b,12345678,", ""))
        .startsWith("line 4, column 3 (price)");
    assertThat(parts.refusal("23505", good + "2,b,1,\n1,c,1,", ""))
        .startsWith("line 5, where part_no is '1'");
    assertThat(parts.refusal("23502", good + ",b,1,", ""))
        .startsWith("line 4, where part_no is empty");
    assertThat(parts.refusal("23514", good + "2,b,-1,", "")).startsWith("line 4, where");
    assertThat(parts.refusal("22T03", good + "2,b", ""))
        .startsWith("line 4: ")
        .contains("2 of 4 fields");
    assertThat(parts.refusal("22T03", good + "2,b,1,,x", "")).startsWith("line 4: Field 5");
    assertThat(parts.refusal("22T03", good + "2,\"b,1,\n3,c,1,", ""))
        .startsWith("line 4: A quoted field is never closed");
    assertThat(parts.refusal("22T03", "part_no,colour\n1,red", ""))
        .startsWith("line 1: The header 'colour'");
    assertThat(parts.refusal("22T03", "1,a,1,\n", "")).contains("NO HEADER");
    assertThat(parts.refusal("22T03", "1,a,1,\n" + HEADER, ""))
        .startsWith("line 1: This looks like a row");
    assertThat(parts.refusal("54000", good + "2," + "x".repeat(Limits.TEXT_LENGTH + 1), ""))
        .contains("16 MiB");
    assertThat(parts.refusal("54000", good + "2,\"" + "x".repeat(2 * Limits.TEXT_LENGTH), ""))
        .startsWith("line 4: Field 2 is longer");
    assertThat(parts.refusal("54000", good + ",".repeat(200_000), ""))
        .startsWith("line 4: The row has 100000 fields");
    assertThat(parts.refusal("22T03", "part_no, name\n1, a\n\n2, \"b\n3, c\n", ""))
        .startsWith("line 4: A quoted field");
    assertThat(parts.refusal("22T03", good + "2,\"b\"c,1,", ""))
        .startsWith("line 4: A quoted field");
    Files.delete(parts.file);
    assertThat(assertFails("22T03", () -> parts.load("")).getMessage())
        .contains("data.csv", "no such file");
  }

  @OnBothEngines
  void aLateFailureUndoesTheWholeLoadAndNothingElse(Environments environments) throws Exception {
    Transfer parts = new Transfer(environments, folder, PARTS);
    String many =
        IntStream.rangeClosed(1, 30_000)
            .mapToObj(id -> id + ",a,1.5,2031-01-02\n")
            .collect(Collectors.joining("", HEADER, ""));
    String load = "LOAD FROM '" + parts.file + "' TO t";
    parts.connection.setAutoCommit(false);
    Jdbc.execute(parts.connection, "INSERT INTO t (part_no) VALUES (0)");
    Files.writeString(parts.file, many + "7,a,1,\nx,a,1,\n");
    assertThat(assertFails("23505", () -> Jdbc.execute(parts.connection, load)).getMessage())
        .contains("line 30002, where part_no is '7'");
    assertThat(parts.rows()).containsExactly("0|NULL|NULL|NULL");

    Files.writeString(parts.file, many);
    try (Statement statement = parts.connection.createStatement()) {
      assertThat(statement.executeUpdate(load)).isEqualTo(30_000);
    }
    assertThat(Jdbc.rows(parts.connection, "SELECT COUNT(*), SUM(price) FROM t"))
        .containsExactly("30001|45000.00");
    parts.connection.rollback();
    assertThat(parts.rows()).isEmpty();
  }

  @OnBothEngines
  void rowsArriveAsIfInsertedOneByOne(Environments environments) throws Exception {
    Transfer tree =
        new Transfer(
            environments,
            folder,
            "id INTEGER PRIMARY KEY, parent INTEGER REFERENCES t (id), kind VARCHAR(9) DEFAULT 'leaf'");
    assertThat(tree.load("id,parent\n1,\n2,1\n", "")).containsExactly("1|NULL|leaf", "2|1|leaf");
    Jdbc.execute(tree.connection, "UPDATE t SET parent = NULL");
    assertThat(tree.refusal("23503", "id,parent\n1,\n2,3\n3,1\n", ""))
        .startsWith("line 3, where parent is '3'");
  }

  @OnPostgres
  void rulesAndIdentitiesHoldAsForAnInsert(Environments environments) throws Exception {
    Transfer table =
        new Transfer(environments, folder, "id INTEGER GENERATED ALWAYS AS IDENTITY, n INTEGER");
    assertThat(table.refusal("428C9", "id,n\n1,1\n2,2\n", "")).isNotBlank();
    Jdbc.execute(
        table.connection, "CREATE RULE small AS ON INSERT TO t WHERE new.n > 5 DO INSTEAD NOTHING");
    assertThat(table.load("n\n1\n9\n2\n", "")).containsExactly("1|1", "2|2");
  }

  @OnBothEngines
  void aCancelledLoadLeavesTheSessionUsable(Environments environments) throws Exception {
    Files.writeString(folder.resolve("many.csv"), "n\n" + "1\n".repeat(150_000));
    try (SessionRuntime session = new SessionRuntime(SessionOptions.DEFAULTS)) {
      session.connect(environments.locator(), null, new Properties(), false);
      session.execute(request("CREATE TABLE t (n INTEGER)"));
      List<LoadProgress> heard = new ArrayList<>();
      Request load =
          request("LOAD FROM 'many.csv' TO t")
              .inDirectory(folder)
              .withProgress(
                  progress -> {
                    heard.add(progress);
                    session.cancel();
                  });
      assertFails("57014", () -> session.execute(load));
      assertThat(heard)
          .singleElement()
          .satisfies(
              progress ->
                  assertThat(progress.bytesRead())
                      .isBetween(2 * progress.rowsStored(), progress.fileBytes()));
      assertThat(session.execute(request("DELETE FROM t")).count()).isZero();
    }
  }

  @OnPostgres
  void aServerThatGoesAwayInMidLoadIsALostConnection(Environments environments) throws Exception {
    Transfer table =
        new Transfer(
            environments,
            folder,
            "n INTEGER CHECK (CASE WHEN n = 2 THEN pg_terminate_backend(pg_backend_pid()) ELSE TRUE END)");
    assertFails("08006", () -> table.load("n\n1\n2\n" + "3\n".repeat(50_000), ""));
  }

  @OnBothEngines
  void aCounterNumbersRowsInTheOrderOfTheFile(Environments environments) throws Exception {
    Transfer table =
        new Transfer(environments, folder, "id BIGINT PRIMARY KEY, name VARCHAR(9) UNIQUE");
    Jdbc.execute(table.connection, "CREATE COUNTER ids FOR t (id) ASSIGN ON INSERT");
    assertThat(table.refusal("23505", "name\na\nb\na\n", "")).startsWith("line 4");
    assertThat(table.load("name\nc\na\nb\n", "")).containsExactly("1|c", "2|a", "3|b");
  }

  private static Request request(String sql) throws SQLException {
    return Request.of(Parser.statement(sql), Arguments.NONE, warning -> {});
  }
}
