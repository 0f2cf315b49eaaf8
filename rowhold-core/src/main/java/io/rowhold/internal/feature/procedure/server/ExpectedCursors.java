package io.rowhold.internal.feature.procedure.server;

import io.rowhold.internal.feature.cursor.CursorTransfers;
import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.cursor.KeyedQuery;
import io.rowhold.internal.feature.procedure.interpret.Activation;
import io.rowhold.internal.feature.procedure.ir.CursorDeclaration;
import io.rowhold.internal.feature.procedure.ir.Instruction;
import io.rowhold.internal.feature.procedure.ir.Loop;
import io.rowhold.internal.feature.procedure.ir.Program;
import io.rowhold.internal.feature.procedure.ir.Region;
import io.rowhold.internal.feature.procedure.ir.Step;
import io.rowhold.internal.feature.procedure.translate.Inquiries;
import io.rowhold.internal.feature.procedure.translate.OpenCursors;
import io.rowhold.internal.feature.procedure.translate.Workplace;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.plan.StatementPlan;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The cursors that will be open at a loop's head, as far as the program's text tells. */
final class ExpectedCursors implements OpenCursors {
  private final Activation run;
  private final Workplace place;
  private final Set<CursorDeclaration> open = new LinkedHashSet<>();

  /** Gives the FOR loops around the loop their variables, and the loop itself too. */
  ExpectedCursors(Loop loop, Activation run, Workplace place) throws SQLException {
    this.run = run;
    this.place = place;
    Program program = run.program();
    for (Step step : program.steps().subList(0, loop.head().address())) {
      Instruction instruction = step.instruction();
      if (instruction instanceof Instruction.Open opening) {
        open.add(opening.cursor());
      } else if (instruction instanceof Instruction.OpenRows rows) {
        open.add(rows.cursor());
      } else if (instruction instanceof Instruction.Execute execute
          && execute.statement() instanceof CursorStatement.Close close) {
        open.remove(step.region().cursor(close.cursor()));
      }
    }
    Region region = program.step(loop.head().address()).region();
    open.removeIf(cursor -> !region.isWithin(cursor.owner()));
    for (Instruction.OpenRows rows : program.all(Instruction.OpenRows.class)) {
      if (open.contains(rows.cursor())) {
        run.frame().declareRow(rows.cursor(), columns(rows.cursor()));
      }
    }
  }

  @Override
  public boolean isOpen(CursorDeclaration cursor) {
    return open.contains(cursor);
  }

  @Override
  public CursorTransfers.Shape shapeOf(CursorDeclaration cursor)
      throws CursorTransfers.Unsuited, SQLException {
    return new CursorTransfers.Shape(
        columns(cursor),
        isUpdatable(cursor)
            ? place
                .cursors()
                .bindAny(query(cursor), run.services().cursors().rules(), binding(cursor))
            : null);
  }

  @Override
  public Map<Declaration, CursorTransfers.Bystander> updatable() throws SQLException {
    Map<Declaration, CursorTransfers.Bystander> all = new LinkedHashMap<>();
    for (CursorDeclaration cursor : open) {
      try {
        KeyedQuery query = isUpdatable(cursor) ? shapeOf(cursor).query() : null;
        if (query != null) {
          all.put(
              run.frame().declaration(cursor),
              new CursorTransfers.Bystander(
                  cursor.statement().cursor(), query.table(), run.program().writesThrough(cursor)));
        }
      } catch (CursorTransfers.Unsuited unsuited) {
        // The step that fetches from it gives the reason.
      }
    }
    return all;
  }

  private boolean isUpdatable(CursorDeclaration cursor) {
    return place.cursors().opensUpdatable(run.frame().declaration(cursor));
  }

  private List<ResultColumn> columns(CursorDeclaration cursor) throws SQLException {
    StatementPlan plan =
        StatementPlan.of(
            DataStatement.Select.of(query(cursor).query()), binding(cursor), place.connection());
    return plan.labelled(
        Inquiries.describe(
            ((DataStatement.Select) plan.bound().tree()).query(), place.connection()));
  }

  private Binding binding(CursorDeclaration cursor) {
    return new Binding(place.inputs(), run.frame().variables(cursor.scope()));
  }

  private static DataStatement.Select query(CursorDeclaration cursor) throws SQLException {
    if (cursor.statement().query() instanceof DataStatement.Select select) {
      return select;
    }
    throw Condition.NOT_PREPARED.error(
        "The columns of the cursor "
            + cursor.statement().cursor()
            + " are known only once it is open.");
  }
}
