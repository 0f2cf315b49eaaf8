package io.rowhold.internal.feature.procedure.ir;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.Statement;
import java.util.stream.Stream;

/**
 * An instruction in its surroundings.
 *
 * @param region the innermost one around it in the text
 * @param handlers those that its conditions may reach
 * @param resume where a CONTINUE handler goes on: after the whole statement that it is part of
 */
public record Step(
    Instruction instruction,
    Scope scope,
    Region region,
    Handlers handlers,
    Position position,
    Label resume) {
  /** Those that it executes: one, those of a request, or none. */
  public Stream<Statement> statements() {
    if (!(instruction instanceof Instruction.Execute execute)) {
      return Stream.empty();
    }
    return execute.statement() instanceof ControlStatement.Request request
        ? request.steps().stream().map(ControlStatement.Step::statement)
        : Stream.of(execute.statement());
  }
}
