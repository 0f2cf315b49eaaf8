package io.rowhold.internal.sql.render;

import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes queries and their FROM clauses. */
final class QueryWriter {
  private QueryWriter() {}

  static void write(Query query, SqlWriter out) {
    if (!query.with().isEmpty()) {
      out.text(query.with().get(0).recursive() ? "WITH RECURSIVE " : "WITH ");
      out.list(query.with(), ", ", common -> common(common, out)).text(" ");
    }
    if (query.body() instanceof Query.Select select) {
      select(select, query.orderBy(), out);
    } else {
      body(query.body(), out);
    }
    orderings(" ORDER BY ", query.orderBy(), out);
    rowCount(" OFFSET ", query.offset(), " ROWS", out);
    rowCount(" FETCH FIRST ", query.limit(), " ROWS ONLY", out);
  }

  static void write(Source source, SqlWriter out) {
    if (source instanceof Source.Named table) {
      alias(table.alias(), List.of(), out.name(table.name()));
    } else if (source instanceof Source.Derived derived) {
      // PostgreSQL 15 insists on an alias.
      Name alias = derived.alias() == null ? out.inventAlias() : derived.alias();
      alias(
          alias,
          derived.columns(),
          out.textIf(derived.lateral(), "LATERAL ").text("(").table(derived.query()).text(")"));
    } else if (source instanceof Source.TableFunction function) {
      alias(
          function.alias(),
          function.columns(),
          out.bare(function.call()).textIf(function.withOrdinality(), " WITH ORDINALITY"));
    } else {
      join((Source.Join) source, out);
    }
  }

  static void orderings(String keywords, List<Query.Ordering> orderings, SqlWriter out) {
    out.textIf(!orderings.isEmpty(), keywords);
    out.list(orderings, ", ", ordering -> direction(ordering, out.bare(ordering.key())));
  }

  static void direction(Query.Ordering ordering, SqlWriter out) {
    out.textIf(ordering.descending(), " DESC");
    if (ordering.nullsFirst() != null) {
      out.text(ordering.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
    }
  }

  private static void common(Query.Common common, SqlWriter out) {
    out.name(common.name()).columnList(common.columns());
    Boolean materialized = common.materialized();
    out.text(
            materialized == null
                ? " AS ("
                : materialized ? " AS MATERIALIZED (" : " AS NOT MATERIALIZED (")
        .query(common.query())
        .text(")");
  }

  private static void rowCount(
      String before, @Nullable Expression count, String after, SqlWriter out) {
    if (count != null) {
      boolean plain = count instanceof Expression.Literal;
      out.text(before).textIf(!plain, "(").bare(count).textIf(!plain, ")").text(after);
    }
  }

  private static void body(Query.Body body, SqlWriter out) {
    if (body instanceof Query.Select select) {
      select(select, List.of(), out);
    } else if (body instanceof Query.Values values) {
      out.text("VALUES ").list(values.rows(), ", ", row -> out.text("(").bareList(row).text(")"));
    } else if (body instanceof Query.SetOperation operation) {
      setOperation(operation, out);
    } else {
      out.text("(").query(((Query.Nested) body).query()).text(")");
    }
  }

  private static void setOperation(Query.SetOperation operation, SqlWriter out) {
    boolean groupLeft =
        operation.left() instanceof Query.SetOperation left
            && left.operator() != operation.operator();
    boolean groupRight = operation.right() instanceof Query.SetOperation;
    body(operation.left(), out.textIf(groupLeft, "("));
    out.textIf(groupLeft, ")").text(" " + operation.operator() + (operation.all() ? " ALL " : " "));
    body(operation.right(), out.textIf(groupRight, "("));
    out.textIf(groupRight, ")");
  }

  private static void select(Query.Select select, List<Query.Ordering> orderBy, SqlWriter out) {
    out.text(select.distinct() ? "SELECT DISTINCT " : "SELECT ");
    out.items(select.items());
    out.textIf(!select.from().isEmpty(), " FROM ").list(select.from(), ", ", out::source);
    out.clause(" WHERE ", select.where());
    out.textIf(!select.groupBy().isEmpty(), " GROUP BY ")
        .bareList(out.dialect().groupKeys(select, orderBy));
    out.clause(" HAVING ", select.having());
  }

  static void item(Query.Item item, SqlWriter out) {
    if (item instanceof Query.Single single) {
      alias(single.alias(), List.of(), out.bare(single.expression()));
    } else {
      ((Query.Star) item).qualifier().forEach(name -> out.name(name).text("."));
      out.text("*");
    }
  }

  private static void join(Source.Join join, SqlWriter out) {
    boolean groupRight = join.right() instanceof Source.Join;
    out.source(join.left()).textIf(join.natural(), " NATURAL");
    out.text(join.kind() == Source.JoinKind.INNER ? " JOIN " : " " + join.kind() + " JOIN ");
    out.textIf(groupRight, "(").source(join.right()).textIf(groupRight, ")");
    out.clause(" ON ", join.on());
    out.textIf(!join.using().isEmpty(), " USING").columnList(join.using());
  }

  private static void alias(@Nullable Name alias, List<Name> columns, SqlWriter out) {
    if (alias != null) {
      out.text(" AS ").name(alias).columnList(columns);
    }
  }
}
