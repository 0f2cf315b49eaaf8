package io.rowhold.internal.engine.routine;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.ForUpdate;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One piece of a node's work. Expressions and statements are bound, and their parameters are slots.
 */
public sealed interface Action {
  /** Stores a value of a type as an assignment does: it rounds, pads or refuses. */
  record Let(Slot target, Expression value, DataType type) implements Action {}

  /**
   * Stores the time of day, or else that of the source, without the digits that the target lacks.
   */
  record Clock(Slot target, @Nullable Slot source) implements Action {}

  /** Fails with an error unless the condition is true. */
  record Require(Expression condition, SQLException error, @Nullable Slot detail)
      implements Action {
    /** Stands in the error's message for the value of the detail. */
    public static final String DETAIL = "{detail}";
  }

  record Lock(Locks.Request request) implements Action {}

  /**
   * Runs a query or a write, and counts its rows.
   *
   * @param into slots of the types of its result, which get one of its rows
   * @param single whether it is sure to have one row at most
   */
  record Run(DataStatement statement, List<Slot> into, Slot count, boolean single)
      implements Action {}

  /** Locks the row that has a primary key as a write would, and reads its newest version. */
  record LockAndRead(
      Table table,
      Name alias,
      List<Slot> key,
      List<Expression> values,
      List<Slot> into,
      Slot count,
      ForUpdate.IfLocked ifLocked)
      implements Action {}

  /**
   * Follows a row from one of its {@link RowVersions}, locks it, and sets the key to its present
   * one, or to NULLs if it is gone.
   */
  record Follow(Table table, Slot version, List<Slot> key, ForUpdate.IfLocked ifLocked)
      implements Action {}

  /** Whether this transaction made the latest change to the row that has a primary key. */
  record IsOwnChange(Table table, List<Slot> key, Slot answer) implements Action {}

  /** Runs a query into a buffer. If it has more than the most rows, the buffer gets one more. */
  record Fill(RowBuffer rows, DataStatement.Select query, int most) implements Action {
    public static final int ALL = Integer.MAX_VALUE;
  }

  /** Copies the first row that is not yet taken into slots of its types. It stays untaken. */
  record Peek(RowBuffer rows, List<Slot> into) implements Action {}

  /**
   * Draws a counter's next value.
   *
   * @param scope each value in the type of its column
   * @param moment a date or a timestamp, if one is given
   */
  record Draw(Drawing counter, List<Slot> scope, @Nullable Slot moment, Slot value)
      implements Action {}

  record When(Expression condition, List<Action> actions) implements Action {}

  record While(Expression condition, List<Action> actions) implements Action {}

  /**
   * Runs actions, and undoes their work unless a condition is then true. Slots keep their values.
   */
  record Tentative(List<Action> actions, Expression keptIf) implements Action {}

  default Stream<Action> withInner() {
    List<Action> inner =
        this instanceof When when
            ? when.actions()
            : this instanceof While loop
                ? loop.actions()
                : this instanceof Tentative trial ? trial.actions() : List.of();
    return Stream.concat(Stream.of(this), inner.stream().flatMap(Action::withInner));
  }

  /** Whether the interpreter would make a round trip for it. */
  default boolean isStatement() {
    return this instanceof Run
        || this instanceof LockAndRead
        || this instanceof Fill
        || this instanceof Draw;
  }
}
