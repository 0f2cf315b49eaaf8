package io.rowhold.internal.feature.procedure.blocks;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.routine.ArrayStatements;
import io.rowhold.internal.support.spool.Spool;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that the turns of a block need of the engine, with the answer for each list of values.
 */
final class Question {
  /** What an answer depends on, in the order in which they are asked. */
  enum Kind {
    /** It takes a lock, so its answer stays true. */
    LOCKS,
    /** It must be asked again after a later lock, since that may be what guards its rows. */
    READS,
    /** It holds for a block, as the time does. */
    COMPUTES,
    /** It depends on the values alone, so a few of its answers are kept from block to block. */
    IS_PURE
  }

  /** Puts it to the engine. */
  interface Asking {
    void ask(List<@Nullable Object[]> values, ArrayStatements.Answers answers) throws SQLException;
  }

  /** The answers of a block would not fit into the heap. */
  static final class TooManyRows extends GiveUp {
    private static final long serialVersionUID = 1;

    TooManyRows() {
      super("its lookups find too many rows");
    }
  }

  private static final class Answer {
    final @Nullable Object[] values;
    @Nullable List<@Nullable Object[]> rows;
    int usedInPass;

    Answer(@Nullable Object[] values) {
      this.values = values;
    }
  }

  private static final long MOST_KEPT_BYTES = 256 << 10;

  private final Kind kind;
  private final Asking asking;
  private final Map<List<@Nullable Object>, Answer> answers = new HashMap<>();
  private final List<Answer> open = new ArrayList<>();
  private long heapBytes;

  Question(Kind kind, Asking asking) {
    this.kind = kind;
    this.asking = asking;
  }

  Kind kind() {
    return kind;
  }

  /** Null if they are not known yet, as when the values aren't. The pass is then no longer sure. */
  @Nullable List<@Nullable Object[]> rows(@Nullable Object @Nullable [] values, Pass pass) {
    if (values == null) {
      return null;
    }
    List<@Nullable Object> key = Arrays.asList(values);
    Answer answer = answers.get(key);
    if (answer == null) {
      answer = new Answer(values);
      answers.put(key, answer);
      open.add(answer);
      pass.journal.reserve(values);
    }
    answer.usedInPass = pass.number;
    if (answer.rows == null) {
      pass.guess();
    }
    return answer.rows;
  }

  boolean isOpen() {
    return !open.isEmpty();
  }

  /** Gets the answers that are missing, unless all of its answers would take more of the heap. */
  void ask(long mostHeapBytes) throws SQLException {
    List<@Nullable Object[]> values = new ArrayList<>(open.size());
    for (Answer answer : open) {
      values.add(answer.values);
      grow(answer.values, mostHeapBytes);
      answer.rows = new ArrayList<>(1);
    }
    asking.ask(
        values,
        (index, row) -> {
          requireNonNull(open.get(index).rows).add(row);
          grow(row, mostHeapBytes);
        });
    open.clear();
  }

  private void grow(@Nullable Object[] values, long mostHeapBytes) throws TooManyRows {
    heapBytes += Spool.heapBytes(values);
    if (heapBytes > mostHeapBytes) {
      throw new TooManyRows();
    }
  }

  long heapBytes() {
    return heapBytes;
  }

  void reopen() {
    open.clear();
    open.addAll(answers.values());
    heapBytes = 0;
  }

  /** Whether it has an answer that a pass had no use for. */
  boolean isAheadOf(Pass pass) {
    return answers.values().stream()
        .anyMatch(
            answer ->
                answer.usedInPass != pass.number && answer.rows != null && !answer.rows.isEmpty());
  }

  void forgetBlock() {
    if (kind != Kind.IS_PURE || isOpen() || heapBytes > MOST_KEPT_BYTES) {
      answers.clear();
      open.clear();
      heapBytes = 0;
    }
  }
}
