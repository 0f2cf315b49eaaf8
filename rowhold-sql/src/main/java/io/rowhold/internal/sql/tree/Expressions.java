package io.rowhold.internal.sql.tree;

import io.rowhold.internal.sql.tree.Expression.Aggregate;
import io.rowhold.internal.sql.tree.Expression.And;
import io.rowhold.internal.sql.tree.Expression.Between;
import io.rowhold.internal.sql.tree.Expression.Binary;
import io.rowhold.internal.sql.tree.Expression.Call;
import io.rowhold.internal.sql.tree.Expression.Case;
import io.rowhold.internal.sql.tree.Expression.Cast;
import io.rowhold.internal.sql.tree.Expression.Exists;
import io.rowhold.internal.sql.tree.Expression.Extract;
import io.rowhold.internal.sql.tree.Expression.InList;
import io.rowhold.internal.sql.tree.Expression.IsNull;
import io.rowhold.internal.sql.tree.Expression.Like;
import io.rowhold.internal.sql.tree.Expression.Negate;
import io.rowhold.internal.sql.tree.Expression.NextValue;
import io.rowhold.internal.sql.tree.Expression.Not;
import io.rowhold.internal.sql.tree.Expression.Opaque;
import io.rowhold.internal.sql.tree.Expression.Or;
import io.rowhold.internal.sql.tree.Expression.Quantified;
import io.rowhold.internal.sql.tree.Expression.Row;
import io.rowhold.internal.sql.tree.Expression.Subquery;
import io.rowhold.internal.sql.tree.Expression.When;
import io.rowhold.internal.sql.tree.Expression.Window;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks and rewrites expressions. Children are visited in the order in which they are written. */
public final class Expressions {
  private Expressions() {}

  /** Gives the replacement of each part of an expression. */
  public interface Mapper {
    Expression expression(Expression expression) throws SQLException;

    Query query(Query query) throws SQLException;
  }

  /** The same node with its direct children replaced. A node that has none is returned as it is. */
  public static Expression mapChildren(Expression node, Mapper mapper) throws SQLException {
    if (node instanceof Negate e) {
      return new Negate(mapper.expression(e.operand()));
    } else if (node instanceof Binary e) {
      return new Binary(e.operator(), mapper.expression(e.left()), mapper.expression(e.right()));
    } else if (node instanceof Case e) {
      return mapCase(e, mapper);
    } else if (node instanceof Cast e) {
      return new Cast(mapper.expression(e.operand()), e.type());
    } else if (node instanceof Expression.Stored e) {
      return new Expression.Stored(mapper.expression(e.operand()), e.type(), e.traits());
    } else if (node instanceof Expression.Convert e) {
      return new Expression.Convert(
          mapper.expression(e.operand()), e.type(), e.traits(), e.named(), e.postfix());
    } else if (node instanceof Call e) {
      return new Call(e.function(), mapAll(e.arguments(), mapper));
    } else if (node instanceof Expression.Operation e) {
      return new Expression.Operation(e.primitive(), mapAll(e.operands(), mapper), e.type());
    } else if (node instanceof Aggregate e) {
      return mapAggregate(e, mapper);
    } else if (node instanceof Extract e) {
      return new Extract(e.field(), mapper.expression(e.source()));
    } else if (node instanceof Row e) {
      return new Row(mapAll(e.items(), mapper));
    } else if (node instanceof Subquery e) {
      return new Subquery(mapper.query(e.query()));
    } else if (node instanceof NextValue e) {
      return new NextValue(e.counter(), mapAll(e.arguments(), mapper));
    } else if (node instanceof Opaque e) {
      return new Opaque(e.text(), mapAll(e.operands(), mapper));
    }
    return mapPredicate(node, mapper);
  }

  /** Gives the replacement of an operand. */
  public interface OperandMapper {
    Expression expression(Expression operand) throws SQLException;
  }

