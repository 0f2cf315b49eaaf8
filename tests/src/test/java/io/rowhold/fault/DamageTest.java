package io.rowhold.fault;

import static io.rowhold.testing.CommandRun.rowhold;
import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The embedded engine reads no damage as data. */
class DamageTest {
  private static final int BLOCK_BYTES = 4096;
  private static final String PAYMENT = "PAY 70 TO ALICE";

  @TempDir static Path originals;
  private static List<String> committed;

  @TempDir Path scratch;
  private Path folder;
  private Path file;

  @BeforeAll
  static void createLedger() throws Exception {
    committed = Ledger.create(originals.resolve("closed"), originals.resolve("crashed"));
  }

  @BeforeEach
  void copyLedger() throws IOException {
    folder = scratch.resolve("ledger");
    file = folder.resolve(Ledger.DATA_FILE);
    Ledger.copy(originals.resolve("closed"), folder);
  }

  @Test
  void verifyPassesASoundStoreAndLeavesAClosedOneAsItIs() throws Exception {
    assertThat(rowhold("env", "verify", folder).succeeded()).contains("is whole");
    assertThat(file).hasSameBinaryContentAs(originals.resolve("closed").resolve(Ledger.DATA_FILE));

    Ledger.copy(originals.resolve("crashed"), folder);
    rowhold("env", "verify", folder).succeeded();
    try (Connection ledger = Ledger.connect(folder)) {
      assertThat(Ledger.read(ledger)).isEqualTo(committed);
      assertThat(rowhold("env", "verify", folder).failed()).contains("in use");
    }
    assertThat(rowhold("env", "verify", "mem:ledger").failed()).contains("in a folder");
  }

  @Test
  void aFlippedBitPassesNeitherAQueryNorVerifyNorABackup() throws IOException {
    flipEach(PAYMENT);

    assertThatThrownBy(() -> Ledger.read(folder)).hasMessageContainingAll("damaged", "backup");
    assertThat(rowhold("env", "verify", folder).failed()).contains("damaged", "checksum");
    assertThat(rowhold("env", "backup", folder, scratch.resolve("a.zip")).failed())
        .contains("damaged");
    assertThat(scratch.toFile().list()).containsExactly("ledger");
  }

  @Test
  void aSoundArchiveOfADamagedStoreIsNotRestored() throws IOException {
    flipEach(PAYMENT);
    Path backup = scratch.resolve("a.zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(backup))) {
      for (String name : Ledger.FILES) {
        out.putNextEntry(new ZipEntry(name));
        Files.copy(folder.resolve(name), out);
      }
    }

    assertThat(rowhold("env", "restore", backup, scratch.resolve("copy")).failed())
        .contains("a.zip is damaged")
        .doesNotContain("partial");
    assertThat(scratch.toFile().list()).containsExactlyInAnyOrder("ledger", "a.zip");
  }

  @Test
  void damageToWhatWasSoundAtItsLastReadShutsTheStoreDown() throws Exception {
    try (Connection reader = Ledger.connect(folder);
        Connection writer = Ledger.connect(folder)) {
      assertThat(Ledger.read(reader)).isEqualTo(committed);
      writer.setAutoCommit(false);
      execute(writer, "DELETE FROM letter WHERE id = 1");
      flipEach(PAYMENT);
      emptyCache(reader);

      assertThat(assertFails("08006", () -> Ledger.read(reader)).getMessage())
          .contains("damaged", "rowhold env verify");
      assertThatThrownBy(writer::commit).hasMessageContaining("damaged");
    }
    flipEach(PAYMENT.replace('P', 'X'));
    assertThat(Ledger.read(folder)).isEqualTo(committed);
  }

  @Test
  void noCommitIsAcknowledgedInAFileThatWasCutWhileOpen() throws Exception {
    try (Connection ledger = Ledger.connect(folder)) {
      Ledger.read(ledger);
      try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "rw")) {
        bytes.setLength(bytes.length() - BLOCK_BYTES);
      }
      assertThatThrownBy(() -> execute(ledger, "INSERT INTO letter VALUES (99, NULL)"))
          .hasMessageContainingAll("damaged", "cut short");
    }
  }

  @Test
  void aCrashedFileThatHasLostItsEndNeverOpensWithoutACommit() throws Exception {
    byte[] whole = Files.readAllBytes(originals.resolve("crashed").resolve(Ledger.DATA_FILE));
    int refusals = 0;
    for (int lost = 1; lost < whole.length; lost = lost * 3 / 2 + BLOCK_BYTES) {
      Files.write(file, Arrays.copyOf(whole, whole.length - lost));
      try {
        assertThat(Ledger.read(folder)).as("%d bytes lost", lost).isEqualTo(committed);
      } catch (SQLException e) {
        assertThat(e.getMessage()).contains("damaged", "cut short");
        assertFails("08001", () -> Ledger.read(folder));
        refusals++;
      }
    }
    assertThat(refusals).isPositive();
  }

  @Test
  void aChangedLastCommitIsNotTakenForATornWrite() throws Exception {
    Path crashed = scratch.resolve("crashed");
    try (Connection ledger = Ledger.connect(folder)) {
      execute(ledger, "INSERT INTO letter VALUES (99, 'PAY THE LAST')");
      Ledger.copy(folder, crashed);
    }
    Ledger.copy(crashed, folder);
    flipEach("PAY THE LAST");
    byte[] damaged = Files.readAllBytes(file);

    assertThat(assertFails("08001", () -> Ledger.connect(folder)).getMessage())
        .contains("damaged", "last commit");
    assertThat(file).hasBinaryContent(damaged);
  }

  @Test
  void theFirstReleasesFilesAreCheckedToo() throws IOException {
    Ledger.copy(Path.of("src/test/resources/format-1/embedded"), folder);
    rowhold("env", "verify", folder).succeeded();
    flipEach("INV-2031-0002");
    assertThat(rowhold("env", "verify", folder).failed()).contains("damaged");
  }

  /** Changes the text's first letter, wherever the file has it. A P and an X change places. */
  private void flipEach(String text) throws IOException {
    String bytes = Files.readString(file, ISO_8859_1);
    assertThat(bytes.indexOf(text)).isPositive();
    for (int at = bytes.indexOf(text); at >= 0; at = bytes.indexOf(text, at + 1)) {
      Ledger.flip(file, at, 'P' ^ 'X');
    }
  }

  private static void emptyCache(Connection connection) throws SQLException {
    SessionLocal h2 = (SessionLocal) connection.unwrap(JdbcConnection.class).getSession();
    h2.getDatabase().getStore().getMvStore().setCacheSize(16 * 1024);
  }
}
