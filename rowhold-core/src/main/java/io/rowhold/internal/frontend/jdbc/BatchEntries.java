package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.support.spool.Spool;
import java.sql.SQLException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The entries of a batch. The values of all but the first few megabytes are in a spool. */
final class BatchEntries extends AbstractList<Submission> implements AutoCloseable {
  private static final long MOST_HEAP_BYTES = 8 << 20;
  private static final Object[] SPOOLED = {};

  /** Carries an error of the spool out of {@link #get}. */
  static final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;
    final SQLException error;

    Unreadable(SQLException error) {
      super(error);
      this.error = error;
    }
  }

  private final List<Submission> whole = new ArrayList<>();
  private final List<Submission> withoutValues = new ArrayList<>();
  private final Spool values = new Spool();
  private long heapBytes;

  void append(Submission entry) throws SQLException {
    if (heapBytes < MOST_HEAP_BYTES) {
      whole.add(entry);
      heapBytes += Spool.heapBytes(entry.values());
    } else {
      values.accept(entry.values());
      withoutValues.add(entry.withValues(SPOOLED));
    }
  }

  /** The place of the first entry that is a query, or -1. */
  int firstQuery() {
    return IntStream.range(0, size())
        .filter(
            i -> (i < whole.size() ? whole.get(i) : withoutValues.get(i - whole.size())).isQuery())
        .findFirst()
        .orElse(-1);
  }

  /** The values of each entry, which are read only as they are needed. */
  List<Arguments> arguments() {
    return new AbstractList<>() {
      @Override
      public Arguments get(int index) {
        return Arguments.positional(BatchEntries.this.get(index).values());
      }

      @Override
      public int size() {
        return BatchEntries.this.size();
      }
    };
  }

  @Override
  public Submission get(int index) {
    int spooled = index - whole.size();
    try {
      return spooled < 0
          ? whole.get(index)
          : withoutValues.get(spooled).withValues(values.get(spooled));
    } catch (SQLException e) {
      throw new Unreadable(e);
    }
  }

  @Override
  public int size() {
    return whole.size() + withoutValues.size();
  }

  @Override
  public void close() {
    values.close();
  }
}
