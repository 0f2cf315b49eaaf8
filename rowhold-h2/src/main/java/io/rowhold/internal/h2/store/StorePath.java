package io.rowhold.internal.h2.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;

/**
 * The file system through which H2 reaches a database file. H2 makes its instances by reflection.
 */
public class StorePath extends FilePathWrapper {
  private static final String SCHEME = "rowhold";
  private static final Map<Path, Supplier<FileChannel>> OFFERED = new ConcurrentHashMap<>();

  static {
    FilePath.register(new StorePath());
  }

  /** What H2 calls the file. */
  static String nameOf(Path file) {
    return SCHEME + ":" + file;
  }

  /** Opens the file for Rowhold, and makes it if it is missing. */
  static FileChannel openDirectly(Path file) throws IOException {
    return ((StorePath) FilePath.get(nameOf(file))).openOnDisk("rw");
  }

  /** Until the file is withdrawn, H2 gets one of these channels each time that it opens it. */
  static void offer(Path file, Supplier<FileChannel> channels) {
    OFFERED.put(file, channels);
  }

  static void withdraw(Path file) {
    OFFERED.remove(file);
  }

  @Override
  public final String getScheme() {
    return SCHEME;
  }

  @Override
  public final FileChannel open(String mode) throws IOException {
    Supplier<FileChannel> channels = OFFERED.get(Path.of(getBase().toString()));
    if (channels == null) {
      throw new IOException(getBase() + " is not the file of an open environment");
    }
    return channels.get();
  }

  protected FileChannel openOnDisk(String mode) throws IOException {
    return new UninterruptibleFile(getBase().toString(), mode);
  }
}
