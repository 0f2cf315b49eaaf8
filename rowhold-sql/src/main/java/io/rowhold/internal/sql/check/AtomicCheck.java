package io.rowhold.internal.sql.check;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.Nodes;

/** Checks what only an atomic block may hold, and what it may not. */
final class AtomicCheck {
  private AtomicCheck() {}

  static void check(ControlStatement.Block block, Findings findings) {
    for (ControlStatement.Step step : block.steps()) {
      if (step.statement() instanceof ConditionStatement.DeclareHandler handler
          && handler.kind() == ConditionStatement.HandlerKind.UNDO) {
        if (!block.atomic()) {
          findings.add(
              step.position()
                  .mark(
                      Condition.SYNTAX_ERROR.error(
                          "An UNDO handler undoes its block, which must be atomic. Write BEGIN ATOMIC, or use an EXIT handler.")));
        }
      } else if (block.atomic()) {
        // An atomic block inside this one reports its own steps.
        for (ControlStatement.Step inner :
            Nodes.find(step, ControlStatement.Step.class, AtomicCheck::isNoAtomicBlock)) {
          if (inner.statement().steersTransaction()) {
            findings.add(inner.position().mark(Condition.insideAtomicBlock()));
          }
        }
      }
    }
  }

  private static boolean isNoAtomicBlock(Object node) {
    return !(node instanceof ControlStatement.Block block && block.atomic());
  }
}
