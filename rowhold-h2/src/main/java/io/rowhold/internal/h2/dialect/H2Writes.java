package io.rowhold.internal.h2.dialect;

import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Returning;
import io.rowhold.internal.sql.tree.Source;

/** Writes INSERT, UPDATE and DELETE. H2 has no RETURNING, but can select from a write. */
final class H2Writes {
  private H2Writes() {}

  static void write(DataStatement.Write write, SqlWriter out) {
    Returning returning = write.returning();
    if (returning == null) {
      out.standard(bare(write));
      return;
    }
    QualifiedName table = write.target().name();
    // PostgreSQL would read the table as it was before the write, and H2 as it is afterwards.
    if (Nodes.find(returning, Source.Named.class).stream()
        .anyMatch(read -> read.name().equals(table))) {
      out.refuse(
          "On the embedded engine a subquery in RETURNING can't read "
              + table
              + ", which the statement writes. Read it in a statement of its own.");
    }
    out.text("SELECT ").items(returning.items());
    out.text(write instanceof DataStatement.Delete ? " FROM OLD TABLE (" : " FROM FINAL TABLE (");
    out.standard(bare(write)).text(") AS ").name(write.target().exposedName());
  }

  /** With no RETURNING, and for an INSERT no alias. */
  private static DataStatement bare(DataStatement.Write write) {
    return write instanceof DataStatement.Insert insert
        ? new DataStatement.Insert(insert.locks(), insert.table(), insert.columns(), insert.rows())
            .withOnConflict(insert.onConflict())
        : write.withReturning(null);
  }
}
