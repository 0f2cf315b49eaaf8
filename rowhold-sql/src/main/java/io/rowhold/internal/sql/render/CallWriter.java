package io.rowhold.internal.sql.render;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expression.Aggregate;
import io.rowhold.internal.sql.tree.Expression.Call;
import io.rowhold.internal.sql.tree.Expression.Cast;
import io.rowhold.internal.sql.tree.Expression.CurrentValue;
import io.rowhold.internal.sql.tree.Expression.Extract;
import io.rowhold.internal.sql.tree.Expression.NextValue;
import io.rowhold.internal.sql.tree.Expression.Now;
import io.rowhold.internal.sql.tree.Expression.Window;
import io.rowhold.internal.sql.tree.GroupingSets;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.Locale;

/** Writes calls, and the standard forms that look like them. */
final class CallWriter {
  private CallWriter() {}

  /** Returns false, having written nothing, if the node is of another kind. */
  static boolean write(Expression node, SqlWriter out) {
    if (node instanceof Call e) {
      function(e.function(), out).text("(").bareList(e.arguments()).text(")");
    } else if (node instanceof Expression.Operation e) {
      out.text(e.primitive() + "(").bareList(e.operands()).text(")");
    } else if (node instanceof Aggregate e) {
      aggregate(e, out);
    } else if (node instanceof Cast e) {
      out.text("CAST(").bare(e.operand()).text(" AS ").type(e.type()).text(")");
    } else if (node instanceof Expression.Interval e) {
      out.text("INTERVAL ").string(e.value());
      out.textIf(
          !e.type().intervalFields().isEmpty(),
          " " + String.join(" TO ", e.type().intervalFields()));
    } else if (node instanceof Extract e) {
      out.text("EXTRACT(" + e.field() + " FROM ").bare(e.source()).text(")");
    } else if (node instanceof Now e) {
      now(e.type(), out);
    } else if (node instanceof NextValue e) {
      out.text("NEXT VALUE FOR ").name(e.counter());
      if (!e.arguments().isEmpty()) {
        out.text("(").bareList(e.arguments()).text(")");
      }
    } else if (node instanceof CurrentValue e) {
      out.text("CURRENT VALUE FOR ").name(e.counter());
    } else {
      return false;
    }
    return true;
  }

  /** COALESCE and its kin are syntax to an engine, which doesn't know them in quotes. */
  private static SqlWriter function(QualifiedName function, SqlWriter out) {
    String name = function.name().folded();
    return function.schema() == null
            && (isPlainWord(name) || function.equals(GroupingSets.FUNCTION))
        ? out.text(name.toUpperCase(Locale.ROOT))
        : out.name(function);
  }

  private static boolean isPlainWord(String name) {
    return !name.isEmpty()
        && !Character.isDigit(name.charAt(0))
        && name.chars().allMatch(c -> (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_');
  }

  private static void aggregate(Aggregate node, SqlWriter out) {
    function(node.function(), out).text("(").textIf(node.distinct(), "DISTINCT ");
    out.textIf(node.star(), "*").bareList(node.arguments());
    QueryWriter.orderings(
        node.isWithinGroup() ? ") WITHIN GROUP (ORDER BY " : " ORDER BY ", node.orderBy(), out);
    out.text(")").clause(" FILTER (WHERE ", node.filter()).textIf(node.filter() != null, ")");
    Window window = node.window();
    if (window != null) {
      boolean partitioned = !window.partitionBy().isEmpty();
      out.text(" OVER (").textIf(partitioned, "PARTITION BY ").bareList(window.partitionBy());
      QueryWriter.orderings(partitioned ? " ORDER BY " : "ORDER BY ", window.orderBy(), out);
      out.textIf(!window.frame().isEmpty(), " " + window.frame()).text(")");
    }
  }

  private static void now(DataType type, SqlWriter out) {
    out.text(
        switch (type.kind()) {
          case DATE -> "CURRENT_DATE";
          case TIME -> "LOCALTIME";
          case TIMESTAMP -> "LOCALTIMESTAMP";
          default -> "CURRENT_TIMESTAMP";
        });
    out.textIf(type.isBounded(), "(" + type.size() + ")");
  }
}
