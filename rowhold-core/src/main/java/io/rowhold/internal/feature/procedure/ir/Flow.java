package io.rowhold.internal.feature.procedure.ir;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.tree.ConditionStatement;
import java.util.ArrayList;
import java.util.List;

/**
 * A move of control that leaves regions. The rules of jumps and handlers stand only here.
 *
 * @param left the regions to leave, the innermost first
 * @param undoes whether the atomic ones among them are undone, and not kept
 */
public record Flow(List<Region> left, boolean undoes, Place to) {
  public static Flow of(Instruction.Jump jump, Nest nest) {
    return leaving(nest, jump.into(), false, jump.target().address());
  }

  public static Flow of(Instruction.EndHandler end, Nest nest) {
    Handlers.Handler handler = end.handler();
    return handler.kind() == ConditionStatement.HandlerKind.CONTINUE
        ? leaving(nest, requireNonNull(nest.outer()).region(), false, nest.resume())
        : leaving(nest, requireNonNull(handler.block().outer()), false, end.afterBlock().address());
  }

  /**
   * The way into a handler. An error undoes each atomic block that it leaves, and then counts as
   * that block's own. An UNDO handler undoes its block for any condition.
   */
  public static Flow into(
      Handlers.Handler handler, boolean isError, Place raisedAt, Program program) {
    Region undone = null;
    if (isError || handler.kind() == ConditionStatement.HandlerKind.UNDO) {
      // The action of an UNDO handler lies outside its block's atomic region, and the others
      // inside.
      for (Nest nest = raisedAt.nest();
          !nest.region().equals(handler.action().outer());
          nest = requireNonNull(nest.outer())) {
        undone = nest.region().kind() == Region.Kind.ATOMIC ? nest.region() : undone;
      }
    }
    Step step = program.step(undone == null ? raisedAt.address() : undone.entry());
    Flow out =
        undone == null
            ? new Flow(List.of(), true, raisedAt)
            : leaving(raisedAt.nest(), step.region(), true, 0);
    int resume =
        handler.kind() == ConditionStatement.HandlerKind.CONTINUE
            ? step.resume().address()
            : Nest.NOWHERE;
    return new Flow(
        out.left,
        true,
        new Place(handler.start().address(), new Nest(handler.action(), out.to.nest(), resume)));
  }

  private static Flow leaving(Nest from, Region into, boolean undoes, int address) {
    List<Region> left = new ArrayList<>(2);
    Nest nest = from;
    for (; !nest.region().equals(into); nest = requireNonNull(nest.outer())) {
      left.add(nest.region());
    }
    return new Flow(left, undoes, new Place(address, nest));
  }
}
