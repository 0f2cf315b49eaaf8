package io.rowhold.internal.feature.transfer.delivery;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * The next few megabytes of a file's rows. They are read as the engine asks, and kept in case it
 * refuses one.
 */
public final class Batch implements Iterator<FileRow> {
  private static final long MOST_BYTES = 6L * 1024 * 1024;

  /** What has become of a record. */
  public sealed interface Entry permits FileRow, RefusedRow {
    long heapBytes();
  }

  /** The entries of a file, and then null. */
  public interface Source {
    @Nullable Entry next() throws SQLException;
  }

  private final Source source;
  private final List<FileRow> rows = new ArrayList<>();
  private final Deque<RefusedRow> unreadable = new ArrayDeque<>();
  private int given;
  private long bytes;
  private boolean endsFile;
  private @Nullable SQLException failure;

  Batch(Source source) {
    this.source = source;
  }

  @Override
  public boolean hasNext() {
    while (given == rows.size() && !endsFile && bytes < MOST_BYTES) {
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

  /** Hands over the records above a line that could not be read, each once. */
  void reportUnreadable(long aboveLine, Refusals refusals) throws SQLException {
    while (!unreadable.isEmpty() && unreadable.getFirst().line() < aboveLine) {
      refusals.add(unreadable.removeFirst());
    }
  }

  /**
   * Whether the file may have more. A file that can't be read on fails here, after the rows above.
   */
  boolean hasSuccessor() throws SQLException {
    if (failure != null) {
      throw failure;
    }
    return !endsFile;
  }

  private void read() {
    try {
      Entry entry = source.next();
      if (entry instanceof FileRow row) {
        rows.add(row);
      } else if (entry instanceof RefusedRow refused) {
        unreadable.add(refused);
      }
      endsFile = entry == null;
      bytes += entry == null ? 0 : entry.heapBytes();
    } catch (SQLException e) {
      failure = e;
      endsFile = true;
    }
  }
}