  /** As {@link #mapChildren}, but leaves subqueries as they are. */
  public static Expression mapOperands(Expression node, OperandMapper operands)
      throws SQLException {
    return mapChildren(
        node,
        new Mapper() {
          @Override
          public Expression expression(Expression child) throws SQLException {
            return operands.expression(child);
          }

          @Override
          public Query query(Query query) {
            return query;
          }
        });
  }

  /** The direct children, not counting subqueries. */
  public static List<Expression> children(Expression node) {
    List<Expression> children = new ArrayList<>();
    try {
      mapOperands(
          node,
          child -> {
            children.add(child);
            return child;
          });
    } catch (SQLException impossible) {
      throw new AssertionError(impossible);
    }
    return children;
  }

  /** The node and all below it, parents first, without entering subqueries. */
  public static Stream<Expression> walk(Expression root) {
    Stream.Builder<Expression> nodes = Stream.builder();
    Deque<Expression> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Expression node = pending.pop();
      nodes.add(node);
      List<Expression> children = children(node);
      Collections.reverse(children);
      children.forEach(pending::push);
    }
    return nodes.build();
  }

  private static Expression mapPredicate(Expression node, Mapper mapper) throws SQLException {
    if (node instanceof Not e) {
      return new Not(mapper.expression(e.operand()));
    } else if (node instanceof And e) {
      return new And(mapAll(e.operands(), mapper));
    } else if (node instanceof Or e) {
      return new Or(mapAll(e.operands(), mapper));
    } else if (node instanceof IsNull e) {
      return new IsNull(mapper.expression(e.operand()));
    } else if (node instanceof Between e) {
      return new Between(
          mapper.expression(e.operand()), mapper.expression(e.low()), mapper.expression(e.high()));
    } else if (node instanceof InList e) {
      return new InList(mapper.expression(e.operand()), mapAll(e.values(), mapper));
    } else if (node instanceof Like e) {
      return new Like(
          mapper.expression(e.operand()),
          mapper.expression(e.pattern()),
          mapOptional(e.escape(), mapper));
    } else if (node instanceof Exists e) {
      return new Exists(mapper.query(e.query()));
    } else if (node instanceof Quantified e) {
      return new Quantified(
          mapper.expression(e.operand()), e.operator(), e.all(), mapper.query(e.query()));
    }
    return node;
  }

  private static Expression mapCase(Case node, Mapper mapper) throws SQLException {
    Expression operand = mapOptional(node.operand(), mapper);
    List<When> branches = new ArrayList<>();
    for (When branch : node.branches()) {
      branches.add(new When(mapper.expression(branch.test()), mapper.expression(branch.result())));
    }
    return new Case(operand, List.copyOf(branches), mapOptional(node.otherwise(), mapper));
  }

  private static Expression mapAggregate(Aggregate node, Mapper mapper) throws SQLException {
    Window window = node.window();
    return new Aggregate(
        node.function(),
        node.distinct(),
        node.star(),
        mapAll(node.arguments(), mapper),
        mapKeys(node.orderBy(), mapper),
        mapOptional(node.filter(), mapper),
        window == null
            ? null
            : new Window(
                mapAll(window.partitionBy(), mapper),
                mapKeys(window.orderBy(), mapper),
                window.frame()));
  }

  private static List<Query.Ordering> mapKeys(List<Query.Ordering> keys, Mapper mapper)
      throws SQLException {
    List<Query.Ordering> mapped = new ArrayList<>(keys.size());
    for (Query.Ordering key : keys) {
      mapped.add(
          new Query.Ordering(mapper.expression(key.key()), key.descending(), key.nullsFirst()));
    }
    return List.copyOf(mapped);
  }

  private static List<Expression> mapAll(List<Expression> nodes, Mapper mapper)
      throws SQLException {
    List<Expression> mapped = new ArrayList<>(nodes.size());
    for (Expression node : nodes) {
      mapped.add(mapper.expression(node));
    }
    return List.copyOf(mapped);
  }

  private static @Nullable Expression mapOptional(@Nullable Expression node, Mapper mapper)
      throws SQLException {
    return node == null ? null : mapper.expression(node);
  }
}
