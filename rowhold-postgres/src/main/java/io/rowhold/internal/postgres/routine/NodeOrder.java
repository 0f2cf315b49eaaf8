package io.rowhold.internal.postgres.routine;

import io.rowhold.internal.engine.routine.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Orders the nodes of a graph so that most jumps go forward, with the paths of errors last. */
final class NodeOrder {
  private NodeOrder() {}

  /** The nodes that can be reached. One with a single predecessor comes after that. */
  static List<Integer> of(List<Node> nodes) {
    List<Integer> order = new ArrayList<>();
    BitSet seen = new BitSet();
    addFrom(0, nodes, seen, order);
    for (int i = 0; i < order.size(); i++) {
      for (int target : nodes.get(order.get(i)).errorTargets()) {
        if (!seen.get(target)) {
          addFrom(target, nodes, seen, order);
        }
      }
    }
    return order;
  }

  /** Adds the reverse of the order in which a depth-first search leaves the nodes. */
  private static void addFrom(int first, List<Node> nodes, BitSet seen, List<Integer> order) {
    Deque<Integer> finished = new ArrayDeque<>();
    Deque<Integer> path = new ArrayDeque<>(List.of(first));
    seen.set(first);
    while (!path.isEmpty()) {
      Optional<Integer> unseen =
          nodes.get(path.element()).next().targets().stream()
              .filter(target -> !seen.get(target))
              .findFirst();
      if (unseen.isPresent()) {
        seen.set(unseen.get());
        path.push(unseen.get());
      } else {
        finished.push(path.pop());
      }
    }
    order.addAll(finished);
  }
}
