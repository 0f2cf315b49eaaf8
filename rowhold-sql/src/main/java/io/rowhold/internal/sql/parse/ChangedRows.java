package io.rowhold.internal.sql.parse;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.grammar.SqlParser.ChangedRowsContext;
import io.rowhold.internal.sql.grammar.SqlParser.SelectContext;
import io.rowhold.internal.sql.grammar.SqlParser.SelectItemContext;
import io.rowhold.internal.sql.grammar.SqlParser.SelectStatementContext;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Returning;
import io.rowhold.internal.sql.tree.Statement;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns {@code SELECT ... FROM FINAL TABLE (write)} into the write with RETURNING. */
final class ChangedRows {
  private ChangedRows() {}

  /** Null unless the statement is a select list over such rows, and nothing more. */
  static @Nullable ChangedRowsContext onlySourceOf(SelectStatementContext statement) {
    SelectContext select = statement.query().queryTerm(0).select();
    boolean plain =
        select != null
            && statement.getChildCount() == 1
            && statement.query().getChildCount() == 1
            && select.getChild(1) instanceof SelectItemContext
            && select.selectClause().isEmpty()
            && select.source().size() == 1
            && select.source(0).join().isEmpty();
    return plain
            && requireNonNull(select).source(0).sourcePrimary() instanceof ChangedRowsContext rows
        ? rows
        : null;
  }

  static Statement returning(Statement statement, SelectContext select, ChangedRowsContext rows) {
    Set<String> words = rows.delete() == null ? Set.of("FINAL", "NEW") : Set.of("OLD");
    List<Query.Item> items = select.selectItem().stream().map(QueryBuilder::item).toList();
    if (!(statement instanceof DataStatement.Write write)
        || !words.contains(((SqlToken) rows.start).word)
        || !items.stream().allMatch(ChangedRows::isColumn)) {
      throw Refusal.syntax(
          rows.start,
          "only columns of a plain INSERT's or UPDATE's FINAL TABLE, or a DELETE's OLD TABLE, can be selected. Use RETURNING");
    }
    return write.withReturning(
        new Returning(
            items.stream().map(ChangedRows::bare).toList(), LiteralBuilder.targets(select.into())));
  }

  private static boolean isColumn(Query.Item item) {
    return !(item instanceof Query.Single single)
        || single.expression() instanceof Expression.Reference;
  }

  /** The write doesn't know its rows by the query's alias. */
  private static Query.Item bare(Query.Item item) {
    return item instanceof Query.Single single
        ? single.withValue(
            Expression.Reference.to(((Expression.Reference) single.expression()).last()))
        : new Query.Star(List.of());
  }
}
