package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Next;
import io.rowhold.internal.engine.routine.Node;
import io.rowhold.internal.sql.tree.Expression;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The nodes of a routine that is being made, and the states that still wait for theirs. */
final class Graph {
  private final List<Node> nodes = new ArrayList<>();
  private final Map<State, Integer> byState = new HashMap<>();
  private final Deque<State> waiting = new ArrayDeque<>();

  /** The node at which a state begins. It is filled in later. */
  int of(State state) {
    return byState.computeIfAbsent(
        state,
        unused -> {
          waiting.add(state);
          return add(state.depth(), List.of(), new Next.Exit(false, List.of()));
        });
  }

  @Nullable State nextWaiting() {
    return waiting.poll();
  }

  void define(State state, int first) {
    nodes.set(of(state), plain(state.depth(), List.of(), new Next.Goto(first)));
  }

  int size() {
    return nodes.size();
  }

  int add(Node node) {
    nodes.add(node);
    return nodes.size() - 1;
  }

  /** A node whose actions can't fail. */
  int add(int depth, List<Action> actions, Next next) {
    return add(plain(depth, actions, next));
  }

  int then(State state, List<Action> actions, int next) {
    return add(state.depth(), actions, new Next.Goto(next));
  }

  int branch(State state, Expression condition, int ifTrue, int otherwise) {
    return add(state.depth(), List.of(), new Next.Branch(condition, ifTrue, otherwise));
  }

  /** Closes the levels from one depth down to another, and then goes to a node. */
  int close(int from, int to, boolean undo, int target) {
    int next = target;
    for (int depth = to + 1; depth <= from; depth++) {
      next = add(depth, List.of(), new Next.Close(undo, next));
    }
    return next;
  }

  /**
   * The nodes, with each jump led past those that do nothing. One that can't be reached is made to.
   */
  List<Node> finish() {
    List<Node> direct =
        nodes.stream()
            .map(
                node ->
                    new Node(
                        node.depth(),
                        node.actions(),
                        node.next().through(this::skipEmpty),
                        node.canFail() ? skipEmpty(node.onError()) : Node.CANNOT_FAIL,
                        node.canFail() ? skipEmpty(node.onGraveError()) : Node.CANNOT_FAIL,
                        node.origin()))
            .toList();
    BitSet reached = new BitSet();
    Deque<Integer> open = new ArrayDeque<>(List.of(0));
    while (!open.isEmpty()) {
      int index = open.pop();
      if (!reached.get(index)) {
        reached.set(index);
        open.addAll(direct.get(index).next().targets());
        open.addAll(direct.get(index).errorTargets());
      }
    }
    return IntStream.range(0, direct.size())
        .mapToObj(
            i ->
                reached.get(i)
                    ? direct.get(i)
                    : plain(0, List.of(), new Next.Exit(false, List.of())))
        .toList();
  }

  /** A loop of empty nodes, as in LOOP END LOOP, is gone round once. */
  private int skipEmpty(int start) {
    int index = start;
    for (int hops = 0;
        hops < nodes.size()
            && nodes.get(index).actions().isEmpty()
            && nodes.get(index).next() instanceof Next.Goto jump;
        hops++) {
      index = jump.target();
    }
    return index;
  }

  private static Node plain(int depth, List<Action> actions, Next next) {
    return new Node(depth, actions, next, Node.CANNOT_FAIL, Node.CANNOT_FAIL, 0);
  }
}
