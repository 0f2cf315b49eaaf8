package io.rowhold.fault;

import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A small embedded environment to damage, with saves of many sizes and ages. */
final class Ledger {
  static final String DATA_FILE = "database.mv.db";
  static final List<String> FILES = List.of("environment.properties", DATA_FILE);

  private Ledger() {}

  /**
   * Leaves a closed folder, and a copy as a crash after the last commit would. Gives their data.
   */
  static List<String> create(Path closed, Path crashed) throws SQLException, IOException {
    try (Connection ledger =
        DriverManager.getConnection("jdbc:rowhold:" + closed + "?create=true")) {
      execute(
          ledger,
          "CREATE TABLE payment (id INTEGER NOT NULL PRIMARY KEY, amount DECIMAL(9, 2), wording VARCHAR(400))",
          "CREATE INDEX by_amount ON payment (amount)",
          "CREATE TABLE letter (id INTEGER NOT NULL PRIMARY KEY, body CLOB)",
          "CREATE COUNTER payments FOR payment (id)");
      for (int round = 1; round <= 12; round++) {
        ledger.setAutoCommit(false);
        for (int row = 0; row < 8 * round; row++) {
          execute(
              ledger,
              "INSERT INTO payment VALUES (NEXT VALUE FOR payments, %d.%d, REPEAT('PAY %<d TO ALICE ', 12))"
                  .formatted(round, row));
        }
        ledger.setAutoCommit(true);
        execute(
            ledger,
            "INSERT INTO letter VALUES (%d, REPEAT('Letter %<d. ', 900))".formatted(round),
            "UPDATE payment SET amount = amount + 1 WHERE id = " + 3 * round);
      }
      copy(closed, crashed);
      return read(ledger);
    }
  }

  static Connection connect(Path folder) throws SQLException {
    return DriverManager.getConnection("jdbc:rowhold:" + folder);
  }

  static List<String> read(Path folder) throws SQLException {
    try (Connection ledger = connect(folder)) {
      return read(ledger);
    }
  }

  static List<String> read(Connection ledger) throws SQLException {
    List<String> data = new ArrayList<>(rows(ledger, "SELECT * FROM payment ORDER BY id"));
    data.addAll(rows(ledger, "SELECT amount, id FROM payment WHERE amount > 0 ORDER BY 1, 2"));
    data.addAll(rows(ledger, "SELECT * FROM letter ORDER BY id"));
    data.addAll(rows(ledger, "SHOW SERIES"));
    return data;
  }

  static void copy(Path folder, Path target) throws IOException {
    Files.createDirectories(target);
    for (String file : FILES) {
      Files.copy(folder.resolve(file), target.resolve(file), StandardCopyOption.REPLACE_EXISTING);
    }
  }

  static void flip(Path file, long position, int bits) throws IOException {
    try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "rw")) {
      bytes.seek(position);
      int old = bytes.read();
      bytes.seek(position);
      bytes.write(old ^ bits);
    }
  }
}
