package io.rowhold.internal.feature.procedure.ir;

import io.rowhold.internal.sql.condition.Position;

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
    Label resume) {}
