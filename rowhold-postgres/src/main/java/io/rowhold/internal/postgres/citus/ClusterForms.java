package io.rowhold.internal.postgres.citus;

import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rewrites the forms of a write that Citus gets wrong or refuses, as others that mean the same. */
public final class ClusterForms {

  /** Built-in functions that give the same value each time. */
  private static final Set<String> STEADY =
      Set.of(
          "abs",
          "ceil",
          "char_length",
          "coalesce",
          "floor",
          "greatest",
          "least",
          "length",
          "lower",
          "ltrim",
          "mod",
          "nullif",
          "round",
          "rtrim",
          "sign",
          "substr",
          "upper");

  private ClusterForms() {}

  /** Any tree that may hold writes. On a plain server it stays as it is. */
  public static <T> T of(Pipeline pipeline, T tree, Class<T> kind) throws SQLException {
    if (!Citus.isBehind(pipeline)) {
      return tree;
    }
    Map<Object, Object> merges = new HashMap<>();
    for (DataStatement.Merge merge : Nodes.find(tree, DataStatement.Merge.class)) {
      merges.put(merge, withFitCases(MergeSources.fit(pipeline, merge)));
    }
    return kind.cast(
        Nodes.rewrite(
            tree, node -> node instanceof DataStatement.Merge ? merges.get(node) : ofNode(node)));
  }

  /**
   * Citus sends no lateral query with an OFFSET to the shards, so it gets one only if its ORDER BY
   * needs it.
   */
  public static boolean takesOffset(Pipeline pipeline, Query lateral) {
    return !Citus.isBehind(pipeline) || !lateral.orderBy().isEmpty();
  }

  private static @Nullable Object ofNode(Object node) {
    if (node instanceof DataStatement.Insert insert) {
      return withFitCases(withValues(insert));
    }
    return node instanceof DataStatement.Write || node instanceof Assignment
        ? withFitCases(node)
        : null;
  }

  private static Object withFitCases(Object write) {
    return guarded(searched(write));
  }

  /**
   * The coordinator computes each branch of a CASE by itself, also a division that the CASE guards.
   * It computes one of no columns as a whole inside a NULLIF, unless the NULL there is a constant.
   */
  private static Object guarded(Object tree) {
    return Nodes.rewrite(
        tree,
        node ->
            node instanceof Expression.Case choice
                    && divides(choice)
                    && isSteady(choice)
                    && Nodes.find(choice, Expression.Reference.class).isEmpty()
                ? nullIf(choice, nullIf(choice, choice))
                : null);
  }

  private static Expression nullIf(Expression value, Expression other) {
    return new Expression.Call(
        new QualifiedName(null, Name.exact("nullif")), List.of(value, other));
  }

  private static boolean divides(Expression value) {
    return Nodes.find(value, Expression.Binary.class).stream()
        .anyMatch(each -> each.operator() == Operator.DIVIDE || each.operator() == Operator.MODULO);
  }

  /**
   * The coordinator computes what it can of a write, and takes the tests of CASE x WHEN for
   * constants.
   */
  private static Object searched(Object tree) {
    return Nodes.rewrite(
        tree,
        node -> {
          if (!(node instanceof Expression.Case choice)
              || choice.operand() == null
              || !isSteady(choice.operand())) {
            return null;
          }
          Expression operand = choice.operand();
          List<Expression.When> branches =
              choice.branches().stream()
                  .map(
                      when ->
                          new Expression.When(
                              new Expression.Binary(Operator.EQUAL, operand, when.test()),
                              when.result()))
                  .toList();
          return searched(new Expression.Case(null, branches, choice.otherwise()));
        });
  }

  static boolean isSteady(Expression operand) {
    return Nodes.find(operand, Expression.NextValue.class).isEmpty()
        && Nodes.functions(operand).stream()
            .allMatch(function -> STEADY.contains(function.name().folded()));
  }

  /**
   * Where the coordinator runs the SELECT, it loses the parameters of ON CONFLICT and RETURNING.
   */
  private static DataStatement.Insert withValues(DataStatement.Insert insert) {
    if (!(insert.rows().body() instanceof Query.Select select)
        || !insert.rows().equals(Query.of(Query.Select.of(select.items(), List.of(), null)))
        || !Nodes.find(select, Query.class).isEmpty()
        || !Nodes.find(select, Expression.Aggregate.class).isEmpty()
        || !select.items().stream()
            .allMatch(
                item -> item instanceof Query.Single single && isSteady(single.expression()))) {
      return insert;
    }
    return insert.withRow(
        insert.columns(),
        select.items().stream().map(item -> ((Query.Single) item).expression()).toList());
  }
}
