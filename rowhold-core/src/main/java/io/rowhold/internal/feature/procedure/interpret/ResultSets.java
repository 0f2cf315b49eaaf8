package io.rowhold.internal.feature.procedure.interpret;

import io.rowhold.internal.feature.cursor.OpenCursor;
import io.rowhold.internal.feature.procedure.ir.Region;
import io.rowhold.internal.sql.tree.ControlStatement.Receiver;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.Rows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The result sets of one run, in the order in which their cursors were opened. */
final class ResultSets implements AutoCloseable {
  /** An open cursor, and then the rows that it had left when its block ended. */
  private static final class Entry {
    private final Receiver receiver;
    private @Nullable OpenCursor cursor;
    private @Nullable Region owner;
    private @Nullable Rows rows;

    Entry(Receiver receiver) {
      this.receiver = receiver;
    }
  }

  private final List<Entry> entries = new ArrayList<>();

  void opened(OpenCursor cursor, Region owner, Receiver receiver) {
    entries.removeIf(entry -> entry.cursor != null && !entry.cursor.isOpen());
    Entry entry = new Entry(receiver);
    entry.cursor = cursor;
    entry.owner = owner;
    entries.add(entry);
  }

  /** Keeps what is left in the cursors of a block that is about to close them. */
  void collect(Region block) throws SQLException {
    for (Entry entry : entries) {
      if (block.equals(entry.owner) && entry.cursor != null && entry.cursor.isOpen()) {
        Spool spool = new Spool();
        spool.start(entry.cursor.columns());
        entry.rows = spool.toOutcome().rows();
        while (entry.cursor.next(spool) != null) {
          // The fetch has put the row in the spool.
        }
        entry.cursor = null;
      }
    }
  }

  /** Drops the run's own result sets beyond a number, and says whether there were any. */
  boolean limitTo(long most) {
    List<Entry> extra =
        entries.stream()
            .filter(entry -> entry.owner != null && entry.rows != null)
            .skip(most)
            .toList();
    extra.forEach(entry -> Objects.requireNonNull(entry.rows).close());
    return entries.removeAll(extra);
  }

  /** A calling procedure can't read result sets, so it only passes on those for the client. */
  void passTo(ResultSets caller, boolean callerIsClient) {
    for (Entry entry : entries) {
      if (entry.rows != null && (callerIsClient || entry.receiver == Receiver.CLIENT)) {
        Entry passed = new Entry(entry.receiver);
        passed.rows = entry.rows;
        entry.rows = null;
        caller.entries.add(passed);
      }
    }
  }

  /** Hands the results over to a receiver that closes them. */
  List<Rows> take() {
    List<Rows> results =
        entries.stream().map(entry -> entry.rows).filter(Objects::nonNull).toList();
    entries.clear();
    return results;
  }

  @Override
  public void close() {
    take().forEach(Rows::close);
  }
}
