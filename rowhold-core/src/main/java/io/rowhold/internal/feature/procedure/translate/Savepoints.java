package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Next;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.feature.procedure.ir.Place;
import io.rowhold.internal.feature.procedure.ir.Region;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.TransactionStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Translates savepoints and atomic blocks into levels. */
final class Savepoints {
  /** Each level is a block inside the one before. */
  private static final int MOST_LEVELS = 8;

  private final Draft draft;
  private final Graph graph;
  private final Exits exits;
  private final Statuses statuses;

  Savepoints(Draft draft, Exits exits, Statuses statuses) {
    this.draft = draft;
    this.graph = draft.graph;
    this.exits = exits;
    this.statuses = statuses;
  }

  /** The savepoint that a statement goes back to or releases, if it does. */
  static @Nullable Name usedBy(Statement statement) {
    return statement instanceof TransactionStatement.RollbackTo back
        ? back.savepoint()
        : statement instanceof TransactionStatement.ReleaseSavepoint release
            ? release.savepoint()
            : null;
  }

  int enter(Region block, State state) throws Obstacle {
    State.Level level = new State.Level(state.in(), state.place().address(), null, block);
    Remark refusal = refusal(level, state);
    if (refusal != null) {
      return exits.obstacle(state, refusal);
    }
    State inside =
        state
            .open(level)
            .at(
                state.in(),
                new Place(state.place().address() + 1, state.place().nest().enter(block)));
    return graph.add(state.depth(), List.of(), new Next.Open(graph.of(inside)));
  }

  int set(Name name, State state) throws Obstacle {
    Obstacle.when(
        draft.circumstances.commitsEachStatement() && state.firstAtomic() == state.depth(),
        "sets a savepoint where each statement commits by itself");
    int earlier = indexOf(name, state);
    Obstacle.when(
        earlier >= 0 && earlier < state.depth() - 1,
        "sets a savepoint again while a later one stands");
    State before = earlier < 0 ? state : state.closeTo(earlier, false);
    State.Level level = new State.Level(state.in(), state.place().address(), name, null);
    Remark refusal = refusal(level, before);
    if (refusal != null) {
      return exits.obstacle(state, refusal);
    }
    List<Action> actions = new ArrayList<>(statuses.succeeded(state, null));
    actions.add(Terms.set(replaces(name), true));
    int open =
        graph.add(before.depth(), actions, new Next.Open(graph.of(before.open(level).next())));
    // A loop that never releases its savepoint has no other moment with nothing under it.
    if (state.written() > 0 && before.written() == 0 && !draft.isHandling(state)) {
      open =
          graph.add(
              before.depth(),
              List.of(),
              new Next.Checkpoint(Next.Checkpoint.Kind.SAVEPOINT, open, exits.pause(before)));
    }
    return graph.close(state.depth(), before.depth(), false, open);
  }

  int rollBackTo(Name name, State state) throws Obstacle {
    int index = requireOwn(name, state);
    State back = state.closeTo(index, true);
    int again =
        graph.add(
            index,
            statuses.succeeded(state, null),
            new Next.Open(graph.of(back.open(state.levels().get(index)).next())));
    return graph.close(state.depth(), index, true, again);
  }

  int release(Name name, State state) throws Obstacle {
    State after = state.closeTo(requireOwn(name, state), false);
    return graph.close(
        state.depth(),
        after.depth(),
        false,
        graph.then(after, statuses.succeeded(state, null), graph.of(after.next())));
  }

  private @Nullable Remark refusal(State.Level level, State state) throws Obstacle {
    Obstacle.when(
        state.depth() == MOST_LEVELS,
        "opens more than " + MOST_LEVELS + " savepoints and atomic blocks");
    Obstacle.when(
        !draft.assumptions.replayable() && draft.circumstances.timeoutUndoesStatementOnly(),
        "sets a savepoint that must outlast a timeout");
    return draft.assumptions.refusedLevels().get(level);
  }

  /** Set once the routine has replaced any savepoint of this name that the interpreter has. */
  private Slot replaces(Name name) {
    return draft.linked(
        List.of("savepoint", name),
        DataType.BOOLEAN,
        slot ->
            new Link() {
              @Override
              public void store(@Nullable Object[] values) throws SQLException {
                if (values[slot.index()] != null) {
                  draft.place.connection().transaction().forgetSavepoint(name);
                }
              }
            });
  }

  private static int requireOwn(Name name, State state) throws Obstacle {
    int index = indexOf(name, state);
    Obstacle.when(
        index < 0 || state.levels().stream().skip(index).anyMatch(level -> level.block() != null),
        "names a savepoint from before the loop or the atomic block");
    return index;
  }

  private static int indexOf(Name name, State state) {
    return IntStream.range(0, state.depth())
        .filter(i -> name.equals(state.levels().get(i).savepoint()))
        .findFirst()
        .orElse(-1);
  }
}
