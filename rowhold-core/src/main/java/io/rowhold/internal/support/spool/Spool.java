package io.rowhold.internal.support.spool;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.value.EngineValue;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.Rows;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A list of rows whose memory doesn't grow with their number: all but two pages of it are in a
 * temporary file. Results and cursors are spooled so that they depend on no engine's cursor rules.
 */
public final class Spool implements RowSink, AutoCloseable {
  private static final int PAGE_HEAP_BYTES = 512 * 1024;

  private record Page(long offset, int bytes, int rows) {}

  private final TreeMap<Long, Page> pagesByFirstRow = new TreeMap<>();
  private @Nullable List<ResultColumn> columns;
  private final long mostRows;
  private @Nullable SpoolFile file;
  private List<@Nullable Object[]> tail = new ArrayList<>();
  private long tailStart;
  private long tailHeapBytes;
  private List<@Nullable Object[]> loaded = List.of();
  private long loadedStart;

  public Spool() {
    this(Long.MAX_VALUE);
  }

  /** For a result of which only so many rows are wanted. */
  public Spool(long mostRows) {
    this.mostRows = mostRows;
  }

  @Override
  public long mostRows() {
    return mostRows;
  }

  @Override
  public void start(List<ResultColumn> resultColumns) {
    columns = resultColumns;
  }

  /** Whether a result, even one of no rows, has been sent here. */
  public boolean hasResult() {
    return columns != null;
  }

  public List<ResultColumn> columns() {
    return columns == null ? List.of() : columns;
  }

  @Override
  public void accept(@Nullable Object[] row) throws SQLException {
    tail.add(row);
    tailHeapBytes += heapBytes(row);
    if (tailHeapBytes > PAGE_HEAP_BYTES) {
      try {
        writeTail();
      } catch (IOException e) {
        throw unusable(e);
      }
    }
  }

  public long size() {
    return tailStart + tail.size();
  }

  public @Nullable Object[] get(long index) throws SQLException {
    if (index >= tailStart) {
      return tail.get((int) (index - tailStart));
    }
    if (index < loadedStart || index >= loadedStart + loaded.size()) {
      try {
        load(requireNonNull(pagesByFirstRow.floorEntry(index)));
      } catch (IOException e) {
        throw unusable(e);
      }
    }
    return loaded.get((int) (index - loadedStart));
  }

  /** Hands the spool over as a result, which closes it when it is closed or read to its end. */
  public Outcome toOutcome() {
    return Outcome.of(rows(this::close), size());
  }

  /** The rows so far, from the first. Closing them leaves the spool open. */
  public Rows view() {
    return rows(() -> {});
  }

  private Rows rows(Runnable atEnd) {
    return new Rows() {
      private long next;

      @Override
      public List<ResultColumn> columns() {
        return Spool.this.columns();
      }

      @Override
      public @Nullable Object @Nullable [] next() throws SQLException {
        if (next < size()) {
          return get(next++);
        }
        close();
        return null;
      }

      @Override
      public void close() {
        atEnd.run();
      }
    };
  }

  /** About how much of the heap a row takes. */
  public static long heapBytes(@Nullable Object[] row) {
    long bytes = 24 + 40L * row.length;
    for (Object value : row) {
      if (value instanceof String || value instanceof EngineValue) {
        bytes += 2L * value.toString().length();
      } else if (value instanceof byte[] binary) {
        bytes += binary.length;
      }
    }
    return bytes;
  }

  @Override
  public void close() {
    tail = List.of();
    loaded = List.of();
    tailStart = 0;
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      System.getLogger(Spool.class.getName())
          .log(System.Logger.Level.WARNING, "A spool file did not close", e);
    }
  }

  private void writeTail() throws IOException {
    if (file == null) {
      file = new SpoolFile();
    }
    ByteBuffer bytes = PageCodec.encode(tail);
    Page page = new Page(file.append(bytes), bytes.remaining(), tail.size());
    pagesByFirstRow.put(tailStart, page);
    tailStart += tail.size();
    tail = new ArrayList<>();
    tailHeapBytes = 0;
  }

  private void load(Map.Entry<Long, Page> entry) throws IOException {
    Page page = entry.getValue();
    loaded = PageCodec.decode(requireNonNull(file).read(page.offset(), page.bytes()), page.rows());
    loadedStart = entry.getKey();
  }

  private static SQLException unusable(IOException cause) {
    return Condition.ENGINE_ERROR.errorWithState(
        "58030",
        "Rows can't be spooled in "
            + System.getProperty("java.io.tmpdir")
            + ": "
            + cause
            + ". Free some space there, or set java.io.tmpdir to another folder.",
        cause);
  }
}
