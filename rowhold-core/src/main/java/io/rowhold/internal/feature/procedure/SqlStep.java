package io.rowhold.internal.feature.procedure;

import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.cursor.OpenCursor;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DynamicStatement;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A statement of a block that sets the status: SQL, whether static or dynamic, and CALL. */
record SqlStep(Statement statement, Compiler compiler) implements Action {

  /** What a statement did. */
  record Done(long rows, boolean foundNothing) {
    static final Done NOTHING = new Done(0, false);
  }

  /** A cursor over a prepared statement gets its query at each OPEN. */
  static void declare(ControlStatement.DeclareCursor cursor, Frame frame) throws SQLException {
    frame.declareCursor(cursor.cursor(), cursor);
    Statement query =
        cursor.prepared() == null
            ? Objects.requireNonNull(cursor.query())
            : new DynamicStatement.Execute(cursor.prepared(), List.of());
    frame.cursors().add(declaration(cursor, query, frame));
  }

  @Override
  public @Nullable Jump run() throws SQLException {
    Activation run = compiler.run();
    run.caller().takeWarning();
    Done done = perform();
    SQLWarning warning = run.caller().takeWarning();
    if (done.foundNothing()) {
      return compiler
          .handlers()
          .raise(Raised.of(Condition.NO_DATA.warning("The statement found no row.")), 0);
    } else if (warning != null && isCondition(warning)) {
      return compiler.handlers().raise(Raised.of(warning), done.rows());
    }
    run.status().succeeded(done.rows());
    return null;
  }

  /** Rowhold's advice about engines and settings goes to the program only. */
  private static boolean isCondition(SQLWarning warning) {
    return Condition.CURSOR_CONFLICT.is(warning) || Condition.CURSOR_READ_ONLY.is(warning);
  }

  private Done perform() throws SQLException {
    Activation run = compiler.run();
    Frame frame = compiler.frame();
    if (statement instanceof DynamicStatement dynamic) {
      return run.dynamicSql().execute(dynamic, frame);
    } else if (statement instanceof ControlStatement.Request request) {
      return run.together(
          request.steps().stream().map(ControlStatement.Step::statement).toList(),
          index -> frame,
          frame.cursors());
    }
    return statement instanceof CursorStatement.Open open
        ? open(open, run, frame)
        : run.sql(statement, frame, frame.cursors());
  }

  private static Done open(CursorStatement.Open open, Activation run, Frame frame)
      throws SQLException {
    Frame.SpecialCursor special = frame.specialCursor(open.cursor());
    if (special != null && special.statement().prepared() != null) {
      Statement query = run.dynamicSql().query(special.statement().prepared());
      Declaration declaration = declaration(special.statement(), query, Arguments.NONE);
      declaration.markDynamic();
      special.owner().cursors().add(declaration);
      try {
        run.sql(open, frame, frame.cursors());
      } catch (SQLException e) {
        throw Raised.of(e).unplaced();
      }
    } else {
      run.sql(open, frame, frame.cursors());
    }
    OpenCursor cursor =
        frame.cursors().get(open.cursor()).openOn(run.services().connections().current());
    if (special != null && special.statement().receiver() != null) {
      run.resultSets().opened(cursor, special.owner(), special.statement().receiver());
    }
    return new Done(cursor.rowCount(), false);
  }

  /** A result set outlasts a COMMIT between its OPEN and the procedure's end. */
  private static Declaration declaration(
      ControlStatement.DeclareCursor cursor, Statement query, Variables variables) {
    boolean hold = cursor.hold() || cursor.receiver() != null;
    return new Declaration(
        new CursorStatement.Declare(cursor.cursor(), cursor.scroll(), hold, query),
        variables,
        false,
        false);
  }
}
