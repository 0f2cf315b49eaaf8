package io.rowhold.internal.postgres.routine;

import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Next;
import io.rowhold.internal.engine.routine.Node;
import io.rowhold.internal.engine.routine.Routine;
import io.rowhold.internal.engine.routine.RowBuffer;
import io.rowhold.internal.engine.routine.Slot;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes a routine's graph as one block of PL/pgSQL, which has no goto. A variable holds the label
 * of the next node, and a loop tests it. Each level is an exception block, and so a subtransaction,
 * with a loop for the nodes of its depth. A node that only one other leads to is written in place.
 */
final class RoutineWriter {
  /** Labels of one depth lie in one range, so that a single test finds those of a deeper level. */
  private static final int LABELS_A_LEVEL = 1_000_000;

  /** Bounds the nesting of IFs, and this class's own recursion. */
  private static final int MOST_IN_PLACE = 60;

  private static final int CALL_MILLIS = 500;

  private final Routine routine;
  private final List<Node> nodes;
  private final Code code = new Code();
  private final Draws draws;
  private final Actions actions;
  private final int[] predecessors;
  private final Set<Integer> labelled = new LinkedHashSet<>();

  private final String next = code.variable("next", "integer := 0");
  private final String running = code.variable("running", "integer");
  private final String afterFault = code.variable("after_fault", "integer");
  private final String afterGraveFault = code.variable("after_grave_fault", "integer");
  private final String undoing = code.variable("undoing", "boolean := false");
  private final String start = code.variable("start", "timestamptz := clock_timestamp()");
  private final String checkpoints = code.variable("checkpoints", "bigint := 0");
  private final String lastCheckpoint = code.variable("last_checkpoint", "bigint");
  private final String statements = code.variable("statements", "bigint := 0");

  /** A call must stay well within a statement_timeout that each of its statements would keep. */
  private final String deadline =
      code.variable(
          "deadline",
          "timestamptz := rowhold_start + least(interval '"
              + CALL_MILLIS
              + "ms', nullif(CAST(current_setting('statement_timeout') AS interval), '0') / 8)");

  private final String innerDeadline =
      code.variable(
          "inner_deadline", "timestamptz := rowhold_deadline + (rowhold_deadline - rowhold_start)");

  private RoutineWriter(Routine routine) {
    this.routine = routine;
    this.nodes = routine.nodes();
    this.draws = new Draws(routine, code);
    this.actions = new Actions(routine, code, draws);
    this.predecessors = new int[nodes.size()];
  }

  /**
   * The block reads the number of its last checkpoint, its shared slots and its fed columns from
   * the cursor {@code name_in}. The cursor {@code name_out} then has its exit, its counts and its
   * shared slots, and {@code name_N} the rows of the buffer N if it returns that.
   *
   * @param name SQL for the start of the cursors' names
   */
  static String write(Routine routine, String name) {
    RoutineWriter writer = new RoutineWriter(routine);
    writer.chooseLabels();
    writer.body(name);
    return writer.code.toBlock();
  }

  private void body(String name) {
    routine.slots().forEach(code::slot);
    String cursor = code.variable("cursor", "refcursor");
    String shared =
        routine.slots().stream()
            .filter(Slot::shared)
            .map(slot -> ", " + code.slot(slot))
            .collect(Collectors.joining());
    String fed =
        routine.fed().stream().map(rows -> ", " + columns(rows)).collect(Collectors.joining());
    code.line(
        "%1$s := '%2$s_in'; FETCH %1$s INTO %3$s%4$s%5$s; CLOSE %1$s;",
        cursor, name, lastCheckpoint, shared, fed);
    level(0);
    draws.store();
    for (int exit = 0; exit < nodes.size(); exit++) {
      for (RowBuffer rows :
          nodes.get(exit).next() instanceof Next.Exit end ? end.returned() : List.<RowBuffer>of()) {
        code.line(
            "IF %1$s = %2$d THEN %3$s := '%4$s_%5$d'; OPEN %3$s FOR SELECT * FROM unnest(%6$s); END IF;",
            next, exit, cursor, name, rows.index(), columns(rows));
      }
    }
    code.line(
        "%1$s := '%2$s_out'; OPEN %1$s FOR SELECT %3$s, %4$s, %5$s%6$s;",
        cursor, name, next, checkpoints, statements, shared);
  }

