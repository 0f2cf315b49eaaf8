package io.rowhold.internal.engine.routine;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A loop as a graph. A call starts at node 0, and ends at an {@link Next.Exit}.
 *
 * @param fed the rows that the caller gives to each call
 * @param replayable whether a call may be undone and made again with nobody the wiser. Such a call
 *     must never wait for a lock
 * @param readsMessages whether anything reads {@link Fault#text}
 * @param drawsAlone whether nothing but its own {@link Action.Draw}s uses the counters during a
 *     call
 */
public record Routine(
    List<Slot> slots,
    List<Node> nodes,
    List<RowBuffer> fed,
    Fault fault,
    boolean replayable,
    boolean readsMessages,
    boolean drawsAlone) {
  /**
   * The slots that describe a condition. The engine fills those of the routine when a node fails.
   *
   * @param origin the {@link Node#origin} of the node
   * @param report what {@link Routines#error} makes an exception of; NULL if the engine had no part
   */
  public record Fault(Slot state, Slot number, Slot text, Slot origin, Slot report) {
    public List<Slot> slots() {
      return List.of(state, number, text, origin, report);
    }
  }

  /**
   * The node that control comes to from one by only closing levels, which is an exit if it ends the
   * call.
   */
  public int exitAfter(int node) {
    return nodes.get(node).next() instanceof Next.Close close && nodes.get(node).actions().isEmpty()
        ? exitAfter(close.target())
        : node;
  }

  /** All actions, those inside others too. */
  public <T extends Action> List<T> actions(Class<T> kind) {
    return nodes.stream()
        .flatMap(Node::allActions)
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }

  /**
   * Whether a failure of the node is sure to undo all the work of its level, with nothing written
   * or read on the way. The node then needs no savepoint of its own.
   */
  public boolean failureUndoesLevel(Node failing) {
    Set<Integer> seen = new HashSet<>();
    Deque<Integer> open = new ArrayDeque<>(List.of(failing.onError()));
    while (!open.isEmpty()) {
      Node node = nodes.get(open.pop());
      Next next = node.next();
      if (!node.actions().stream().allMatch(Action.Let.class::isInstance)) {
        return false;
      } else if (next instanceof Next.Goto || next instanceof Next.Branch) {
        next.targets().stream().filter(seen::add).forEach(open::push);
      } else if (!(next instanceof Next.Close close && close.undo())
          && !(next instanceof Next.Exit exit && exit.discardsWork())) {
        return false;
      }
    }
    return true;
  }
}
