package io.rowhold.internal.engine.routine;

import java.util.List;
import java.util.stream.Stream;

/**
 * Actions that stand or fall together, and where control goes after them. A rollback leaves the
 * values of slots alone.
 *
 * @param depth how many levels are open here. A level is a savepoint that the routine has set
 * @param onError the node at which control goes on if an action fails, or {@link #CANNOT_FAIL}
 * @param onGraveError the same for an error that no handler is to see in the routine, such as a
 *     cancel or a failed wait
 * @param origin tells the caller which step has failed
 */
public record Node(
    int depth, List<Action> actions, Next next, int onError, int onGraveError, int origin) {
  public static final int CANNOT_FAIL = -1;

  public boolean canFail() {
    return onError != CANNOT_FAIL;
  }

  public List<Integer> errorTargets() {
    return canFail() ? List.of(onError, onGraveError) : List.of();
  }

  public Stream<Action> allActions() {
    return actions.stream().flatMap(Action::withInner);
  }
}
