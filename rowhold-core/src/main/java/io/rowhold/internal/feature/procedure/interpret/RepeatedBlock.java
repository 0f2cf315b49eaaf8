package io.rowhold.internal.feature.procedure.interpret;

import io.rowhold.internal.feature.cursor.CursorTransfers;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.spool.Spool;
import java.sql.SQLException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A block that another feature has made, and runs again and again over rows of its own. Its loops
 * keep what they have learnt from one run to the next.
 */
public final class RepeatedBlock implements AutoCloseable {
  /** Makes them for one connection. */
  public interface Maker {
    /** The block declares one cursor, and neither opens nor closes it. */
    RepeatedBlock repeated(ControlStatement.Block block, Variables variables);

    /** Whether it is a stored procedure that has no OUT parameter and no result set. */
    boolean givesNothingBack(QualifiedName procedure) throws SQLException;
  }

  private final Activation run;
  private final CursorTransfers cursors;
  private final @Nullable Shortcut[] shortcuts;

  public RepeatedBlock(Activation run, CursorTransfers cursors) {
    this.run = run;
    this.cursors = cursors;
    this.shortcuts = new Shortcut[run.program().steps().size()];
    run.markRepeated();
  }

  /**
   * Runs it, with its cursor open on these rows.
   *
   * @param hasSequel whether the turn that fetches a row goes on to the next. Only such a FETCH may
   *     be in an atomic block
   */
  public void run(Spool rows, Predicate<@Nullable Object[]> hasSequel) throws SQLException {
    cursors.adoptGroups(
        run.frame().declaration(run.program().cursors().findFirst().orElseThrow()),
        rows,
        hasSequel);
    try {
      Interpreter.run(run, null, shortcuts);
    } catch (Raised e) {
      throw e.error();
    }
  }

  @Override
  public void close() {
    Interpreter.close(shortcuts);
    run.close();
  }
}
