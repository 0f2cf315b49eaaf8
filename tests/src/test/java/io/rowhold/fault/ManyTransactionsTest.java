package io.rowhold.fault;

import static io.rowhold.testing.CommandRun.rowhold;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManyTransactionsTest {
  private static final int TRANSACTIONS = 1000;
  private static final String TABLE = "CREATE TABLE entry (id INTEGER NOT NULL PRIMARY KEY)";

  @TempDir Path scratch;

  @Test
  void aThousandCommitAndACrashAmongThemUndoesTheOpenOnes() throws Exception {
    Path folder = scratch.resolve("books");
    Path crashed = scratch.resolve("crashed");
    rowhold("env", "create", folder).succeeded();
    List<Connection> writers = new ArrayList<>();
    try (Connection reader = Ledger.connect(folder)) {
      execute(reader, TABLE);
      fill(writers, "jdbc:rowhold:" + folder);
      writers.get(0).commit();
      Ledger.copy(folder, crashed);
      for (Connection writer : writers) {
        writer.commit();
      }
      assertThat(rows(reader, "SELECT COUNT(*) FROM entry")).containsExactly("1000");
    } finally {
      for (Connection writer : writers) {
        writer.close();
      }
    }

    assertThat(underALowLimit(crashed).lines())
        .satisfiesExactly(
            open -> assertThat(open).contains("08001", "-Dh2.maxOpenTransactions=16383"),
            begin -> assertThat(begin).contains("54000", "-Dh2.maxOpenTransactions"),
            committed -> assertThat(committed).isEqualTo("all stored"));
    try (Connection reader = Ledger.connect(crashed)) {
      execute(reader, "INSERT INTO entry VALUES (999)");
      assertThat(rows(reader, "SELECT id FROM entry ORDER BY id")).containsExactly("0", "999");
    }
  }

  /** Runs where H2 allows few transactions, as it does if the program has used it before. */
  public static void main(String[] arguments) throws SQLException {
    try {
      Ledger.connect(Path.of(arguments[0])).close();
    } catch (SQLException e) {
      System.out.println(e.getSQLState() + " " + e.getMessage());
    }
    String url = "jdbc:rowhold:mem:books";
    Connection reader = DriverManager.getConnection(url);
    execute(reader, TABLE);
    List<Connection> writers = new ArrayList<>();
    try {
      fill(writers, url);
    } catch (SQLException e) {
      System.out.println(e.getSQLState() + " " + e.getMessage());
    }
    int stored = writers.size() - 1;
    for (Connection writer : writers.subList(0, stored)) {
      writer.commit();
    }
    if (rows(reader, "SELECT id FROM entry").size() == stored) {
      System.out.println("all stored");
    }
  }

  private static void fill(List<Connection> writers, String url) throws SQLException {
    for (int id = 0; id < TRANSACTIONS; id++) {
      Connection writer = DriverManager.getConnection(url);
      writers.add(writer);
      writer.setAutoCommit(false);
      execute(writer, "INSERT INTO entry VALUES (" + id + ")");
    }
  }

  private static String underALowLimit(Path folder) throws IOException, InterruptedException {
    Process process =
        Jvm.running(ManyTransactionsTest.class, List.of(folder), "-Dh2.maxOpenTransactions=20")
            .redirectErrorStream(true)
            .start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.waitFor();
    return said;
  }
}