  private String columns(RowBuffer rows) {
    return IntStream.range(0, rows.types().size())
        .mapToObj(i -> code.column(rows, i))
        .collect(Collectors.joining(", "));
  }

  /** The labels of the usual paths come first, so that a turn tests few others. */
  private void chooseLabels() {
    predecessors[0] = 2;
    for (Node node : nodes) {
      boolean crossesLevels = node.next() instanceof Next.Open || node.next() instanceof Next.Close;
      node.next().targets().forEach(target -> predecessors[target] += crossesLevels ? 2 : 1);
      node.errorTargets().forEach(target -> predecessors[target] += 2);
    }
    int[] inPlace = new int[nodes.size()];
    for (int index : NodeOrder.of(nodes)) {
      if (predecessors[index] > 1 || inPlace[index] >= MOST_IN_PLACE) {
        labelled.add(index);
        inPlace[index] = 0;
      }
      nodes.get(index).next().targets().forEach(target -> inPlace[target] = inPlace[index] + 1);
    }
  }

  private void level(int depth) {
    List<Integer> unguarded =
        IntStream.range(0, nodes.size())
            .filter(
                i ->
                    nodes.get(i).depth() == depth
                        && nodes.get(i).canFail()
                        && routine.failureUndoesLevel(nodes.get(i)))
            .boxed()
            .toList();
    boolean catches = depth > 0 || !unguarded.isEmpty();
    code.line("<<rowhold_level%d>> LOOP", depth);
    if (catches) {
      draws.save("_level" + depth);
    }
    code.line("BEGIN <<rowhold_run%d>> LOOP", depth);
    List<Integer> own =
        labelled.stream().filter(index -> nodes.get(index).depth() == depth).toList();
    for (int index : own) {
      code.line("IF %s = %d THEN", next, label(index));
      node(index, own.subList(own.indexOf(index) + 1, own.size()));
      code.line("END IF;");
    }
    code.line("IF %s = %d THEN", next, faultLabel(depth));
    Faults.describe(routine, start, code);
    code.line(
        "%s := CASE WHEN %s THEN %s ELSE %s END; END IF;",
        next, Faults.isGrave(routine, code), afterGraveFault, afterFault);
    if (nodes.stream().anyMatch(node -> node.depth() > depth)) {
      code.line("IF %s >= %d THEN", next, (depth + 1) * LABELS_A_LEVEL);
      level(depth + 1);
      code.line("END IF;");
    }
    code.line("END LOOP;");
    if (catches) {
      catchForLevel(depth, unguarded);
    }
    code.line("END; END LOOP;");
  }

  /** After a node's failure the level begins afresh, and its handler soon undoes it by itself. */
  private void catchForLevel(int depth, List<Integer> unguarded) {
    code.line("EXCEPTION WHEN %s THEN", caught());
    draws.restore("_level" + depth);
    actions.forgetLocks();
    code.line(
        "IF %1$s AND SQLSTATE = 'P0001' THEN %1$s := false; EXIT rowhold_level%2$d; END IF;",
        undoing, depth);
    Faults.capture(code);
    code.line("CASE %s", running);
    for (int index : unguarded) {
      code.line("WHEN %d THEN", index);
      goToFault(nodes.get(index));
    }
    code.line("WHEN -1 THEN RAISE; ELSE RAISE; END CASE;");
  }

