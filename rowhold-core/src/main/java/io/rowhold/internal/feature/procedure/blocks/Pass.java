package io.rowhold.internal.feature.procedure.blocks;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.routine.Next;
import io.rowhold.internal.engine.routine.Routine;
import io.rowhold.internal.engine.routine.RowBuffer;
import io.rowhold.internal.engine.routine.Slot;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One walk through the turns of a block. Where an answer is missing it notes the question and
 * guesses its way on, to find further ones. Only a pass that never had to guess counts.
 */
final class Pass {
  /** In a slot whose value depends on a missing answer. */
  static final Object UNKNOWN = new Object();

  /** In place of a node: the pass has ended with no exit. */
  static final int NOWHERE = -1;

  /** The block ends at the next checkpoint after so many nodes, and at once after twice as many. */
  private static final int MOST_NODES = 2_000_000;

  final int number;
  final @Nullable Object[] values;
  final Journal journal = new Journal();
  final IdentityHashMap<RowBuffer, List<@Nullable Object[]>> buffers = new IdentityHashMap<>();
  long statements;

  private final BlockPlan plan;
  private final Block block;
  private final Deque<Integer> levels = new ArrayDeque<>();
  private boolean sure = true;
  private long checkpoints;
  private long lastCheckpoint;
  private long takenAtHead;
  private long takenAtSkip = -1;
  private long clockReadings;
  private int nodes;

  Pass(int number, BlockPlan plan, Block block, @Nullable Object[] values) {
    this.number = number;
    this.plan = plan;
    this.block = block;
    this.values = values.clone();
  }

  @SuppressWarnings("ReferenceEquality") // It is a mark.
  static boolean isUnknown(@Nullable Object value) {
    return value == UNKNOWN;
  }

  boolean isSure() {
    return sure;
  }

  void guess() {
    sure = false;
  }

  long checkpoints() {
    return checkpoints;
  }

  /** The same in each pass, and later at each reading. */
  OffsetDateTime now() {
    return block.start().plusNanos(1_000 * clockReadings++);
  }

  /** Returns the exit that it has come to. */
  int run(long last) {
    lastCheckpoint = last;
    int at = 0;
    while (at != NOWHERE && nodes++ < 2 * MOST_NODES && !journal.isOverfull()) {
      BlockPlan.ReadyNode ready = plan.ready(at);
      if (ready.node().next() instanceof Next.Exit) {
        return at;
      }
      try {
        at = work(ready) ? next(ready) : ready.node().onError();
      } catch (Halt halt) {
        at = halt.awaitsAnswers() ? nextTurn() : NOWHERE;
      }
    }
    return NOWHERE;
  }

  /** False if an action has failed, and the fault is set. */
  private boolean work(BlockPlan.ReadyNode ready) throws Halt {
    int mark = journal.size();
    try {
      for (Operation operation : ready.operations()) {
        operation.run(this);
      }
      return true;
    } catch (SQLException e) {
      Routine routine = plan.routine();
      if (e instanceof GiveUp || !ready.node().canFail() || plan.translation().needsExactWords()) {
        throw Halt.forRoutine();
      }
      journal.undoTo(mark);
      values[routine.fault().state().index()] = e.getSQLState();
      values[routine.fault().number().index()] = e.getErrorCode();
      values[routine.fault().text().index()] = e.getMessage();
      values[routine.fault().origin().index()] = ready.node().origin();
      return false;
    }
  }

  private int next(BlockPlan.ReadyNode ready) throws Halt {
    Next next = ready.node().next();
    if (next instanceof Next.Goto jump) {
      return jump.target();
    } else if (next instanceof Next.Branch branch) {
      return holds(requireNonNull(ready.condition())) ? branch.ifTrue() : branch.otherwise();
    } else if (next instanceof Next.Open open) {
      levels.push(journal.size());
      return open.target();
    } else if (next instanceof Next.Close close) {
      int mark = levels.pop();
      if (close.undo()) {
        journal.undoTo(mark);
      }
      return close.target();
    }
    Next.Checkpoint point = (Next.Checkpoint) next;
    if (point.kind() == Next.Checkpoint.Kind.HEAD) {
      takenAtHead = taken();
    }
    if (!ready.endsPlainly()) {
      return point.target();
    } else if (++checkpoints >= lastCheckpoint || (checkpoints > 1 && stops(point.kind()))) {
      return point.stop();
    }
    return point.target();
  }

  boolean holds(Value condition) throws Halt {
    try {
      Object truth = condition.in(this);
      if (isUnknown(truth)) {
        throw Halt.forAnswers();
      }
      return Boolean.TRUE.equals(truth);
    } catch (SQLException e) {
      throw Halt.forRoutine();
    }
  }

  private boolean stops(Next.Checkpoint.Kind kind) {
    for (RowBuffer rows :
        kind == Next.Checkpoint.Kind.INNER ? List.<RowBuffer>of() : plan.routine().fed()) {
      if (whole(rows.taken()) >= whole(rows.size())
          && (kind == Next.Checkpoint.Kind.SAVEPOINT
              || !Boolean.TRUE.equals(values[rows.complete().index()]))) {
        return true;
      }
    }
    return checkpoints > block.mostTurns() || nodes > MOST_NODES || journal.isFull();
  }

  /**
   * Leaves a turn that needs answers first. The next has other questions only if it has another
   * row, which a WHILE loop fetches last.
   */
  private int nextTurn() {
    levels.clear();
    long taken = taken();
    if (taken > takenAtHead) {
      return 0;
    }
    boolean isStuck = taken == takenAtSkip;
    takenAtSkip = taken;
    return isStuck ? NOWHERE : plan.fetch();
  }

  private long taken() {
    long taken = 0;
    for (RowBuffer rows : plan.routine().fed()) {
      taken += whole(rows.taken());
    }
    return taken;
  }

  long whole(Slot slot) {
    return (Long) requireNonNull(values[slot.index()]);
  }
}
