package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.feature.procedure.interpret.Activation;
import io.rowhold.internal.feature.procedure.ir.Place;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run within a routine: the loop's own, or that of a procedure which is translated in place.
 *
 * @param site where the caller's CALL stands
 */
public record Invocation(Activation run, @Nullable Invocation caller, @Nullable Place site) {
  boolean isOutermost() {
    return caller == null;
  }

  Stream<Invocation> outwards() {
    return Stream.iterate(this, Objects::nonNull, Invocation::caller);
  }
}
