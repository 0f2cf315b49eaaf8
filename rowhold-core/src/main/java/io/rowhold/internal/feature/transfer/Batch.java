package io.rowhold.internal.feature.transfer;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * The next few megabytes of a file's rows. They are read as the engine asks, and kept in case it
 * refuses one.
 */
final class Batch implements Iterator<FileRow> {
  private static final long MOST_BYTES = 6L * 1024 * 1024;

  /** The rows of a file, and then null. */
  interface Source {
    @Nullable FileRow next() throws SQLException;
  }

  private final Source source;
  private final List<FileRow> rows = new ArrayList<>();
  private int given;
  private long bytes;
  private boolean endsFile;
  private @Nullable SQLException failure;

  Batch(Source source) {
    this.source = source;
  }

  @Override
  public boolean hasNext() {
    if (given == rows.size() && !endsFile && bytes < MOST_BYTES) {
      read();
    }
    return given < rows.size();
  }

  @Override
  public FileRow next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return rows.get(given++);
  }

  /** All the rows that have been taken from the file. */
  List<FileRow> rows() {
    return rows;
  }

  /**
   * Whether the file may have more. A record that can't be read fails here, after the rows above
   * it.
   */
  boolean hasSuccessor() throws SQLException {
    if (failure != null) {
      throw failure;
    }
    return !endsFile;
  }

  private void read() {
    try {
      FileRow row = source.next();
      if (row == null) {
        endsFile = true;
      } else {
        rows.add(row);
        bytes += row.heapBytes();
      }
    } catch (SQLException e) {
      failure = e;
      endsFile = true;
    }
  }
}
