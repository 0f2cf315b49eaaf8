package io.rowhold.internal.runtime.environment;

import io.rowhold.internal.engine.Address;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.disk.DurableFiles;
import io.rowhold.internal.support.text.TextFiles;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.file.PathUtils;

/**
 * Backs up and restores embedded environments. A backup is a ZIP file of the closed database. Both
 * work under a temporary name, so what has the real name is always whole, and neither overwrites.
 */
public final class Backups {
  private Backups() {}

  public static void backUp(String locator, Path backup) throws SQLException {
    EnvironmentFolder folder = EnvironmentFolder.of(locator, "backed up");
    Address.Folder database = folder.embeddedDatabase("backed up");
    if (Files.exists(backup, LinkOption.NOFOLLOW_LINKS)) {
      throw Condition.UNREADABLE_FILE.error(
          backup + " exists already. Give the backup a new name.");
    }
    requireSound(database);
    Path partial = DurableFiles.partialFor(backup);
    try {
      try {
        Environment.engineFor(database)
            .whileClosed(
                database, (data, disposable) -> pack(folder.propertiesFile(), data, partial));
        DurableFiles.publish(partial, backup);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      throw Condition.UNREADABLE_FILE.error(
          "Can't write the backup " + backup + ": " + TextFiles.reason(e) + ".", e);
    }
  }

  /** Makes a new environment from a backup. */
  public static void restore(Path backup, String locator) throws SQLException {
    Path target = EnvironmentFolder.of(locator, "restored").path();
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw Condition.ENVIRONMENT_EXISTS.error(
          target
              + " exists already, and a restore never overwrites. Name a new folder, or drop this one first.");
    }
    try (ZipInputStream archive =
        new ZipInputStream(new BufferedInputStream(Files.newInputStream(backup)))) {
      Files.createDirectories(target.resolveSibling(""));
      EnvironmentFolder partial =
          new EnvironmentFolder(Files.createDirectory(DurableFiles.partialFor(target)));
      try {
        unpack(archive, partial.path());
        requireSound(partial, backup);
        DurableFiles.publish(partial.path(), target);
      } finally {
        if (Files.exists(partial.path())) {
          PathUtils.deleteDirectory(partial.path());
        }
      }
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw Condition.UNREADABLE_FILE.error(
          backup
              + " is damaged, or is no backup: "
              + e.getMessage()
              + ". Name a file that 'rowhold env backup' made.",
          e);
    } catch (IOException e) {
      throw Condition.UNREADABLE_FILE.error(
          "Can't restore " + backup + ": " + TextFiles.reason(e) + ".", e);
    }
  }

  private static void requireSound(EnvironmentFolder unpacked, Path backup)
      throws SQLException, IOException {
    try {
      if (!unpacked.exists() || !(unpacked.database() instanceof Address.Folder database)) {
        throw new ZipException("it holds no embedded environment");
      }
      requireSound(database);
    } catch (SQLException e) {
      // The user knows nothing of the temporary folder.
      String reason =
          String.valueOf(e.getMessage())
              .replace(unpacked.path().toRealPath().toString(), backup.toString());
      throw Condition.of(e).error(backup + " is damaged, or can't be restored here. " + reason, e);
    }
  }

  private static void requireSound(Address.Folder database) throws SQLException {
    Environment.engineFor(database).verify(database);
    Environment.engineFor(database).connect(database, new Properties()).close();
  }

  private static void pack(Path properties, List<Path> data, Path archive) throws IOException {
    try (ZipOutputStream out =
        new ZipOutputStream(
            new BufferedOutputStream(
                Files.newOutputStream(archive, StandardOpenOption.CREATE_NEW)))) {
      DurableFiles.copyPermissions(data.get(0), archive);
      for (Path file : Stream.concat(Stream.of(properties), data.stream()).toList()) {
        out.putNextEntry(new ZipEntry(String.valueOf(file.getFileName())));
        Files.copy(file, out);
      }
    }
  }

  private static void unpack(ZipInputStream archive, Path folder) throws IOException {
    for (ZipEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
      Path file = folder.resolve(entry.getName()).normalize();
      if (!folder.equals(file.getParent())) {
        throw new ZipException("it holds files of other folders");
      }
      Files.copy(archive, file);
      DurableFiles.sync(file);
    }
  }
}
