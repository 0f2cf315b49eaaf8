package io.rowhold.internal.feature.transfer.records;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.text.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

/** A file that is being read, as messages name it. */
public record Origin(Path path) {
  /** How a message about a line of the file begins. */
  public String at(long line) {
    return path + ", line " + line;
  }

  /** An error about the shape of the file. */
  public SQLException unreadable(long line, String problem) {
    return Condition.UNREADABLE_FILE.error(at(line) + ": " + problem);
  }

  public SQLException unreadable(IOException failure) {
    return Condition.UNREADABLE_FILE.error(
        "Can't read "
            + path.toAbsolutePath()
            + ": "
            + TextFiles.reason(failure)
            + ". Check the path in LOAD.",
        failure);
  }
}
