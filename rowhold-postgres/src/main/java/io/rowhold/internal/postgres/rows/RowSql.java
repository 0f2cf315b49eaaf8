package io.rowhold.internal.postgres.rows;

import io.rowhold.internal.engine.TableRows.RowLocking;
import io.rowhold.internal.postgres.rows.Selection.Form;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.postgres.types.PostgresTypes;
import io.rowhold.internal.sql.render.Sql;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Renders the statements on one row, and on a block of rows that comes as one array for each
 * column. The markers of the handle follow those of the user's expressions.
 *
 * <p>Each array stands in a subquery, which hides its length. The planner then assumes ten rows and
 * looks each one up. Knowing of thousands, it would scan the whole table for every block.
 */
public final class RowSql {
  private static final String BLOCK = "rowhold_block";

  private final QualifiedName table;
  private final Name alias;

  RowSql(QualifiedName table, Name alias) {
    this.table = table;
    this.alias = alias;
  }

  /** Selects the row's {@link Selection#label}, and then the columns. */
  Sql read(Handle handle, Form form, List<Expression> columns, RowLocking locking) {
    SqlWriter out = PostgresDialect.writer().text("SELECT ");
    switch (form) {
      case ONE -> out.text("1");
      case JOIN -> out.text(BLOCK + ".rowhold_number");
      case RANGE, LIST -> out.expression(handle.values(alias).get(handle.size() - 1));
    }
    columns.forEach(column -> out.text(", ").expression(column));
    target(out.text(" FROM "));
    if (form == Form.JOIN) {
      arrays(handle.types(), out.text(", "));
    }
    match(handle, form, out);
    if (locking != RowLocking.NONE) {
      // The weaker lock lets others insert rows that refer to this one.
      out.text(" FOR NO KEY UPDATE OF ").name(alias);
      out.text(locking == RowLocking.NOWAIT ? " NOWAIT" : "");
      out.text(locking == RowLocking.SKIP_LOCKED ? " SKIP LOCKED" : "");
    }
    return out.toSql();
  }

  /** Returns the row's handle as it is afterwards. */
  Sql update(Handle handle, List<Assignment> assignments) {
    SqlWriter out = target(PostgresDialect.writer().text("UPDATE "));
    match(handle, Form.ONE, out.text(" SET ").assignments(assignments));
    return out.text(" RETURNING ").list(handle.values(alias), ", ", out::expression).toSql();
  }

  /** The arrays of the new values follow those of the handle. */
  Sql updateByJoin(Handle handle, Handle changed) {
    SqlWriter out = target(PostgresDialect.writer().text("UPDATE "));
    for (int i = 0; i < changed.size(); i++) {
      out.text(i == 0 ? " SET " : ", ").name(changed.columns().get(i));
      out.text(" = " + cast(element(handle.size() + i), changed.types().get(i)));
    }
    arrays(
        Stream.concat(handle.types().stream(), changed.types().stream()).toList(),
        out.text(" FROM "));
    match(handle, Form.JOIN, out);
    return out.toSql();
  }

  /**
   * Updates a RANGE or a sorted LIST with no join. Each row finds its number by subtraction or by a
   * binary search, and its values under that number: jsonb, unlike an array of text, has an index,
   * and so has an array of integers with no NULL. Each column binds its values and then the start
   * of the range or the list, ahead of the handle.
   */
  Sql updateInPlace(Handle handle, Form form, Handle changed, List<Boolean> asIntegers) {
    SqlWriter out = target(PostgresDialect.writer().text("UPDATE "));
    int last = handle.size() - 1;
    DataType type = handle.types().get(last);
    String place =
        PostgresDialect.quote(alias) + "." + PostgresDialect.quote(handle.columns().get(last));
    String number =
        form == Form.RANGE
            ? "CAST(" + place + " - " + cast("?", type) + " AS integer)"
            : "width_bucket(" + place + ", " + list(type) + ") - 1";
    String value = "(SELECT to_jsonb(CAST(? AS varchar[]))) ->> (" + number + ")";
    for (int i = 0; i < changed.size(); i++) {
      out.text(i == 0 ? " SET " : ", ").name(changed.columns().get(i));
      DataType column = changed.types().get(i);
      String unit = column.scale() == 0 ? "" : " * 1e-" + column.scale();
      out.text(
          " = "
              + cast(
                  asIntegers.get(i) ? "(CAST(? AS bigint[]))[" + number + " + 1]" + unit : value,
                  column));
    }
    match(handle, form, out);
    return out.toSql();
  }

  Sql delete(Handle handle, Form form) {
    SqlWriter out = target(PostgresDialect.writer().text("DELETE FROM "));
    if (form == Form.JOIN) {
      arrays(handle.types(), out.text(" USING "));
    }
    match(handle, form, out);
    return out.toSql();
  }

  Sql changedByThisTransaction(Handle handle) {
    SqlWriter row = target(PostgresDialect.writer());
    match(handle, Form.ONE, row);
    return new Sql(isOwnChange(row.toSql().text()), List.of());
  }

  /**
   * The query for whether this transaction wrote a row, given the table and the WHERE that find it.
   * A version that is visible, though its writer is still at work, is this transaction's. Its xmin
   * is widened to 64 bits from the transaction's own id, which those of its savepoints follow.
   */
  public static String isOwnChange(String row) {
    return """
        SELECT CASE WHEN writer < unfinished THEN pg_xact_status(writer::text::xid8) = 'in progress'
          ELSE writer < unfinished + (1 << 24) END
        FROM (SELECT own + ((written - own) & 4294967295) AS writer, unfinished
          FROM (SELECT pg_current_xact_id_if_assigned()::text::bigint AS own,
            pg_snapshot_xmax(pg_current_snapshot())::text::bigint AS unfinished,
            xmin::text::bigint AS written FROM
        """
        + row
        + ") AS ids) AS widened";
  }

  private SqlWriter target(SqlWriter out) {
    return out.name(table).text(" AS ").name(alias);
  }

  private void match(Handle handle, Form form, SqlWriter out) {
    for (int i = 0; i < handle.size(); i++) {
      DataType type = handle.types().get(i);
      out.text(i == 0 ? " WHERE " : " AND ").name(alias).text(".").name(handle.columns().get(i));
      out.text(
          switch (form == Form.JOIN || i == handle.size() - 1 ? form : Form.ONE) {
            case ONE -> " = " + cast("?", type);
            case RANGE -> " BETWEEN " + cast("?", type) + " AND " + cast("?", type);
            case LIST -> " = ANY (" + list(type) + ")";
            case JOIN -> " = " + cast(element(i), type);
          });
    }
  }

  /** The outer cast keeps ANY from reading the subquery as a set of rows. */
  private static String list(DataType type) {
    String wanted = PostgresTypes.ofValue(type) + "[]";
    String array = "CAST(CAST(? AS " + Columns.arrayType(type) + ") AS " + wanted + ")";
    return "CAST((SELECT " + array + ") AS " + wanted + ")";
  }

  private static void arrays(List<DataType> types, SqlWriter out) {
    out.text("unnest(");
    out.list(types, ", ", type -> out.text("(SELECT CAST(? AS " + Columns.arrayType(type) + "))"));
    out.text(") WITH ORDINALITY AS " + BLOCK + " (");
    IntStream.range(0, types.size()).forEach(i -> out.text("rowhold_" + i + ", "));
    out.text("rowhold_number)");
  }

  private static String element(int index) {
    return BLOCK + ".rowhold_" + index;
  }

  private static String cast(String value, DataType type) {
    return "CAST(" + value + " AS " + PostgresTypes.ofValue(type) + ")";
  }
}
