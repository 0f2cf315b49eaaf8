package io.rowhold.internal.runtime.waits;

import io.rowhold.internal.engine.Contender;
import io.rowhold.internal.engine.Waits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Who waits for whom. Its nodes are <em>drivers</em>: a session, or a thread that drives several
 * sessions. While one connection of a driver waits, none of its others can free a lock.
 */
final class WaitGraph {
  private record Edge(Waits.Wait from, Contender blocker, Waits.Wait to) {}

  private final Function<Contender, String> drivers;
  private final Map<String, Waits.Wait> byDriver = new HashMap<>();

  private WaitGraph(Collection<Waits.Wait> waits, Function<Contender, String> drivers) {
    this.drivers = drivers;
    waits.forEach(wait -> byDriver.put(drivers.apply(wait.waiter()), wait));
  }

  /** Hangs whose victims, taken together, leave no cycle. */
  static List<Hang> hangs(Collection<Waits.Wait> waits, Function<Contender, String> drivers) {
    WaitGraph graph = new WaitGraph(waits, drivers);
    List<Hang> hangs = new ArrayList<>();
    graph.takeSelfWaits(hangs);
    // One who merely stands in a queue within a deadlock would be rolled back in vain.
    graph.takeCycles(false, hangs);
    graph.takeCycles(true, hangs);
    return hangs;
  }

  private void takeSelfWaits(List<Hang> hangs) {
    for (Waits.Wait wait : List.copyOf(byDriver.values())) {
      edges(wait, false).stream()
          .filter(edge -> edge.to().equals(wait))
          .findFirst()
          .ifPresent(edge -> take(List.of(edge), hangs));
    }
  }

  /** The first in the order of victims that lies on a cycle is that cycle's victim. */
  private void takeCycles(boolean throughQueues, List<Hang> hangs) {
    for (Waits.Wait wait : byDriver.values().stream().sorted(Hang.VICTIM_FIRST).toList()) {

      List<Edge> cycle = shortestCycle(wait, throughQueues);
      if (!cycle.isEmpty()) {
        take(cycle, hangs);
      }
    }
  }

  private void take(List<Edge> cycle, List<Hang> hangs) {
    hangs.add(
        new Hang(
            cycle.stream().map(Edge::from).toList(), cycle.stream().map(Edge::blocker).toList()));
    byDriver.remove(drivers.apply(cycle.get(0).from().waiter()));
  }

  /** Empty if the wait is on no cycle. */
  private List<Edge> shortestCycle(Waits.Wait start, boolean throughQueues) {
    IdentityHashMap<Waits.Wait, Edge> reachedBy = new IdentityHashMap<>();
    Deque<Waits.Wait> frontier = new ArrayDeque<>(List.of(start));
    while (!frontier.isEmpty() && !reachedBy.containsKey(start)) {
      for (Edge edge : edges(frontier.remove(), throughQueues)) {
        if (reachedBy.putIfAbsent(edge.to(), edge) == null) {
          frontier.add(edge.to());
        }
      }
    }
    Deque<Edge> cycle = new ArrayDeque<>();
    for (Edge edge = reachedBy.remove(start); edge != null; edge = reachedBy.remove(edge.from())) {
      cycle.addFirst(edge);
    }
    return List.copyOf(cycle);
  }

  private List<Edge> edges(Waits.Wait wait, boolean throughQueues) {
    List<Contender> blockers = new ArrayList<>(wait.holders());
    if (throughQueues) {
      blockers.addAll(wait.ahead());
    }
    List<Edge> edges = new ArrayList<>();
    for (Contender blocker : blockers) {
      Waits.Wait next = byDriver.get(drivers.apply(blocker));
      // A server may show a connection's own workers as waiting for each other.
      if (next != null && !blocker.id().equals(wait.waiter().id())) {
        edges.add(new Edge(wait, blocker, next));
      }
    }
    return edges;
  }
}
