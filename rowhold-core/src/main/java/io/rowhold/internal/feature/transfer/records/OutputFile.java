package io.rowhold.internal.feature.transfer.records;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.disk.DurableFiles;
import io.rowhold.internal.support.text.TextFiles;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A file that is being written. One that exists is replaced only by {@link #publish}. */
public final class OutputFile implements AutoCloseable {
  private final Path target;
  private final @Nullable Path partial;
  private final Writer text;

  private OutputFile(Path target, @Nullable Path partial, Charset encoding) throws IOException {
    this.target = target;
    this.partial = partial;
    text = Files.newBufferedWriter(requireNonNullElse(partial, target), encoding);
  }

  public static OutputFile open(Path path, Charset encoding) throws IOException {
    boolean exists = Files.exists(path);
    if (exists && !(Files.isRegularFile(path) && Files.isWritable(path))) {
      // A pipe or a device is not to be replaced, and anything else fails here with its reason.
      return new OutputFile(path, null, encoding);
    }
    Path target = exists ? path.toRealPath() : path;
    Path partial = Files.createFile(DurableFiles.partialFor(target));
    try {
      if (exists) {
        DurableFiles.copyPermissions(target, partial);
      }
      return new OutputFile(target, partial, encoding);
    } catch (IOException e) {
      Files.deleteIfExists(partial);
      throw e;
    }
  }

  /** The error for a file that a clause, such as UNLOAD, names. */
  public static SQLException unwritable(Path path, String clause, IOException failure) {
    return Condition.UNREADABLE_FILE.error(
        "Can't write "
            + path.toAbsolutePath()
            + ": "
            + TextFiles.reason(failure)
            + ". Check the path in "
            + clause
            + ".",
        failure);
  }

  public Writer text() {
    return text;
  }

  /** Puts the file on the disk, since a script may go on to delete its rows and commit. */
  public void publish() throws IOException {
    text.close();
    if (partial != null) {
      DurableFiles.publish(partial, target, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      text.close();
    } finally {
      if (partial != null) {
        Files.deleteIfExists(partial);
      }
    }
  }
}