  /**
   * Writes a node and those that follow it in place. {@code later} are the labels tested after it.
   */
  private void node(int index, List<Integer> later) {
    Node node = nodes.get(index);
    work(index);
    Next after = node.next();
    if (after instanceof Next.Goto jump) {
      goTo(jump.target(), node, later);
    } else if (after instanceof Next.Branch branch) {
      branch(code.expression(branch.condition()), branch.ifTrue(), branch.otherwise(), node, later);
    } else if (after instanceof Next.Checkpoint checkpoint) {
      code.line("%1$s := %1$s + 1;", checkpoints);
      branch(stops(checkpoint.kind()), checkpoint.stop(), checkpoint.target(), node, later);
    } else if (after instanceof Next.Open open) {
      code.line("%s := %d;", next, label(open.target()));
    } else if (after instanceof Next.Close close) {
      code.line("%s := %d;", next, label(close.target()));
      if (close.undo()) {
        code.line("%s := true; RAISE EXCEPTION 'undo';", undoing);
      } else {
        code.line("EXIT rowhold_level%d;", node.depth());
      }
    } else {
      code.line("%s := %d; EXIT rowhold_level0;", next, index);
    }
  }

  private void work(int index) {
    Node node = nodes.get(index);
    boolean guarded = node.canFail() && !routine.failureUndoesLevel(node);
    boolean drawsNumbers = node.allActions().anyMatch(Action.Draw.class::isInstance);
    long trips = node.allActions().filter(Action::isStatement).count();
    if (trips > 0) {
      code.line("%1$s := %1$s + %2$d;", statements, trips);
    }
    if (guarded) {
      if (drawsNumbers) {
        draws.save("_node");
      }
      code.line("BEGIN");
    } else if (node.canFail()) {
      code.line("%s := %d;", running, index);
    }
    node.actions().forEach(actions::write);
    if (guarded) {
      code.line("EXCEPTION WHEN %s THEN", caught());
      Faults.capture(code);
      if (drawsNumbers) {
        draws.restore("_node");
      }
      actions.forgetLocks();
      goToFault(node);
      code.line("CONTINUE rowhold_run%d; END;", node.depth());
    }
  }

  private void goToFault(Node node) {
    code.line(
        "%s := %d; %s := %d; %s := %d; %s := %d;",
        code.slot(routine.fault().origin()),
        node.origin(),
        afterFault,
        label(node.onError()),
        afterGraveFault,
        label(node.onGraveError()),
        next,
        faultLabel(node.depth()));
  }

  private void branch(String condition, int ifTrue, int otherwise, Node from, List<Integer> later) {
    code.line("IF %s THEN", condition);
    goTo(ifTrue, from, later);
    code.line("ELSE");
    goTo(otherwise, from, later);
    code.line("END IF;");
  }

  private void goTo(int target, Node from, List<Integer> later) {
    if (!labelled.contains(target)) {
      node(target, later);
      return;
    }
    code.line("%s := %d;", next, label(target));
    if (!later.contains(target)) {
      code.line("CONTINUE rowhold_run%d;", from.depth());
    }
  }

  private String stops(Next.Checkpoint.Kind kind) {
    StringJoiner reasons = new StringJoiner(" OR ");
    reasons.add(
        "clock_timestamp() > " + (kind == Next.Checkpoint.Kind.INNER ? innerDeadline : deadline));
    for (RowBuffer rows :
        kind == Next.Checkpoint.Kind.INNER ? List.<RowBuffer>of() : routine.fed()) {
      reasons.add(
          "("
              + code.slot(rows.taken())
              + " >= "
              + code.slot(rows.size())
              + (kind == Next.Checkpoint.Kind.HEAD ? " AND NOT " + code.slot(rows.complete()) : "")
              + ")");
    }
    return String.format(
        Locale.ROOT, "%1$s >= %2$s OR (%1$s > 1 AND (%3$s))", checkpoints, lastCheckpoint, reasons);
  }

  /** A cancel that undoes a whole replayable call is as if it had come a moment sooner. */
  private String caught() {
    return routine.replayable()
        ? "OTHERS OR assert_failure"
        : "OTHERS OR assert_failure OR query_canceled";
  }

  private int label(int node) {
    return nodes.get(node).depth() * LABELS_A_LEVEL + node;
  }

  private static int faultLabel(int depth) {
    return (depth + 1) * LABELS_A_LEVEL - 1;
  }
}
