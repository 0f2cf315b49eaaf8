package io.rowhold.internal.feature.procedure;

import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.feature.cursor.OpenCursor;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A FOR loop. Its end is no condition, and its fetches leave the status alone. */
final class CursorLoop implements Action {
  /** The loop's body, for a query with these columns. */
  private record Body(List<ResultColumn> columns, RowSink row, Action action) {}

  private final ControlStatement.For loop;
  private final Compiler outer;
  private final Declaration declaration;
  private @Nullable Body compiled;

  CursorLoop(ControlStatement.For loop, Compiler outer) {
    this.loop = loop;
    this.outer = outer;
    Name name = Objects.requireNonNullElse(loop.cursor(), loop.row());
    boolean writesThrough =
        loop.cursor() != null
            && Nodes.find(loop.steps(), CursorStatement.Write.class, CursorLoop::holdsSteps)
                .stream()
                .anyMatch(write -> write.cursor().equals(name));
    declaration =
        new Declaration(
            new CursorStatement.Declare(name, false, false, loop.query()),
            outer.frame(),
            writesThrough,
            false);
  }

  @Override
  public @Nullable Jump run() throws SQLException {
    Activation run = outer.run();
    OpenCursor cursor = run.guarded(() -> run.services().cursors().open(declaration));
    try (Declarations closer = new Declarations(null)) {
      closer.add(declaration);
      Body body = bodyFor(cursor.columns());
      while (cursor.fetch(false, body.row()) != null) {
        run.caller().cancellation().check();
        Jump jump = body.action().run();
        if (Loops.ends(jump, loop.label())) {
          return Loops.beyond(jump, loop.label());
        }
      }
      return null;
    }
  }

  private Body bodyFor(List<ResultColumn> columns) throws SQLException {
    if (compiled == null || !compiled.columns().equals(columns)) {
      Frame frame = outer.frame().inner(loop.row());
      if (loop.cursor() != null) {
        frame.declareCursor(loop.cursor(), null);
        frame.cursors().add(declaration);
      }
      List<Variable> variables =
          columns.stream()
              .map(column -> frame.declare(nameOf(column), column.type(), null))
              .toList();
      RowSink into =
          row -> {
            for (int i = 0; i < row.length; i++) {
              variables.get(i).set(row[i]);
            }
          };
      compiled =
          new Body(
              columns,
              into,
              new Compiler(outer.run(), frame, outer.handlers()).steps(loop.steps()));
    }
    return compiled;
  }

  /** A label has lost its quotes, so the select list says whether its case counts. */
  private Name nameOf(ResultColumn column) {
    if (loop.query().query().body() instanceof Query.Select select) {
      for (Query.Item item : select.items()) {
        if (item instanceof Query.Single single && single.name().text().equals(column.label())) {
          return single.name();
        }
      }
    }
    return Name.unquoted(column.label());
  }

  private static boolean holdsSteps(Object node) {
    return node instanceof ControlStatement
        || node instanceof ControlStatement.Step
        || node instanceof ControlStatement.Branch;
  }
}
