package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.sql.tree.CursorRules;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.Functions;
import io.rowhold.internal.statement.bind.RowSource;
import io.rowhold.internal.statement.bind.Usage;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules that a positioned cursor's query, and that of each view under it, must keep. */
final class Updatability {
  /** A query that selects rows of one table or view. */
  record Simple(Query.Select select, Source.Named from) {}

  private Updatability() {}

  static Simple check(Query query, CursorRules rules) throws BrokenRule {
    BrokenRule.when(!query.with().isEmpty(), "WITH");
    if (!(query.body() instanceof Query.Select select)) {
      throw BrokenRule.of(
          query.body() instanceof Query.SetOperation operation
              ? "the set operator " + operation.operator()
              : "no table of its own in FROM");
    }
    BrokenRule.when(
        select.from().size() > 1 || select.from().stream().anyMatch(Source.Join.class::isInstance),
        "a join or several tables");
    if (select.from().isEmpty() || !(select.from().get(0) instanceof Source.Named from)) {
      throw BrokenRule.of("no table of its own in FROM");
    }
    BrokenRule.when(select.distinct(), "DISTINCT");
    BrokenRule.when(!select.groupBy().isEmpty(), "GROUP BY");
    BrokenRule.when(select.having() != null, "HAVING");
    List<Expression> selected =
        select.items().stream()
            .filter(Query.Single.class::isInstance)
            .map(item -> ((Query.Single) item).expression())
            .toList();
    BrokenRule.when(
        Stream.concat(selected.stream(), query.orderBy().stream().map(Query.Ordering::key))
            .flatMap(Expressions::walk)
            .anyMatch(Functions::isAggregate),
        "an aggregate or window function");
    BrokenRule.whenStrict(!query.orderBy().isEmpty(), rules, "ORDER BY");
    BrokenRule.whenStrict(query.limit() != null || query.offset() != null, rules, "TOP or LIMIT");
    BrokenRule.whenStrict(
        !selected.stream().allMatch(Expression.Reference.class::isInstance),
        rules,
        "an expression or a function in the select list");
    return new Simple(select, from);
  }

  /** The rules that only binding can decide. */
  static void checkBound(
      List<RowSource.Output> outputs, Table table, Usage usage, CursorRules rules)
      throws BrokenRule {
    List<@Nullable Name> columns =
        outputs.stream()
            .<@Nullable Name>map(output -> RowSource.columnOf(output.value().expression()))
            .toList();
    BrokenRule.whenStrict(
        columns.contains(null), rules, "an expression or a function in the select list");
    boolean repeats =
        new HashSet<>(columns).size() < columns.size()
            || outputs.stream().map(RowSource.Output::name).distinct().count() < outputs.size();
    BrokenRule.whenStrict(repeats, rules, "a repeated column name in the select list");
    BrokenRule.whenStrict(usage.hasCorrelatedSubquery(), rules, "a correlated subquery");
    BrokenRule.whenStrict(
        table.hooks().contains(Table.Hook.TRIGGER), rules, "a table with triggers");
  }

  /** The rows of a table, or of the one table under a view. */
  static RowSource sourceOf(Table object, CursorRules rules, Binding binding)
      throws SQLException, BrokenRule {
    BrokenRule.when(
        object.kind() == Table.Kind.UNLOCKABLE, object.name() + ", whose rows can't be locked");
    Table.View view = object.view();
    if (view == null) {
      return RowSource.of(object);
    }
    BrokenRule.when(
        !object.hooks().isEmpty(),
        "the view " + object.name() + ", whose writes are redirected by triggers or rules");
    Query query;
    try {
      query = Parser.query(view.query());
    } catch (SQLException e) {
      throw BrokenRule.of(
          "the view " + object.name() + ", whose definition is outside Rowhold's grammar");
    }
    BrokenRule.when(
        !query.orderBy().isEmpty() || query.limit() != null || query.offset() != null,
        "a view with ORDER BY or LIMIT");
    Simple simple = check(query, rules);
    RowSource under =
        sourceOf(binding.dictionary().table(view.meaningOf(simple.from().name())), rules, binding);
    return under.through(object, simple.select(), simple.from().exposedName(), binding);
  }
}
