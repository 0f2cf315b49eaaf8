package io.rowhold.internal.engine.routine;

import io.rowhold.internal.sql.tree.Expression;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Where control goes after a node. Nodes are known by their index. */
public sealed interface Next {
  List<Integer> targets();

  /** The same, with each target replaced. */
  default Next through(IntUnaryOperator other) {
    if (this instanceof Goto jump) {
      return new Goto(other.applyAsInt(jump.target));
    } else if (this instanceof Branch branch) {
      return new Branch(
          branch.condition, other.applyAsInt(branch.ifTrue), other.applyAsInt(branch.otherwise));
    } else if (this instanceof Open open) {
      return new Open(other.applyAsInt(open.target));
    } else if (this instanceof Close close) {
      return new Close(close.undo, other.applyAsInt(close.target));
    }
    return this instanceof Checkpoint point
        ? new Checkpoint(point.kind, other.applyAsInt(point.target), other.applyAsInt(point.stop))
        : this;
  }

  record Goto(int target) implements Next {
    @Override
    public List<Integer> targets() {
      return List.of(target);
    }
  }

  /** The condition can't fail. NULL counts as false. */
  record Branch(Expression condition, int ifTrue, int otherwise) implements Next {
    @Override
    public List<Integer> targets() {
      return List.of(ifTrue, otherwise);
    }
  }

  /** Opens one more level. */
  record Open(int target) implements Next {
    @Override
    public List<Integer> targets() {
      return List.of(target);
    }
  }

  /** Closes the innermost level, and keeps or undoes its work. */
  record Close(boolean undo, int target) implements Next {
    @Override
    public List<Integer> targets() {
      return List.of(target);
    }
  }

  /**
   * A point at which a call can end with nothing half done. They are counted as they are reached.
   * Control goes to {@code stop} at the one that the caller has named, or when the kind says so.
   */
  record Checkpoint(Kind kind, int target, int stop) implements Next {
    /** When else it stops. */
    public enum Kind {
      /** When the call's time is up, or fed rows have run out and their cursor has more. */
      HEAD,
      /** When the call's time is up, or the last of some fed rows has been taken. */
      SAVEPOINT,
      /** When the call has taken twice its time. */
      INNER
    }

    @Override
    public List<Integer> targets() {
      return List.of(target, stop);
    }
  }

  /**
   * Ends the call, with no level open.
   *
   * @param discardsWork whether the caller is going to undo all that the call has done
   * @param returned the rows that the caller may ask for
   */
  record Exit(boolean discardsWork, List<RowBuffer> returned) implements Next {
    @Override
    public List<Integer> targets() {
      return List.of();
    }
  }
}
