package io.rowhold.internal.h2.store;

import io.rowhold.internal.engine.Engine;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.disk.DurableFiles;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files of a database on disk, claimed for this process. */
public final class DatabaseFile implements AutoCloseable {
  private static final String BASE_NAME = "database";

  private final Path folder;
  private final Path data;
  private final FileChannel claim;

  private DatabaseFile(Path folder, FileChannel claim) {
    this.folder = folder;
    this.data = dataIn(folder);
    this.claim = claim;
  }

  static boolean existsIn(Path folder) {
    return Files.exists(dataIn(folder));
  }

  /** The operating system frees the claim when the process ends, however it ends. */
  static DatabaseFile claim(Path folder) throws SQLException, IOException {
    if (File.separatorChar != '\\' && folder.toString().indexOf('\\') >= 0) {
      throw Condition.CANNOT_CONNECT.error(
          "The embedded engine can't use " + folder + ": its path has a backslash. Rename it.");
    }
    FileChannel channel =
        FileChannel.open(lockIn(folder), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    boolean claimed = false;
    try {
      claimed = channel.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      throw inUse(folder, "another copy of Rowhold in this process", e);
    } finally {
      if (!claimed) {
        channel.close();
      }
    }
    if (!claimed) {
      throw inUse(folder, "another process", null);
    }
    return new DatabaseFile(folder, channel);
  }

  /** Lends out the files of a database that this process doesn't have open. */
  public static void whileClaimed(Path folder, Engine.FileTask task)
      throws SQLException, IOException {
    try (DatabaseFile file = claim(folder)) {
      task.run(List.of(file.data), List.of(lockIn(folder)));
    }
  }

  /** What H2 calls the database. */
  String h2Name() {
    return StorePath.nameOf(folder.resolve(BASE_NAME));
  }

  void recover() throws IOException {
    Recovery.run(data);
  }

  /** Makes the names of a new file and a new folder durable. */
  void syncNames() {
    DurableFiles.syncFolder(folder);
    DurableFiles.syncFolder(folder.resolveSibling(""));
  }

  @Override
  public void close() throws IOException {
    claim.close();
  }

  private static Path lockIn(Path folder) {
    return folder.resolve(BASE_NAME + ".lock");
  }

  private static Path dataIn(Path folder) {
    return folder.resolve(BASE_NAME + ".mv.db");
  }

  private static SQLException inUse(Path folder, String user, @Nullable Throwable cause) {
    return Condition.CANNOT_CONNECT.error(
        "The environment "
            + folder
            + " is in use by "
            + user
            + ", and an embedded environment serves only one. Stop that one, or use PostgreSQL to"
            + " share data between processes.",
        cause);
  }
}
