package io.rowhold.internal.feature.procedure.ir;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The regions that control is inside, from the innermost out. A running handler lies on top of the
 * regions in which its condition arose.
 *
 * @param resume for the action of a CONTINUE handler, the address at which it goes on
 */
public record Nest(Region region, @Nullable Nest outer, int resume) {
  static final int NOWHERE = -1;

  public Nest enter(Region inner) {
    return new Nest(inner, this, NOWHERE);
  }

  /** The innermost first. */
  public Stream<Region> regions() {
    return Stream.iterate(this, Objects::nonNull, Nest::outer).map(Nest::region);
  }

  /** The action of the handler that is running, if one is. */
  public @Nullable Region handler() {
    if (region.kind() == Region.Kind.HANDLER) {
      return region;
    }
    return outer == null ? null : outer.handler();
  }
}
