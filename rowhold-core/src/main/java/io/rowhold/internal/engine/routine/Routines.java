package io.rowhold.internal.engine.routine;

import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An engine's way to run loops by itself. Each call that reaches it is made inside a statement. */
public interface Routines {
  /** For which values an assignment stores or refuses just as the interpreter's does. */
  enum Fidelity {
    ALL_VALUES,
    /** It refuses some that the interpreter would store, and in other words. */
    USUAL_VALUES,
    NONE
  }

  Fidelity fidelity(DataType value, Slot target);

  /** Whether a routine can hold this bound expression or statement. */
  boolean canHold(Object tree);

  /**
   * Whether a commit does something for writes to the table, such as to test a deferred constraint.
   */
  boolean actsAtCommit(Table table) throws SQLException;

  ArrayStatements arrays();

  /** An expression whose text changes with the search path and the role. */
  Expression names();

  /** Makes no round trip. An earlier routine is given back if it is the same, and else closed. */
  Loaded load(Routine routine, @Nullable Loaded earlier) throws SQLException;

  /**
   * The error of a {@link Routine.Fault#report}.
   *
   * @param failed the actions of the node that it arose in
   */
  SQLException error(Object report, List<Action> failed) throws SQLException;

  /** A routine that is ready to be called. */
  interface Loaded extends AutoCloseable {
    /**
     * Runs it, for a fraction of a second unless a turn takes longer.
     *
     * @param values one for each slot
     * @param fed the rows for each of {@link Routine#fed}
     * @param lastCheckpoint the number of the checkpoint to stop at, counted from 1
     */
    Result call(@Nullable Object[] values, List<List<@Nullable Object[]>> fed, long lastCheckpoint)
        throws SQLException;

    /** Gives all the rows of a buffer that the latest call has returned. Ask once for each. */
    void read(RowBuffer rows, RowSink sink) throws SQLException;

    /** Makes sure that nothing of it stays in the engine once the transaction is over. */
    @Override
    void close();
  }

  /**
   * How a call has ended.
   *
   * @param exit the node
   * @param values one for each slot, of which the shared ones count
   * @param checkpoints how many it reached
   * @param statements about how many round trips the interpreter would have made
   */
  @SuppressWarnings("ArrayRecordComponent") // None is compared.
  record Result(int exit, @Nullable Object[] values, long checkpoints, long statements) {}
}
