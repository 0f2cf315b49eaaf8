package io.rowhold.internal.feature.procedure.ir;

import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells whether anything reads the status that a statement leaves, before the next one sets it. */
public final class StatusUse {
  private static final Set<Name> NAMES =
      Program.STATUS.stream().map(Local::name).collect(Collectors.toSet());

  private StatusUse() {}

  /** A condition on the way sets the status too, so handlers need not be followed. */
  public static boolean isReadAfter(Program program, int address) {
    Set<Integer> seen = new HashSet<>();
    Deque<Integer> open =
        new ArrayDeque<>(List.of(address + 1, program.step(address).resume().address()));
    while (!open.isEmpty()) {
      int at = open.pop();
      if (at < program.steps().size() && seen.add(at)) {
        Instruction instruction = program.step(at).instruction();
        if (reads(instruction)) {
          return true;
        }
        open.addAll(successors(instruction, at));
      }
    }
    return false;
  }

  /** A cursor's query may name a status variable, and is far from the steps that run it. */
  private static boolean reads(Instruction instruction) {
    if (instruction instanceof Instruction.Execute execute) {
      return execute.statement() instanceof CursorStatement.Open || mentions(execute.statement());
    } else if (instruction instanceof Instruction.Test test) {
      return mentions(test.condition());
    } else if (instruction instanceof Instruction.Assign assign) {
      return mentions(assign.value());
    } else if (instruction instanceof Instruction.Initialize declare) {
      return declare.value() != null && mentions(declare.value());
    }
    return !(instruction instanceof Instruction.Jump
        || instruction instanceof Instruction.Enter
        || instruction instanceof Instruction.Turn
        || instruction instanceof Instruction.NextRow);
  }

  /** Whether a statement or an expression names a status variable. */
  public static boolean mentions(Object tree) {
    return Nodes.find(tree, Name.class).stream().anyMatch(NAMES::contains);
  }

  private static List<Integer> successors(Instruction instruction, int at) {
    if (instruction instanceof Instruction.Execute) {
      return List.of();
    } else if (instruction instanceof Instruction.Jump jump) {
      return List.of(jump.target().address());
    } else if (instruction instanceof Instruction.Test test) {
      return List.of(at + 1, test.otherwise().address());
    }
    return instruction instanceof Instruction.NextRow next
        ? List.of(at + 1, next.atEnd().address())
        : List.of(at + 1);
  }
}
