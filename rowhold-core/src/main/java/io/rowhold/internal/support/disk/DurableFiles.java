package io.rowhold.internal.support.disk;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** A file is written under a partial name, synced, and only then given its real one. */
public final class DurableFiles {
  private DurableFiles() {}

  public static Path partialFor(Path target) {
    return target.resolveSibling(".rowhold-" + UUID.randomUUID() + ".partial");
  }

  /** Call it before the file holds anything. */
  public static void copyPermissions(Path model, Path file) throws IOException {
    if (model.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(file, Files.getPosixFilePermissions(model));
    }
  }

  public static void sync(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
  }

  /** Makes the names in a folder as durable as their content, where the system allows. */
  public static void syncFolder(Path folder) {
    try (FileChannel channel = FileChannel.open(folder)) {
      channel.force(true);
    } catch (IOException e) {
      // Windows, some network file systems and folders that may only be written all refuse.
    }
  }

  /** Gives a file or a folder its real name, durably. */
  public static void publish(Path partial, Path target, CopyOption... options) throws IOException {
    if (Files.isDirectory(partial)) {
      syncFolder(partial);
    } else {
      sync(partial);
    }
    Files.move(partial, target, options);
    syncFolder(target.toAbsolutePath().resolveSibling(""));
  }
}
