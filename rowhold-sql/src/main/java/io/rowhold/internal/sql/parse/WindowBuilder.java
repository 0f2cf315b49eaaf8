package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser.CallContext;
import io.rowhold.internal.sql.grammar.SqlParser.IdentifierContext;
import io.rowhold.internal.sql.grammar.SqlParser.NamedWindowContext;
import io.rowhold.internal.sql.grammar.SqlParser.QueryContext;
import io.rowhold.internal.sql.grammar.SqlParser.SelectContext;
import io.rowhold.internal.sql.grammar.SqlParser.WindowContext;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Query;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/**
 * Builds what follows OVER. A window that is named leaves no trace: each use gets all its parts.
 */
final class WindowBuilder {
  private WindowBuilder() {}

  static Expression.@Nullable Window of(CallContext call) {
    if (call.OVER() == null) {
      return null;
    }
    return call.window() == null
        ? named(call.identifier(), defined(call))
        : window(call.window(), defined(call));
  }

  private static Expression.Window window(WindowContext window, List<NamedWindowContext> known) {
    List<Query.Ordering> orderBy = QueryBuilder.orderBy(window.orderBy());
    String frame = window.frame() == null ? "" : Clauses.normalized(window.frame());
    if (window.identifier() == null) {
      return new Expression.Window(ExpressionBuilder.list(window.expressions()), orderBy, frame);
    }
    Expression.Window base = named(window.identifier(), known);
    if (window.expressions() != null
        || !base.frame().isEmpty()
        || (!orderBy.isEmpty() && !base.orderBy().isEmpty())) {
      throw Refusal.invalid(
          window.start, "a window can add only an order and a frame that the named one lacks");
    }
    return new Expression.Window(
        base.partitionBy(), orderBy.isEmpty() ? base.orderBy() : orderBy, frame);
  }

  /** A window may build on those before it. */
  private static Expression.Window named(
      IdentifierContext written, List<NamedWindowContext> known) {
    Name name = Names.name(written);
    List<NamedWindowContext> meant =
        known.stream().filter(each -> Names.name(each.identifier()).equals(name)).toList();
    if (meant.size() != 1) {
      throw Refusal.invalid(written.start, "the WINDOW clause must define " + name + " once");
    }
    return window(meant.get(0).window(), known.subList(0, known.indexOf(meant.get(0))));
  }

  /** The windows of the SELECT that a call stands in, or whose ORDER BY it stands in. */
  private static List<NamedWindowContext> defined(CallContext call) {
    ParserRuleContext node = call;
    while (node != null
        && !(node instanceof QueryContext
            || node instanceof SelectContext
            || node instanceof NamedWindowContext)) {
      node = node.getParent();
    }
    if (node instanceof QueryContext query && query.setOperator().isEmpty()) {
      node = query.queryTerm(0).select();
    }
    return node instanceof SelectContext select
        ? select.selectClause().stream().flatMap(clause -> clause.namedWindow().stream()).toList()
        : List.of();
  }
}
