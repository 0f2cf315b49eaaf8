package io.rowhold.internal.h2.store;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Engine;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.disk.DurableFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.h2.message.DbException;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;

/** The files of a database on disk, claimed for this process. */
public final class DatabaseFile implements AutoCloseable {
  private static final String BASE_NAME = "database";

  private final Path folder;
  private final FolderLock lock;
  private final CheckedFile file;

  /** That of H2's latest open. */
  private volatile @Nullable StoreChannel channel;

  private DatabaseFile(Path folder, FolderLock lock, CheckedFile file) {
    this.folder = folder;
    this.lock = lock;
    this.file = file;
    StorePath.offer(dataIn(folder), this::newChannel);
  }

  /** Opens the file, or makes an empty one. */
  static DatabaseFile claim(Path folder, boolean create) throws SQLException, IOException {
    if (Files.exists(dataIn(folder)) == create) {
      throw create
          ? Condition.ENVIRONMENT_EXISTS.error(folder + " holds a database already.")
          : Condition.CANNOT_CONNECT.error(
              "The database file of " + folder + " is missing. Restore it from a backup.");
    }
    FolderLock lock = lock(folder);
    try {
      return new DatabaseFile(
          folder, lock, new CheckedFile(StorePath.openDirectly(dataIn(folder))));
    } catch (IOException e) {
      lock.close();
      throw e;
    }
  }

  /** Lends out the files of a database that this process doesn't have open. */
  public static void whileClaimed(Path folder, Engine.FileTask task)
      throws SQLException, IOException {
    try (FolderLock unused = lock(folder)) {
      task.run(List.of(dataIn(folder)), List.of(lockIn(folder)));
    }
  }

  /** Checks all that is in use in a database that this process doesn't have open. */
  public static void verify(Path folder) throws SQLException {
    try (DatabaseFile claimed = claim(folder, false)) {
      claimed.recover().verify(claimed.file);
    } catch (IOException | MVStoreException e) {
      throw Failures.cannotOpen(folder, e);
    }
  }

  /** What H2 calls the database. */
  String h2Name() {
    return StorePath.nameOf(folder.resolve(BASE_NAME));
  }

  SavedState recover() throws IOException, SQLException {
    SavedState state = Recovery.run(dataIn(folder), file);
    if (state.format() < 1 || state.format() > Engine.FORMAT_VERSION) {
      throw Condition.CANNOT_CONNECT.error(
          "The database in "
              + folder
              + " has format version "
              + state.format()
              + ", and this Rowhold reads up to version "
              + Engine.FORMAT_VERSION
              + (state.format() == 0
                  ? ". Rowhold never finished making it."
                  : ". Use a later Rowhold."));
    }
    return state;
  }

  /** Call it once H2 has opened the database, which it does in spite of some errors. */
  void requireOpenedWhole() throws Damage {
    requireNonNull(channel).endSearch();
    Damage met = damage();
    if (met != null) {
      throw met;
    }
  }

  /** What H2 has met since it opened the file. */
  @Nullable Damage damage() {
    StoreChannel current = channel;
    return current == null ? null : current.damage();
  }

  /** Records that the version is on the disk, so that its loss can be noticed. */
  void acknowledge(long version) {
    try {
      requireNonNull(channel).acknowledge(version);
    } catch (IOException e) {
      throw DbException.convertIOException(e, folder.toString());
    }
  }

  /** Makes the names of a new file and a new folder durable. */
  void syncNames() {
    DurableFiles.syncFolder(folder);
    DurableFiles.syncFolder(folder.resolveSibling(""));
  }

  @Override
  public void close() throws IOException {
    try (lock;
        file) {
      StorePath.withdraw(dataIn(folder));
    }
  }

  private StoreChannel newChannel() {
    StoreChannel opened = new StoreChannel(file);
    channel = opened;
    return opened;
  }

  private static FolderLock lock(Path folder) throws SQLException, IOException {
    if (File.separatorChar != '\\' && folder.toString().indexOf('\\') >= 0) {
      throw Condition.CANNOT_CONNECT.error(
          "The embedded engine can't use " + folder + ": its path has a backslash. Rename it.");
    }
    return FolderLock.take(lockIn(folder));
  }

  private static Path lockIn(Path folder) {
    return folder.resolve(BASE_NAME + ".lock");
  }

  private static Path dataIn(Path folder) {
    return folder.resolve(BASE_NAME + ".mv.db");
  }
}
