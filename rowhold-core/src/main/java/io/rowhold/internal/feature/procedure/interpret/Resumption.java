package io.rowhold.internal.feature.procedure.interpret;

import io.rowhold.internal.feature.procedure.ir.Place;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Where the interpreter takes over from a quicker way of running a loop. The variables, cursors and
 * savepoints are as if it had run up to there itself.
 *
 * @param failure the error of the step at that place, if that has been tried and is undone
 * @param call if the step is a CALL that has begun, how far its procedure has come
 */
public record Resumption(Place place, @Nullable SQLException failure, @Nullable Call call) {
  /** A procedure that is under way. */
  public record Call(Activation callee, Resumption at) {}
}
