package io.rowhold.fault;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.runtime.environment.Backups;
import io.rowhold.internal.runtime.environment.Upkeep;
import io.rowhold.testing.Length;
import io.rowhold.testing.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One byte changes at a time. The data is then whole, or an error says that it is damaged. */
@Trial
class ChangedByteTest {
  private static final long SEED = Long.getLong("rowhold.seed", 9);
  private static final int PLACES = Length.of(20, 1000);

  /** How the file's header, and the first and last line of each save, begin. */
  private static final Pattern FRAME = Pattern.compile("^H:2,|\0H:2,|chunk:");

  private static final int FRAME_BYTES = 128;

  @TempDir static Path scratch;
  private static Path closed;
  private static Path crashed;
  private static List<String> committed;

  private final Random random = new Random(SEED);

  private interface Attempt {
    List<String> damageAndRead(Path folder) throws IOException, SQLException;
  }

  @BeforeAll
  static void createLedger() throws Exception {
    System.out.println("Seed " + SEED);
    closed = scratch.resolve("closed");
    crashed = scratch.resolve("crashed");
    committed = Ledger.create(closed, crashed);
  }

  @Test
  void inAClosedStore() throws IOException {
    tryPlaces("closed", folder -> damageCopyAndRead(closed, folder));
  }

  @Test
  void inACrashedStore() throws IOException {
    tryPlaces("crashed", folder -> damageCopyAndRead(crashed, folder));
  }

  @Test
  void inAnOpenStore() throws IOException {
    tryPlaces(
        "open",
        folder -> {
          Ledger.copy(closed, folder);
          try (Connection ledger = Ledger.connect(folder)) {
            changeByte(folder.resolve(Ledger.DATA_FILE));
            assertThat(Ledger.read(ledger)).isEqualTo(committed);
          }
          return Ledger.read(folder);
        });
  }

  @Test
  void inABackup() throws Exception {
    Path original = scratch.resolve("original");
    Path sound = scratch.resolve("sound.zip");
    Ledger.copy(closed, original);
    Backups.backUp(original.toString(), sound);
    tryPlaces(
        "backup",
        folder -> {
          Path backup = Files.copy(sound, Files.createDirectory(folder).resolve("backup.zip"));
          changeByte(backup);
          Backups.restore(backup, folder.resolve("restored").toString());
          return readSound(folder.resolve("restored"));
        });
  }

  private List<String> damageCopyAndRead(Path original, Path folder)
      throws IOException, SQLException {
    Ledger.copy(original, folder);
    changeByte(folder.resolve(Ledger.FILES.get(random.nextInt(20) == 0 ? 0 : 1)));
    if (random.nextInt(4) > 0) {
      return Ledger.read(folder);
    }
    Upkeep.verify(folder.toString());
    return readSound(folder);
  }

  private static List<String> readSound(Path folder) {
    try {
      return Ledger.read(folder);
    } catch (SQLException e) {
      throw new AssertionError("It passed its check, and then could not be read.", e);
    }
  }

  private static void tryPlaces(String kind, Attempt attempt) throws IOException {
    int refusals = 0;
    for (int place = 0; place < PLACES; place++) {
      Path folder = scratch.resolve("attempt");
      try {
        assertThat(attempt.damageAndRead(folder)).as("place %d", place).isEqualTo(committed);
      } catch (SQLException e) {
        assertThat(e.getMessage())
            .as("place %d", place)
            .contains("damaged")
            .doesNotContain("make room");
        refusals++;
      } finally {
        PathUtils.deleteDirectory(folder);
      }
    }
    System.out.println(kind + ": " + refusals + " refused, " + (PLACES - refusals) + " whole");
    assertThat(refusals).isPositive();
  }

  /** A third of the changes go to the few bytes by which the rest is found. */
  private void changeByte(Path file) throws IOException {
    String bytes = Files.readString(file, ISO_8859_1);
    List<Integer> frames = FRAME.matcher(bytes).results().map(MatchResult::start).toList();
    int position =
        frames.isEmpty() || random.nextInt(3) > 0
            ? random.nextInt(bytes.length())
            : frames.get(random.nextInt(frames.size())) + random.nextInt(FRAME_BYTES);
    Ledger.flip(file, Math.min(position, bytes.length() - 1), 1 + random.nextInt(255));
  }
}
