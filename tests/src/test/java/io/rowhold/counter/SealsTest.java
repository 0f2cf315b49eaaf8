package io.rowhold.counter;

import static io.rowhold.testing.CommandRun.rowhold;
import static io.rowhold.testing.Jdbc.execute;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.CommandRun;
import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** An auditor who has only the manual and the rows arrives at the head that Rowhold prints. */
class SealsTest {
  private static final String TABLE =
      """
      CREATE TABLE invoice (id INTEGER NOT NULL PRIMARY KEY, code VARCHAR(9), total DECIMAL(9,2), who VARCHAR(20), mark CHAR(4), issued DATE,
        made TIMESTAMP(6), sent TIMESTAMP(6) WITH TIME ZONE, opens TIME(3), paid BOOLEAN, weight DOUBLE PRECISION, scan VARBINARY(4), tag UUID, pieces BIGINT)""";
  private static final String COUNTER =
      "CREATE COUNTER n FOR invoice (code) FORMAT 'R{N}' ASSIGN ON %s SEALED (total, who, mark, issued, made, sent, opens, paid, weight, scan, tag, pieces)";
  private static final String FULL_ROW =
      """
      INSERT INTO invoice VALUES (%s, %s, 100.50, 'Åsa 𝄞 ', 'ab', DATE '2031-02-03', TIMESTAMP '2031-02-03 04:05:00', TIMESTAMP '2031-02-03 01:00:00.25+02:00',
        TIME '08:30:00', TRUE, 1.5, X'00ff', CAST('0F8FAD5B-D9CB-469F-A165-70867728950E' AS UUID), -70)""";

  /** The texts that the manual gives for those values. */
  private static final List<String> TEXTS =
      List.of(
          "100.5",
          "Åsa 𝄞 ",
          "ab",
          "2031-02-03",
          "2031-02-03T04:05:00",
          "2031-02-02T23:00:00.25Z",
          "08:30:00",
          "true",
          "3ff8000000000000",
          "00ff",
          "0f8fad5b-d9cb-469f-a165-70867728950e",
          "-70");

  @OnBothEngines
  void theHeadFollowsFromTheDocumentedBytes(Environments environments) throws Exception {
    for (String moment : List.of("INSERT", "COMMIT")) {
      String locator = environments.locator();
      Connection connection = environments.connect(locator);
      execute(
          connection,
          TABLE,
          FULL_ROW.formatted(1, "'R1'"),
          COUNTER.formatted(moment),
          FULL_ROW.formatted(2, "NULL"),
          "INSERT INTO invoice (id, total, who) VALUES (3, 0, '')");

      List<String> sparse = new ArrayList<>(Collections.nCopies(TEXTS.size(), null));
      sparse.set(0, "0");
      sparse.set(1, "");
      byte[] head = link(link(link(new byte[32], "R1", TEXTS), "R2", TEXTS), "R3", sparse);

      assertThat(rowhold("audit", locator, "--report", "--format", "csv").succeeded().lines())
          .containsExactly(
              "counter,scope,period,first,last,count,voids,head",
              "n,,,1,3,3,0," + HexFormat.of().formatHex(head));
    }
  }

  @OnBothEngines
  void theCommandIsSilentUntilThereIsAProblem(Environments environments) throws SQLException {
    String locator = environments.locator();
    Connection connection = environments.connect(locator);
    assertThat(rowhold("audit", locator).succeeded()).isEmpty();
    execute(
        connection,
        TABLE,
        COUNTER.formatted("INSERT"),
        FULL_ROW.formatted(1, "NULL"),
        "INSERT INTO invoice (id) VALUES (2)");
    assertThat(rowhold("audit", locator).succeeded()).isEmpty();

    // DDL rewrites the rows with no trigger.
    execute(connection, "ALTER TABLE invoice ALTER COLUMN total SET DATA TYPE DECIMAL(12,4)");
    assertThat(rowhold("audit", locator).succeeded()).isEmpty();
    execute(connection, "ALTER TABLE invoice ALTER COLUMN total SET DATA TYPE DECIMAL(12,0)");

    CommandRun run = rowhold("audit", locator, "--format", "csv");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out().lines())
        .containsExactly("counter,problem,scope,period,first,last", "n,altered,,,1,1");
    CommandRun reported = rowhold("audit", locator, "--report");
    assertThat(reported.failed()).contains("altered");
    assertThat(reported.out()).contains("head").doesNotContain("altered");
  }

  private static byte[] link(byte[] before, String number, List<String> texts) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.write(before);
    for (String text : Stream.concat(Stream.of(number), texts.stream()).toList()) {
      byte[] encoded = text == null ? new byte[0] : text.getBytes(StandardCharsets.UTF_8);
      out.writeInt(text == null ? -1 : encoded.length);
      out.write(encoded);
    }
    return MessageDigest.getInstance("SHA-256").digest(bytes.toByteArray());
  }
}
