package io.rowhold.internal.h2.dialect;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.Correlation;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Returning;
import io.rowhold.internal.sql.tree.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes INSERT, UPDATE, DELETE and MERGE. H2 has no RETURNING, but can select from a write. */
final class H2Writes {
  private static final Name SOURCE = Name.exact("rowhold_source");
  private static final Expression TRUE = new Expression.Literal(true, DataType.BOOLEAN);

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

  static void write(DataStatement.Merge merge, SqlWriter out) {
    DataStatement.Merge single =
        merge.using() instanceof Source.Join ? withOneSource(merge) : merge;
    out.standard(
        new DataStatement.Merge(
            List.of(),
            single.table(),
            H2Queries.source(single.using(), out),
            requireNonNull(H2RowTests.filter(ofEachPair(single))),
            single.actions()));
  }

  /** H2 tests a part of ON that names no column on the source alone, which then inserts nothing. */
  private static Expression ofEachPair(DataStatement.Merge merge) {
    Expression target = new Expression.IsNull(H2Dialect.rowNumber(merge.table().exposedName()));
    return Expression.And.of(
        Expression.And.partsOf(merge.on()).stream()
            .map(
                test ->
                    namesColumnInEachPart(test)
                        ? test
                        : new Expression.Case(
                            null,
                            List.of(new Expression.When(new Expression.Not(target), test)),
                            null))
            .toList());
  }

  /** H2 gets or makes several tests of these two forms. */
  private static boolean namesColumnInEachPart(Expression test) {
    if (test instanceof Expression.InList in && in.operand() instanceof Expression.Row row) {
      return row.items().stream().allMatch(H2Writes::namesColumnInEachPart);
    }
    return Expressions.walk(test instanceof Expression.Between range ? range.operand() : test)
        .anyMatch(Expression.Reference.class::isInstance);
  }

  /**
   * H2's MERGE takes no join, so that becomes a derived table. The conditions that don't name the
   * target go with it, unless they decide which rows are inserted.
   */
  private static DataStatement.Merge withOneSource(DataStatement.Merge merge) {
    Set<Name> tables = Correlation.tablesOf(List.of(merge.using()));
    boolean inserts =
        merge.actions().stream().anyMatch(DataStatement.MergeInsert.class::isInstance);
    List<Expression> inside = new ArrayList<>(List.of(TRUE));
    List<Expression> outside = new ArrayList<>(List.of(TRUE));
    for (Expression test : Expression.And.partsOf(merge.on())) {
      (!inserts && tables.containsAll(Correlation.outerTables(test)) ? inside : outside).add(test);
    }
    Map<Expression, Name> columns = new LinkedHashMap<>(Map.of(TRUE, SOURCE));
    Correlation.Rewriter moved =
        (node, place) ->
            place.isColumnOf(tables, node)
                ? Expression.Reference.to(
                    SOURCE,
                    columns.computeIfAbsent(
                        node, unused -> Name.exact("rowhold_" + columns.size())))
                : null;
    Expression on = Correlation.rewrite(Expression.And.of(outside), moved);
    List<DataStatement.MergeAction> actions = Correlation.rewrite(merge.actions(), moved);
    List<Query.Item> items = new ArrayList<>();
    columns.forEach((value, name) -> items.add(new Query.Single(value, name, "")));
    Query rows =
        Query.of(Query.Select.of(items, List.of(merge.using()), Expression.And.of(inside)));
    return new DataStatement.Merge(
        List.of(), merge.table(), new Source.Derived(rows, SOURCE, List.of()), on, actions);
  }

  /** With no RETURNING, and for an INSERT no alias. */
  private static DataStatement bare(DataStatement.Write write) {
    if (write instanceof DataStatement.Update update) {
      return new DataStatement.Update(
          List.of(), update.table(), update.assignments(), H2RowTests.filter(update.where()));
    } else if (write instanceof DataStatement.Delete delete) {
      return new DataStatement.Delete(List.of(), delete.table(), H2RowTests.filter(delete.where()));
    }
    return ((DataStatement.Insert) write).withAlias(null).withReturning(null);
  }
}
