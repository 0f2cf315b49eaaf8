package io.rowhold.internal.feature.procedure.server;

import io.rowhold.internal.feature.cursor.CursorTransfers;
import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.procedure.interpret.Activation;
import io.rowhold.internal.feature.procedure.ir.CursorDeclaration;
import io.rowhold.internal.feature.procedure.translate.OpenCursors;
import io.rowhold.internal.feature.procedure.translate.Workplace;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;

/** The cursors that are open when a loop's turn begins. */
record ActualCursors(Activation run, Workplace place) implements OpenCursors {
  @Override
  public boolean isOpen(CursorDeclaration cursor) {
    return run.frame().declaration(cursor).isOpenOn(place.connection());
  }

  @Override
  public CursorTransfers.Shape shapeOf(CursorDeclaration cursor)
      throws CursorTransfers.Unsuited, SQLException {
    return place.cursors().shapeOf(run.frame().declaration(cursor));
  }

  @Override
  public Map<Declaration, CursorTransfers.Bystander> updatable() throws SQLException {
    Map<Declaration, CursorTransfers.Bystander> all = new LinkedHashMap<>();
    for (Declaration open : place.cursors().updatable()) {
      boolean unwritten =
          run.program()
              .cursors()
              .anyMatch(
                  own ->
                      run.frame().declaration(own).equals(open)
                          && !run.program().writesThrough(own));
      all.put(open, place.cursors().bystander(open, !unwritten));
    }
    return all;
  }
}
