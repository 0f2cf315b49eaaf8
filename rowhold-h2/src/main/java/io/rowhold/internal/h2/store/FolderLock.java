package io.rowhold.internal.h2.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.rowhold.internal.sql.condition.Condition;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.SQLException;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps other processes out of a folder, until this one lets go or ends.
 *
 * <p>The operating system's lock is not enough. On Unix a process loses it when it closes any
 * handle of the file, as it does when it reads or copies the folder. So the file also names its
 * holder, and counts as locked while that process runs.
 */
final class FolderLock implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(FolderLock.class.getName());
  private static final int LONGEST_NOTE_BYTES = 256;

  /** Processes work out a start from the time of boot, which moves when the clock is corrected. */
  private static final long START_TOLERANCE_MILLIS = 2000;

  private final Path path;
  private final RandomAccessFile file;

  private FolderLock(Path path) throws IOException {
    this.path = path;
    file = new RandomAccessFile(path.toFile(), "rw");
  }

  static FolderLock take(Path path) throws SQLException, IOException {
    FolderLock lock = new FolderLock(path);
    boolean taken = false;
    try {
      if (lock.file.getChannel().tryLock() == null || lock.namesLiveHolder()) {
        throw lock.inUse("another process", null);
      }
      lock.nameThisProcess();
      taken = true;
      return lock;
    } catch (OverlappingFileLockException e) {
      throw lock.inUse("another copy of Rowhold in this process", e);
    } finally {
      if (!taken) {
        lock.file.close();
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (file) {
      file.setLength(0);
    }
  }

  /** A full disk must not keep an environment from being backed up or dropped. */
  private void nameThisProcess() {
    ProcessHandle self = ProcessHandle.current();
    try {
      file.setLength(0);
      file.write((self.pid() + " " + startMillis(self) + " " + identity()).getBytes(ISO_8859_1));
    } catch (IOException e) {
      LOG.log(System.Logger.Level.WARNING, path + " could not be written.", e);
    }
  }

  private boolean namesLiveHolder() throws IOException {
    byte[] note = new byte[(int) Math.min(file.length(), LONGEST_NOTE_BYTES)];
    file.readFully(note);
    String[] words = new String(note, ISO_8859_1).split(" ", 3);
    try {
      return words.length == 3
          && words[2].equals(identity())
          && ProcessHandle.of(Long.parseLong(words[0]))
              .filter(process -> process.pid() != ProcessHandle.current().pid())
              .filter(process -> isHolder(process, Long.parseLong(words[1])))
              .isPresent();
    } catch (NumberFormatException e) {
      return false;
    }
  }

  /** Its number may have gone to a later process, and one that has ended may still be listed. */
  private boolean isHolder(ProcessHandle process, long startMillis) {
    try (Stream<Path> handles = Files.list(Path.of("/proc", String.valueOf(process.pid()), "fd"))) {
      return handles.anyMatch(this::isThisFile);
    } catch (IOException | UncheckedIOException notLinuxOrNotOurs) {
      return process.info().commandLine().filter(line -> !line.isBlank()).isPresent()
          && Math.abs(startMillis(process) - startMillis) <= START_TOLERANCE_MILLIS;
    }
  }

  private boolean isThisFile(Path handle) {
    try {
      return Files.isSameFile(handle, path);
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }

  /** Differs in a copy of the folder, which nobody holds. */
  private String identity() throws IOException {
    Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    return key != null ? key.toString() : Integer.toHexString(path.hashCode());
  }

  private static long startMillis(ProcessHandle process) {
    return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
  }

  private SQLException inUse(String user, @Nullable Throwable cause) {
    return Condition.CANNOT_CONNECT.error(
        "The environment "
            + path.getParent()
            + " is in use by "
            + user
            + ", and an embedded environment serves only one. Stop that one, or use PostgreSQL to"
            + " share data between processes.",
        cause);
  }
}
