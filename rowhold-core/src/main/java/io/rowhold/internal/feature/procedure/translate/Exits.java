package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.engine.routine.Next;
import io.rowhold.internal.feature.procedure.ir.Instruction;
import io.rowhold.internal.feature.procedure.ir.Step;
import io.rowhold.internal.sql.tree.TransactionStatement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes the nodes by which a routine ends and hands over to the interpreter. */
final class Exits {
  private final Draft draft;
  private final Graph graph;

  Exits(Draft draft) {
    this.draft = draft;
    this.graph = draft.graph;
  }

  /** Where no level holds a write. */
  int pause(State state) {
    return exit(state.depth(), Translation.Stop.Kind.GO_ON, state, false);
  }

  /** Control has left the loop. */
  int finish(State state) {
    return stop(state, "ends the loop", !isNamedOutsideLoop(state));
  }

  /** A fed cursor has no row at hand. */
  int starve(State state) {
    boolean setAgainLater =
        state.levels().stream()
            .allMatch(
                level ->
                    level.in().equals(state.in()) && level.address() > state.place().address());
    return stop(state, "fetches from a cursor that was opened outside the loop", setAgainLater);
  }

  /** The step is the interpreter's. */
  int obstacle(State state, Remark remark) {
    draft.obstacles.add(remark);
    boolean endsSavepoints =
        state.firstAtomic() == state.depth()
            && state.step().instruction() instanceof Instruction.Execute execute
            && (execute.statement() instanceof TransactionStatement.Commit
                || execute.statement() instanceof TransactionStatement.Rollback);
    return endsSavepoints
        ? exit(state.depth(), Translation.Stop.Kind.GO_ON, state.closeTo(0, false), false)
        : stop(state, remark, false);
  }

  /** The interpreter does again what the routine has done since its last checkpoint. */
  int abandon(State state) {
    int exit = graph.add(0, List.of(), new Next.Exit(true, List.of()));
    draft.stops.put(exit, new Translation.Stop(Translation.Stop.Kind.ABANDON, state));
    return graph.close(state.depth(), 0, true, exit);
  }

  /**
   * The interpreter raises the routine's fault. An error is going to undo the atomic blocks.
   *
   * @param discardsWork whether it is going to undo the whole transaction too
   */
  int raise(State state, Translation.Stop.Kind kind, boolean isError, boolean discardsWork) {
    int kept = discardsWork ? 0 : isError ? state.firstAtomic() : state.depth();
    State rest = state.closeTo(kept, true);
    if (rest.written() > 0 && draft.assumptions.replayable()) {
      return abandon(state);
    }
    // A savepoint with a write under it is lost, and the rest are set afresh.
    State handed =
        new State(
            state.in(),
            state.place(),
            state.levels().subList(rest.written(), state.depth()),
            0,
            shifted(rest.opened(), rest.written()),
            rest.locked());
    return graph.close(state.depth(), kept, true, exit(kept, kind, handed, discardsWork));
  }

  /** Whether {@link #raise} would lose a savepoint. */
  boolean raiseLosesLevel(State state, boolean isError) {
    return !draft.assumptions.replayable()
        && Math.min(state.written(), isError ? state.firstAtomic() : state.depth()) > 0;
  }

  private int stop(State state, String reason, boolean mayLoseSavepoints) {
    boolean atEnd = state.place().address() == state.in().run().program().steps().size();
    return stop(
        state,
        (atEnd ? state.at(draft.loop.head().address()) : state).remark(reason),
        mayLoseSavepoints);
  }

  private int stop(State state, Remark remark, boolean mayLoseSavepoints) {
    if (state.written() == 0) {
      return pause(state);
    } else if (draft.assumptions.replayable()) {
      return abandon(state);
    } else if (!mayLoseSavepoints || state.firstAtomic() < state.written()) {
      draft.refusedLevels.put(state.levels().get(0), remark);
    }
    State handed =
        new State(
            state.in(),
            state.place(),
            state.levels().subList(state.written(), state.depth()),
            0,
            shifted(state.opened(), state.written()),
            state.locked());
    return exit(state.depth(), Translation.Stop.Kind.GO_ON, handed, false);
  }

  private int exit(int depth, Translation.Stop.Kind kind, State handed, boolean discardsWork) {
    int exit =
        graph.add(
            0,
            List.of(),
            new Next.Exit(
                discardsWork, handed.opened().keySet().stream().map(RoutineCursor::rows).toList()));
    draft.stops.put(exit, new Translation.Stop(kind, handed));
    return graph.close(depth, 0, false, exit);
  }

  private static Map<RoutineCursor, Integer> shifted(
      Map<RoutineCursor, Integer> opened, int lostLevels) {
    Map<RoutineCursor, Integer> shifted = new HashMap<>(opened);
    shifted.replaceAll((cursor, since) -> Math.max(0, since - lostLevels));
    return shifted;
  }

  /**
   * Whether the program goes back to one of the savepoints, or releases it, outside the loop and
   * its handlers.
   */
  private boolean isNamedOutsideLoop(State state) {
    List<Step> steps = state.in().run().program().steps();
    return IntStream.range(0, steps.size())
        .filter(
            address -> !draft.loop.contains(address) && !steps.get(address).region().isInHandler())
        .mapToObj(
            address ->
                steps.get(address).instruction() instanceof Instruction.Execute execute
                    ? Savepoints.usedBy(execute.statement())
                    : null)
        .anyMatch(
            name ->
                name != null
                    && state.levels().stream().anyMatch(level -> name.equals(level.savepoint())));
  }
}
