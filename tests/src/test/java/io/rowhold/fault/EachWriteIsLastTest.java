package io.rowhold.fault;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.Row;
import io.rowhold.Session;
import io.rowhold.internal.engine.EngineConnection;
import io.rowhold.internal.runtime.environment.Environment;
import io.rowhold.testing.Length;
import io.rowhold.testing.Trial;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.stream.IntStream;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The embedded engine stops at each write to its file: halfway through it, just after it, and with
 * some of the writes since the last sync lost, as when the power fails.
 */
@Trial
class EachWriteIsLastTest {
  private static final long SEED = Long.getLong("rowhold.seed", 9);
  private static final int ROUNDS = Length.of(1, 12);
  private static final int TRANSACTIONS = Length.of(6, 25);

  /** A short run looks at one in so many of the files that a crash could leave. */
  private static final int SAMPLING = Length.of(10, 1);

  private static final int ARCHIVE_ROWS = 30;
  private static final int BLOCK_BYTES = 4096;

  /** H2 copies a table to alter it, and builds or empties indexes one by one. */
  private static final List<String> DEFINITIONS =
      List.of(
          "ALTER TABLE archive ADD spare INTEGER",
          "CREATE INDEX by_edition ON archive (edition)",
          "CREATE TABLE duplicate AS (SELECT * FROM archive) WITH DATA",
          "ALTER TABLE archive DROP spare",
          "DROP INDEX by_edition",
          "DROP TABLE duplicate");

  private final Random random = new Random(SEED);
  private int token;
  private int audits;

  @TempDir Path scratch;

  @Test
  void whatIsLeftHoldsEachAcknowledgedCommitAndNoHalfOfAnything() throws Exception {
    System.out.println("Seed " + SEED);
    Path folder = scratch.resolve("books");
    Books.create(Books.newEnvironment(folder), ARCHIVE_ROWS);
    Receipts receipts = new Receipts();
    for (int round = 0; round < ROUNDS; round++) {
      byte[] before = Files.readAllBytes(folder.resolve("database.mv.db"));
      List<WriteLog.Step> steps = record(folder.toString());
      assertThat(chunksIn(steps))
          .as("recovery needs each chunk in one place")
          .isNotEmpty()
          .doesNotHaveDuplicates();
      playBack(folder, before, steps, receipts);
    }
    System.out.println(audits + " crashes: " + receipts);
    assertThat(audits).isPositive();
  }

  /** From the opening of the database to its close. */
  private List<WriteLog.Step> record(String locator) throws Exception {
    try (WriteLog log = new WriteLog()) {
      try (Clerk clerk = new Clerk(locator, random.nextLong());
          Session definer = Session.open()) {
        definer.connect(locator);
        saveOften(locator);
        log.note(clerk.commit(++token, Work.REWRITE));
        for (int i = 0; i < Math.max(TRANSACTIONS, DEFINITIONS.size()); i++) {
          log.note(clerk.transact(++token));
          if (i < DEFINITIONS.size()) {
            definer.execute(DEFINITIONS.get(i));
            definer.commit();
          }
        }
      }
      return log.steps();
    }
  }

  /** H2 then saves in the middle of small statements, as it otherwise does in large ones. */
  private static void saveOften(String locator) throws SQLException, ReflectiveOperationException {
    Environment environment = Environment.find(locator);
    try (EngineConnection connection =
        environment.engine().connect(environment.address(), new Properties())) {
      SessionLocal h2 =
          (SessionLocal) ((JdbcConnection) connection.driverConnection()).getSession();
      Field threshold = MVStore.class.getDeclaredField("autoCommitMemory");
      threshold.setAccessible(true);
      threshold.setInt(h2.getDatabase().getStore().getMvStore(), 200_000);
    }
  }

  private void playBack(Path folder, byte[] before, List<WriteLog.Step> steps, Receipts receipts)
      throws Exception {
    byte[] written = before;
    byte[] synced = before;
    List<WriteLog.Step> unsynced = new ArrayList<>();
    for (WriteLog.Step step : steps) {
      if (step instanceof WriteLog.Told told) {
        told.report().addTo(receipts);
      } else if (step instanceof WriteLog.Sync) {
        synced = written;
        unsynced.clear();
      } else {
        if (step instanceof WriteLog.Write write) {
          int part = BLOCK_BYTES * random.nextInt(write.bytes().length / BLOCK_BYTES);
          audit(folder, after(written, write.part(0, part)), receipts);
        }
        written = after(written, step);
        audit(folder, written, receipts);
        unsynced.addAll(step instanceof WriteLog.Write write ? blocksOf(write) : List.of(step));
        audit(folder, afterSome(synced, unsynced), receipts);
      }
    }
  }

  private static List<String> chunksIn(List<WriteLog.Step> steps) {
    return steps.stream()
        .filter(WriteLog.Write.class::isInstance)
        .map(
            step -> new String(((WriteLog.Write) step).bytes(), 0, 20, StandardCharsets.ISO_8859_1))
        .filter(start -> start.startsWith("chunk:"))
        .map(start -> start.substring(0, start.indexOf(',')))
        .toList();
  }

  private static List<WriteLog.Write> blocksOf(WriteLog.Write write) {
    return IntStream.range(0, write.bytes().length / BLOCK_BYTES)
        .mapToObj(block -> write.part(block * BLOCK_BYTES, (block + 1) * BLOCK_BYTES))
        .toList();
  }

  private byte[] afterSome(byte[] file, List<WriteLog.Step> steps) {
    byte[] changed = file.clone();
    for (WriteLog.Step step : steps) {
      changed = random.nextInt(4) > 0 ? apply(changed, step) : changed;
    }
    return changed;
  }

  private static byte[] after(byte[] file, WriteLog.Step step) {
    return apply(file.clone(), step);
  }

  /** Changes the file in place, unless its length changes. */
  private static byte[] apply(byte[] file, WriteLog.Step step) {
    if (step instanceof WriteLog.Write write) {
      int start = (int) write.position();
      int end = start + write.bytes().length;
      byte[] changed = end > file.length ? Arrays.copyOf(file, end) : file;
      System.arraycopy(write.bytes(), 0, changed, start, write.bytes().length);
      return changed;
    }
    return Arrays.copyOf(file, (int) ((WriteLog.Truncate) step).size());
  }

  private void audit(Path folder, byte[] file, Receipts receipts) throws IOException, SQLException {
    if (random.nextInt(SAMPLING) > 0) {
      return;
    }
    audits++;
    Path copy = Files.createDirectories(scratch.resolve("copy"));
    Files.copy(
        folder.resolve("environment.properties"),
        copy.resolve("environment.properties"),
        StandardCopyOption.REPLACE_EXISTING);
    Files.write(copy.resolve("database.mv.db"), file);
    try (Session session = Session.open()) {
      session.connect(copy.toString());
      Audit.check(copy.toString(), receipts);
      List<Row> tables =
          session.query(
              "SELECT table_name FROM information_schema.tables WHERE table_name LIKE 'archive%' OR table_name = 'duplicate'");
      for (Row table : tables) {
        String name = table.getString("table_name");
        assertThat(name).isIn("archive", "duplicate");
        assertThat(session.query("SELECT id FROM " + name + " WHERE edition >= 0"))
            .as(name)
            .hasSize(ARCHIVE_ROWS);
      }
    }
  }
}
