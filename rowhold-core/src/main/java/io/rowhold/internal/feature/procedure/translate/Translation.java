package io.rowhold.internal.feature.procedure.translate;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Next;
import io.rowhold.internal.engine.routine.Routine;
import io.rowhold.internal.feature.procedure.interpret.Raised;
import io.rowhold.internal.feature.procedure.ir.Region;
import io.rowhold.internal.sql.tree.TransactionStatement;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.eval.Evaluator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A loop as a routine, with what the interpreter needs to take over from it.
 *
 * @param variables for each slot, a variable whose {@link Variable#fit} stores as the slot does
 * @param stops by the index of each exit
 * @param origins by {@link Node#origin}
 * @param obstacles the steps that it leaves to the interpreter
 * @param lasting what keeps it from being replayed, if anything does
 * @param needsExactWords whether a handler reads a message that must be the engine's own
 */
public record Translation(
    Routine routine,
    Circumstances circumstances,
    List<Variable> variables,
    List<Link> links,
    List<RoutineCursor> cursors,
    Map<Integer, Stop> stops,
    List<Origin> origins,
    Map<Handling, Routine.Fault> handlings,
    List<Footprint> footprints,
    List<Remark> obstacles,
    @Nullable Remark lasting,
    boolean needsExactWords) {
  private static final int FEWEST_TRIPS_OF_A_PART = 5;

  /**
   * What an exit means.
   *
   * @param state where the interpreter goes on. Its levels hold no write, and are set afresh
   */
  public record Stop(Kind kind, State state) {
    /** What the interpreter does there. */
    public enum Kind {
      GO_ON,
      /** It raises the routine's fault. */
      RAISE,
      /** The same, for a statement that the session mode has its say in. */
      RAISE_FROM_SQL,
      /** The call is undone and made again up to its last checkpoint. The state means nothing. */
      ABANDON
    }
  }

  /**
   * Where a condition arose.
   *
   * @param signalled makes it, unless the engine has
   */
  public record Origin(State state, List<Action> actions, @Nullable Supplier<Raised> signalled) {}

  /** The action of a handler, in one run. */
  public record Handling(Invocation in, Region action) {}

  public List<RoutineCursor> fed() {
    return cursors.stream().filter(RoutineCursor::isFed).toList();
  }

  /**
   * Whether the interpreter needs nothing but the values to go on from an exit: no rows, and no
   * condition.
   */
  public boolean isPlain(int exit) {
    Stop stop = requireNonNull(stops.get(exit));
    return stop.kind == Stop.Kind.GO_ON
        && stop.state.opened().isEmpty()
        && stop.state.in().isOutermost()
        && stop.state
            .place()
            .nest()
            .regions()
            .noneMatch(region -> handlings.containsKey(new Handling(stop.state.in(), region)));
  }

  /** Whether an exit is that of a checkpoint. */
  public boolean pausesAt(int exit) {
    return routine.nodes().stream()
        .anyMatch(
            node ->
                node.next() instanceof Next.Checkpoint point
                    && routine.exitAfter(point.stop()) == exit);
  }

  /** Whether an exit leads straight to a COMMIT or a ROLLBACK. */
  public boolean endsTransaction(int exit) {
    State state = requireNonNull(stops.get(exit)).state;
    return state.place().address() < state.in().run().program().steps().size()
        && state
            .step()
            .statements()
            .anyMatch(
                statement ->
                    statement instanceof TransactionStatement.Commit
                        || statement instanceof TransactionStatement.Rollback);
  }

  public boolean holds(Circumstances now) {
    return circumstances.equals(now) && links.stream().allMatch(Link::holds);
  }

  /**
   * Whether a call does the work of several round trips. If no call gets through a turn, that takes
   * many.
   */
  public boolean savesTrips() {
    long trips =
        routine.actions(Action.class).stream()
            .filter(
                action ->
                    action.isStatement()
                        || (action instanceof Action.Let let
                            && Evaluator.compileForUsualValues(let.value(), column -> null)
                                .isEmpty()))
            .count();
    int head = routine.nodes().get(0).next().targets().get(0);
    boolean turns =
        routine.nodes().stream().skip(1).anyMatch(node -> node.next().targets().contains(head));
    return trips >= (turns ? 1 : FEWEST_TRIPS_OF_A_PART);
  }
}
