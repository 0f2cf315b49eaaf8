package io.rowhold.internal.feature.procedure.interpret;

import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.feature.cursor.OpenCursor;
import io.rowhold.internal.feature.procedure.ir.CursorDeclaration;
import io.rowhold.internal.feature.procedure.ir.Instruction;
import io.rowhold.internal.feature.procedure.ir.Step;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DynamicStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;

/** Does the steps of one run that set the status: SQL, whether static or dynamic, and CALL. */
record SqlSteps(Activation run) {
  Done execute(Statement statement, Step step) throws SQLException {
    Variables variables = run.frame().variables(step.scope());
    Declarations cursors = run.frame().cursors(step.region());
    if (statement instanceof DynamicStatement dynamic) {
      return run.dynamicSql().execute(dynamic, variables, cursors);
    } else if (statement instanceof ControlStatement.Request) {
      return run.together(step.statements().toList(), index -> variables, cursors);
    }
    Done done = run.sql(statement, variables, cursors);
    return statement instanceof CursorStatement.Open open
        ? new Done(opened(cursors.get(open.cursor())).rowCount(), false)
        : done;
  }

  Done open(Instruction.Open open, Step step) throws SQLException {
    CursorDeclaration cursor = open.cursor();
    Name prepared = cursor.use().prepared();
    if (prepared != null) {
      CursorStatement.Declare declared = cursor.statement();
      Declaration declaration =
          new Declaration(
              new CursorStatement.Declare(
                  declared.cursor(),
                  declared.scroll(),
                  declared.hold(),
                  run.dynamicSql().query(prepared)),
              Arguments.NONE,
              false,
              false);
      declaration.markDynamic();
      run.frame().redeclare(cursor, declaration);
    }
    Done done;
    try {
      done = execute(open.statement(), step);
    } catch (SQLException e) {
      throw prepared == null ? e : Raised.of(e).unplaced();
    }
    if (cursor.use().receiver() != null) {
      run.resultSets()
          .opened(opened(run.frame().declaration(cursor)), cursor.owner(), cursor.use().receiver());
    }
    return done;
  }

  private OpenCursor opened(Declaration declaration) throws SQLException {
    return declaration.openOn(run.services().connections().current());
  }
}
