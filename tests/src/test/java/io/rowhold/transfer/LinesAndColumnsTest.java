package io.rowhold.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Footers, and the options that leave out lines and columns. */
class LinesAndColumnsTest {
  private static final String PRICES = "name VARCHAR(30), price DECIMAL(8,2)";
  private static final String CLEAN = "name,price\nbolt,1234.50\nnut,-123.45\n";
  private static final List<String> ROWS = List.of("bolt|1234.50", "nut|-123.45");

  @TempDir Path folder;

  @OnBothEngines
  void aFooterIsNamedWithTheOptionThatSkipsIt(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, PRICES);
    for (List<String> each :
        List.of(
            List.of("\nTotal,1111.05\n", "Total", "SKIP LAST 1 LINE"),
            List.of(",\n2 rows exported,\n", "2 rows exported", "SKIP LAST 1 LINE"),
            List.of("2 rows exported,\n\n\n", "2 rows exported", "SKIP LAST 1 LINE"),
            List.of("Summe,1111.05", "Summe", "SKIP LAST 1 LINE"),
            List.of("\n,1111.05\n", "1111.05", "SKIP LAST 1 LINE"),
            List.of(",1111.05\n", "1111.05", "SKIP LAST 1 LINE"),
            List.of("\nErrors excepted,\n", "Errors excepted", "SKIP LAST 1 LINE"),
            List.of("Page 1 of 1\n", "Page 1 of 1", "SKIP LAST 1 LINE"),
            List.of("Total,1111.05\n\nPrinted by the bank\n,\n", "Total", "SKIP LAST 3 LINES"))) {
      String content = CLEAN + each.get(0);
      assertThat(table.refusal("22T03", content, ""))
          .contains("'" + each.get(1) + "'", each.get(2));
      assertThat(table.load(content, each.get(2))).as(content).isEqualTo(ROWS);
    }
    assertThat(table.refusal("22018", CLEAN + "Checked,by hand\n", ""))
        .contains("'Checked'", "SKIP LAST 1 LINE");
    String allQuoted = "\"name\",\"price\"\n\"bolt\",\"5\"\n\"Total\",\"5\"\n";
    assertThat(table.refusal("22T03", allQuoted, "")).contains("'Total'", "NO FOOTER");
    assertThat(table.load(allQuoted, "NO FOOTER"))
        .containsExactlyInAnyOrder("Total|5.00", "bolt|5.00");
  }

  @OnBothEngines
  void rowsThatOnlyResembleAFooterAreData(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, PRICES);
    assertThat(table.load(CLEAN + "Total Energies,80.00\n", "")).hasSize(3);
    assertThat(table.load(CLEAN + "washer,1111.05\n", "")).hasSize(3);
    assertThat(table.load("name,price\n,1\nb,2\n,3\n", "")).hasSize(3);
    assertThat(table.load("name,price\n\na,1\n\nb,2\n\nc,3\n\nd e,\n", "")).hasSize(4);
    assertThat(table.refusal("22T03", CLEAN + "pin\nwasher,1\n", ""))
        .contains("'pin'", "1 of 2 fields", "REJECTS")
        .doesNotContain("SKIP LAST");
  }

  @OnBothEngines
  void aFooterThatTheTableRefusesIsNamedToo(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, PRICES + " NOT NULL");
    assertThat(table.refusal("22T03", CLEAN + "\n2 rows exported,\n", ""))
        .contains("'2 rows exported'", "SKIP LAST 1 LINE");
  }

  @OnBothEngines
  void linesAtEitherEndNeedNotBeCsv(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, PRICES);
    for (String end : List.of("\n", "\r\n", "\r")) {
      String content =
          ("\"Account 7\nopening,5.00\n\n" + CLEAN + "\n\"End\" of \"list\n\n").replace("\n", end);
      assertThat(table.load(content, "SKIP FIRST 2 LINES SKIP LAST 2 LINES")).isEqualTo(ROWS);
      assertThat(table.load(content, "SKIP FIRST 4, SKIP LAST 1, NO HEADER")).isEqualTo(ROWS);
    }
    assertThat(table.refusal("22T03", "opening,5.00\n" + CLEAN, "")).contains("SKIP FIRST 1 LINE");
    assertThat(table.refusal("22018", "title\n" + CLEAN + "pin,x\n", "SKIP FIRST 1"))
        .startsWith("line 5");
    assertThat(table.load(CLEAN, "NO HEADER SKIP FIRST 2 SKIP LAST 999999999")).isEmpty();
    assertThat(table.load(CLEAN + "\u001A", "")).isEqualTo(ROWS);
    String filler = "-".repeat(70_000) + "\r\n";
    assertThat(
            table.load(
                filler + CLEAN + "\r\n".repeat(70_000) + filler + filler,
                "SKIP FIRST 1 SKIP LAST 2"))
        .isEqualTo(ROWS);
  }

  @OnBothEngines
  void columnsAreMappedAndSkipped(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, PRICES);
    String content =
        "Konto;4711\n\nText;Name;Betrag (€);Saldo;\nbolt;A;1.234,50;9;\nnut;B;-123,45;8;\n";
    String mapping = "COLUMNS ('Text' TO name, 'betrag (€)' TO price) ";
    assertThat(table.refusal("22T03", content, ""))
        .contains("COLUMNS ('Text' TO", "SKIP COLUMNS ('Text')");
    assertThat(table.load(content, mapping + "SKIP OTHER COLUMNS")).isEqualTo(ROWS);
    assertThat(table.load(content, mapping + "SKIP COLUMNS ('Name', 'Saldo')")).isEqualTo(ROWS);
    assertThat(table.load(content, "COLUMNS (name, SKIP, price, SKIP)")).isEqualTo(ROWS);
    assertThat(table.load(content, "SKIP FIRST 3 NO HEADER COLUMNS (name, SKIP, price, SKIP)"))
        .isEqualTo(ROWS);

    assertThat(table.refusal("22T03", content, "SKIP FIRST 3 COLUMNS (name, SKIP, price, SKIP)"))
        .contains("Add NO HEADER");
    assertThat(table.refusal("22T03", content, mapping + "SKIP COLUMNS ('Saldo')"))
        .contains("twice");
    assertThat(table.refusal("22T03", content, "COLUMNS ('Betrog' TO price) SKIP OTHER COLUMNS"))
        .contains("no header 'Betrog'");
    assertThat(table.refusal("42703", content, "COLUMNS ('Text' TO nome)")).contains("nome");
    assertThat(table.refusal("22018", content, "COLUMNS (name, name)")).contains("twice");
    assertThat(table.refusal("22018", content, "NO HEADER SKIP OTHER COLUMNS"))
        .contains("by position");
    assertThat(table.refusal("22T03", CLEAN, "SKIP COLUMNS ('name', 'price')"))
        .contains("Every field");
  }
}
