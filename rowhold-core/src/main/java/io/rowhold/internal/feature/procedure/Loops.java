package io.rowhold.internal.feature.procedure;

import io.rowhold.internal.feature.data.Formula;
import io.rowhold.internal.feature.procedure.Action.Jump;
import io.rowhold.internal.runtime.connection.Cancellation;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** WHILE, LOOP and REPEAT, and how any loop takes a jump. */
final class Loops {
  private Loops() {}

  static Action loop(ControlStatement.Loop loop, Compiler compiler) throws SQLException {
    Formula whileTrue = loop.whileTrue() == null ? null : compiler.formula(loop.whileTrue());
    Formula until = loop.until() == null ? null : compiler.formula(loop.until());
    Action body = compiler.steps(loop.steps());
    Cancellation cancellation = compiler.run().caller().cancellation();
    return () -> {
      while (whileTrue == null || whileTrue.holds()) {
        cancellation.check();
        Jump jump = body.run();
        if (ends(jump, loop.label())) {
          return beyond(jump, loop.label());
        }
        if (until != null && until.holds()) {
          break;
        }
      }
      return null;
    };
  }

  static boolean ends(@Nullable Jump jump, @Nullable Name label) {
    return jump != null && !(jump.iterates() && jump.target().equals(label));
  }

  static @Nullable Jump beyond(@Nullable Jump jump, @Nullable Name label) {
    return jump == null || jump.target().equals(label) ? null : jump;
  }
}
