package io.rowhold.internal.h2.store;

import io.rowhold.internal.sql.condition.Condition;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStoreException;

/** Words for what has stopped a database. */
final class Failures {
  private Failures() {}

  static SQLException cannotOpen(Path folder, Throwable failure) {
    boolean isDamage =
        rootOf(failure) instanceof Damage
            || (failure instanceof MVStoreException error
                && error.getErrorCode() == DataUtils.ERROR_FILE_CORRUPT);
    return Condition.CANNOT_CONNECT.error(
        "The database in "
            + folder
            + (isDamage
                ? " can't be opened, since its file is damaged: "
                    + (rootOf(failure) instanceof Damage damage
                        ? damage.getMessage()
                        : "a part of its data is cut short, or can't be read")
                    + ". Restore a backup."
                : " can't be opened ("
                    + reason(failure)
                    + "). If the disk is full, make room and connect again. If the file is damaged, restore a backup."),
        failure);
  }

  private static Throwable rootOf(Throwable failure) {
    return failure.getCause() == null ? failure : rootOf(failure.getCause());
  }

  /** The system's own words, such as "No space left on device", without H2's around them. */
  static String reason(Throwable failure) {
    Throwable root = rootOf(failure);
    boolean speaksForItself = root instanceof IOException && !(root instanceof FileSystemException);
    return speaksForItself && root.getMessage() != null ? root.getMessage() : root.toString();
  }
}
