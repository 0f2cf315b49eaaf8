package io.rowhold.internal.feature.procedure;

import io.rowhold.internal.sql.tree.ControlStatement.Step;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list of statements. Each is compiled when it is first reached, and its errors go to the
 * handlers.
 */
final class Steps implements Action {
  private final List<Step> steps;
  private final Compiler compiler;
  private final @Nullable Action[] actions;

  Steps(List<Step> steps, Compiler compiler) {
    this.steps = steps;
    this.compiler = compiler;
    this.actions = new Action[steps.size()];
  }

  @Override
  public @Nullable Jump run() throws SQLException {
    for (int i = 0; i < actions.length; i++) {
      Jump jump;
      try {
        Action action = actions[i];
        jump = (action == null ? compile(i) : action).run();
      } catch (Handlers.Unhandled passing) {
        throw passing;
      } catch (SQLException e) {
        Raised condition = Raised.of(e);
        condition.placeAt(steps.get(i).position());
        if (!compiler.run().mayHandle(condition.error())) {
          throw new Handlers.Unhandled(condition);
        }
        jump = compiler.handlers().raise(condition, 0);
      }
      if (jump != null) {
        return jump;
      }
    }
    return null;
  }

  private Action compile(int index) throws SQLException {
    Action action = compiler.compile(steps.get(index).statement());
    actions[index] = action;
    return action;
  }
}
