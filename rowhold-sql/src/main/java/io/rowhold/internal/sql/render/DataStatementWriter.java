package io.rowhold.internal.sql.render;

import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.ForUpdate;
import io.rowhold.internal.sql.tree.OnConflict;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Returning;

/** Writes queries as statements, and searched writes. */
final class DataStatementWriter {
  private DataStatementWriter() {}

  static void write(DataStatement statement, SqlWriter out) {
    if (statement instanceof DataStatement.Select select) {
      out.query(select.query());
      if (select.forUpdate() != null) {
        forUpdate(select.forUpdate(), out);
      }
    } else if (statement instanceof DataStatement.Insert insert) {
      insert(insert, out);
    } else if (statement instanceof DataStatement.Update update) {
      out.text("UPDATE ").source(update.table()).text(" SET ").assignments(update.assignments());
      out.clause(" WHERE ", update.where());
    } else if (statement instanceof DataStatement.Delete delete) {
      out.text("DELETE FROM ").source(delete.table()).clause(" WHERE ", delete.where());
    } else if (statement instanceof DataStatement.Merge merge) {
      out.text("MERGE INTO ").source(merge.table()).text(" USING ").source(merge.using());
      out.text(" ON ").expression(merge.on());
      merge.actions().forEach(action -> mergeAction(action, out));
    } else {
      throw new IllegalArgumentException("Standard SQL has no statement that only locks");
    }
    Returning returning = Returning.of(statement);
    if (returning != null) {
      out.text(" RETURNING ").items(returning.items());
    }
  }

  private static void forUpdate(ForUpdate clause, SqlWriter out) {
    out.text(" " + out.dialect().rowLock())
        .textIf(!clause.of().isEmpty(), " OF ")
        .list(clause.of(), ", ", out::expression);
    out.textIf(clause.nowait(), " NOWAIT").textIf(clause.skipsLocked(), " SKIP LOCKED");
  }

  private static void insert(DataStatement.Insert insert, SqlWriter out) {
    out.text("INSERT INTO ").source(insert.target()).columnList(insert.columns());
    out.textIf(insert.overridesIdentities(), " OVERRIDING SYSTEM VALUE");
    if (insert.rows().body() instanceof Query.Values values && values.rows().get(0).isEmpty()) {
      out.text(" DEFAULT VALUES");
    } else {
      // H2 would take a first operand in parentheses for the whole query.
      Query.Body body = insert.rows().body();
      boolean grouped = body instanceof Query.SetOperation || body instanceof Query.Nested;
      out.text(grouped ? " (" : " ").query(insert.rows()).textIf(grouped, ")");
    }
    OnConflict conflict = insert.onConflict();
    if (conflict != null) {
      out.text(" ON CONFLICT").columnList(conflict.columns());
      out.text(conflict.updates() ? " DO UPDATE SET " : " DO NOTHING")
          .assignments(conflict.assignments())
          .clause(" WHERE ", conflict.where());
    }
  }

  private static void mergeAction(DataStatement.MergeAction action, SqlWriter out) {
    out.text(action instanceof DataStatement.MergeInsert ? " WHEN NOT MATCHED" : " WHEN MATCHED");
    out.clause(" AND ", action.condition()).text(" THEN ");
    if (action instanceof DataStatement.MergeUpdate update) {
      out.text("UPDATE SET ").assignments(update.assignments());
    } else if (action instanceof DataStatement.MergeInsert insert) {
      out.text("INSERT").columnList(insert.columns());
      out.text(" VALUES (").bareList(insert.values()).text(")");
    } else {
      out.text("DELETE");
    }
  }
}
