package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.feature.cursor.CursorTransfers;
import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.procedure.ir.CursorDeclaration;
import java.sql.SQLException;
import java.util.Map;

/** The cursors of a run that are open at a loop's head: in fact, or as EXPLAIN expects them. */
public interface OpenCursors {
  boolean isOpen(CursorDeclaration cursor);

  CursorTransfers.Shape shapeOf(CursorDeclaration cursor)
      throws CursorTransfers.Unsuited, SQLException;

  /** The updatable ones of the connection, whoever has opened them, each with its declaration. */
  Map<Declaration, CursorTransfers.Bystander> updatable() throws SQLException;
}
