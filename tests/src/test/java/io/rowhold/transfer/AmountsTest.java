package io.rowhold.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnBothEngines;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Numbers and times as banks and spreadsheets of several countries write them. */
class AmountsTest {
  private static final String PRICES = "name VARCHAR(20), price DECIMAL(12,2)";

  @TempDir Path folder;

  @OnBothEngines
  void signsAndCurrenciesAreRead(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, PRICES);
    for (String content :
        List.of(
            "name,price\nbolt,\"$1,234.50\"\nnut,-$123.45\n",
            "name;price\nbolt;1.234,50 €\nnut;-123,45 €\n",
            "name,price\nbolt,1234.50\nnut,(123.45)\n",
            "name,price\nbolt,1234.50\nnut,123.45-\n")) {
      assertThat(table.load(content, ""))
          .as(content)
          .containsExactly("bolt|1234.50", "nut|-123.45");
    }
    List<String> negatives =
        List.of(
            "$-1,234.50",
            "($1,234.50)",
            " $ (1,234.50)",
            "(1.234,50) €",
            "1.234,50- EUR",
            "€ 1.234,50-",
            "−1\u202F234,50\u00A0€",
            "CHF -1'234.50",
            "Fr. 1’234.50-",
            "-R$ 1.234,50",
            "-1 234,50 zł",
            "kr. -1.234,50",
            "- £1,234.5",
            "\u200E-1,234.50 ₪",
            "-Rs.1,234.50",
            "▲1,234.50円",
            "0001234.50-",
            "－￥１，２３４．５０",
            "'-1234.5",
            "-US$1,234.50",
            "–1234,5");
    for (String amount : negatives) {
      assertThat(price(table, amount, "")).as(amount).isEqualTo("-1234.50");
    }
    assertThat(price(table, "₹12,34,567.00", "")).isEqualTo("1234567.00");
    assertThat(price(table, "Rs.500", "")).isEqualTo("500.00");
    assertThat(price(table, "$.50", "")).isEqualTo("0.50");
    assertThat(price(table, "45-", "")).isEqualTo("-45.00");
    assertThat(price(table, "45+", "")).isEqualTo("45.00");
    assertThat(price(table, "Fr. 45.–", "")).isEqualTo("45.00");
    assertThat(price(table, " $ -   ", "")).isEqualTo("0.00");
    assertThat(price(table, "(0.00)", "")).isEqualTo("0.00");
  }

  @OnBothEngines
  void whatWouldScaleANumberOrGarbleItsSignIsRefused(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, PRICES);
    for (String amount :
        List.of(
            "5k", "$5M", "5 Mio €", "5 TEUR", "5 k€", "M$5", "50¢", "(-5)", "-5-", "(5", "5)",
            ")5(", "$5€", "5-6", "1,23,4", "1.2.3", "12 34", "USD.50", "-", "$", "5 (6)", "$5%")) {
      assertThat(refusal(table, amount, "")).as(amount).contains("'" + amount + "' is not a valid");
    }
  }

  @OnBothEngines
  void twoReadingsAreSettledByTheOptionThatTheErrorNames(Environments environments)
      throws Exception {
    Transfer table = new Transfer(environments, folder, PRICES);
    for (List<String> each :
        List.of(
            List.of("$1,234", "DECIMAL '.'", "1234.00"),
            List.of("1.234 €", "DECIMAL ','", "1234.00"),
            List.of("45.00 DR", "NEGATIVE 'DR'", "-45.00"),
            List.of("45.00CR", "NEGATIVE 'DR'", "45.00"),
            List.of("45,00 H", "NEGATIVE 'CR'", "-45.00"),
            List.of("45,-", "NEGATIVE '-1'", "45.00"),
            List.of("45,-", "NEGATIVE '1-'", "-45.00"),
            List.of("19 %", "PERCENT AS FRACTION", "0.19"),
            List.of("7,5%", "PERCENT AS WRITTEN", "7.50"),
            List.of("n/a", "NULL 'n/a'", "NULL"))) {
      assertThat(refusal(table, each.get(0), "")).contains(each.get(1));
      assertThat(price(table, each.get(0), each.get(1))).as(each.toString()).isEqualTo(each.get(2));
    }
    assertThat(refusal(table, "R 5", "")).contains("CURRENCY");
    assertThat(price(table, "R 5", "CURRENCY 'R'")).isEqualTo("5.00");
    assertThat(refusal(table, "$5", "CURRENCY '€'")).contains("is not in €");
    String mixed = "name,price\na,$5\nb,€6\n";
    assertThat(table.refusal("22018", mixed, "")).startsWith("line 3").contains("CURRENCY ANY");
    assertThat(table.load(mixed, "CURRENCY ANY")).containsExactly("a|5.00", "b|6.00");
  }

  @OnBothEngines
  void bareAmountsAreNotPutOnTheOnlySideThatIsMarked(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, PRICES);
    String card = "name,price\nfuel,12.00\nrefund,5.00 CR\n";
    assertThat(table.refusal("22018", card, "NEGATIVE 'DR'"))
        .contains("line 2", "'12.00'", "NEGATIVE 'CR'");
    assertThat(table.load(card, "NEGATIVE 'CR'")).containsExactly("fuel|12.00", "refund|-5.00");
  }

  @OnBothEngines
  void aPointBeforeThreeDigitsIsNoSureFractionOfAPrice(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, PRICES);
    for (String delimiter : List.of("\t", "|", ";", ",")) {
      String content = "name,price\nbolt,12.500\nnut,750\n".replace(",", delimiter);
      assertThat(table.refusal("22018", content, "")).contains("'12.500'", "DECIMAL ','");
      assertThat(table.refusal("22018", content, "DELIMITER '" + delimiter + "'"))
          .contains("DECIMAL ','");
      assertThat(table.load(content, "DECIMAL ','")).containsExactly("bolt|12500.00", "nut|750.00");
      assertThat(table.load(content, "DECIMAL '.'")).containsExactly("bolt|12.50", "nut|750.00");
    }
    assertThat(table.load("name;price\nbolt;12.500\nnut;0,5\n", ""))
        .containsExactly("bolt|12500.00", "nut|0.50");
  }

  @OnBothEngines
  void wholeNumbersAndWeightsAreNotScaledEither(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, "n INTEGER, weight DECIMAL(9,3)");
    assertThat(table.refusal("22018", "n,weight\n12.000,1\n", "")).contains("DECIMAL ','");
    assertThat(table.refusal("22018", "n,weight\n\"1,200\",1\n", "")).contains("DECIMAL '.'");
    assertThat(table.load("n,weight\n\"1,200\",1.5\n", "")).containsExactly("1200|1.500");
    assertThat(table.load("n\tweight\n1\t12.500\n2\t1.250\n", ""))
        .containsExactly("1|12.500", "2|1.250");
    assertThat(table.refusal("22018", "n\tweight\n1\t12.500\n2\t750\n", ""))
        .contains("DECIMAL ','");
  }

  @OnBothEngines
  void aNumberIsNotSplitAtItsComma(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, PRICES + ", note VARCHAR(9)");
    String header = "name,price,note\n";
    assertThat(table.refusal("22T03", header + "nut,5,\nbolt,1,234.50,\n", ""))
        .startsWith("line 3")
        .contains("'1,234.50'");
    assertThat(table.refusal("22T03", header + "bolt,12,50,\n", "")).contains("'12,50'", "COLUMNS");
    assertThat(table.load(header + "bolt,12,50,\n", "COLUMNS (name, price, note, SKIP)"))
        .containsExactly("bolt|12.00|50");
    assertThat(table.load(header + "bolt,12,50,\nnut,1.5,x,\n", ""))
        .containsExactly("bolt|12.00|50", "nut|1.50|x");
  }

  @OnBothEngines
  void withNoHeaderTheTypesTellTheDelimiter(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, PRICES);
    String content = "bolt;1234,50;\nnut;-123,45;\n";
    assertThat(table.load(content, "NO HEADER")).containsExactly("bolt|1234.50", "nut|-123.45");
    assertThat(table.refusal("22T03", "bolt;1234,50\n", "NO HEADER")).contains("DELIMITER");
    assertThat(table.refusal("22T03", "M8;bolt;1234,50\n", "NO HEADER")).contains("DELIMITER");
    assertThat(table.refusal("22T03", "bolt\t1234,50\n", "NO HEADER DECIMAL ','"))
        .contains("DELIMITER");
    Jdbc.execute(
        table.connection, "DROP TABLE t", "CREATE TABLE t (name VARCHAR(20), price VARCHAR(20))");
    assertThat(table.refusal("22T03", content, "NO HEADER")).contains("DELIMITER");
    assertThat(table.load(content, "NO HEADER DELIMITER ';'"))
        .containsExactly("bolt|1234,50", "nut|-123,45");
  }

  @OnBothEngines
  void offsetsAreReadInEachSpelling(Environments environments) throws Exception {
    Transfer table = new Transfer(environments, folder, "seen TIMESTAMP WITH TIME ZONE");
    String same =
        "SELECT COUNT(*) FROM t WHERE seen = TIMESTAMP WITH TIME ZONE '2031-01-31 09:00:00+00:00'";
    List<String> moments =
        List.of(
            "2031-01-31 10:00:00+01:00",
            "2031-01-31 10:00:00+0100",
            "2031-01-31T03:30:00-0530",
            "2031-01-31 10:00:00.000 +0100",
            "2031-01-31 10:00+01",
            "2031-01-31 09:00:00 UTC",
            "2031-01-31T09:00:00Z",
            "2031-01-31 11:00:00 GMT+2",
            "2031-01-31 9:00:00 +00:00",
            "2031/01/31 1:00 PM +0400",
            "31 Jan 2031 10:00:00 +0100");
    table.load("seen\n" + String.join("\n", moments), "");
    assertThat(Jdbc.rows(table.connection, same)).containsExactly("" + moments.size());
    table.load("seen\n31.01.2031 10:00:00 +0100", "DATE FORMAT 'DD.MM.YYYY'");
    assertThat(Jdbc.rows(table.connection, same)).containsExactly("1");
    for (String bad : List.of("10:00:00+2500", "10:00:00 CST", "10:00:00+01000", "25:00:00+0100")) {
      assertThat(table.refusal("22018", "seen\n2031-01-31 " + bad, "")).contains(bad);
    }
  }

  @OnBothEngines
  void aSpreadsheetsOwnSpellingsAreRead(Environments environments) throws Exception {
    Transfer table =
        new Transfer(environments, folder, "code VARCHAR(9), paid BOOLEAN, due DATE, clock TIME");
    assertThat(
            table.load(
                "code;paid;due;clock\n=\"007\";WAHR;31-Jan-2031;1:30 PM\n008;FAUX;2031/2/1;9:05\n",
                ""))
        .isEqualTo(
            table.load(
                "code,paid,due,clock\n007,true,2031-01-31,13:30:00\n008,false,2031-02-01,09:05:00\n",
                ""))
        .hasSize(2);
  }

  private static String price(Transfer table, String amount, String options) throws Exception {
    return table
        .load("name,price\nx,\"" + amount + "\"\n", options)
        .get(0)
        .substring("x|".length());
  }

  private static String refusal(Transfer table, String amount, String options) throws Exception {
    return table.refusal("22018", "name,price\nx,\"" + amount + "\"\n", options);
  }
}
