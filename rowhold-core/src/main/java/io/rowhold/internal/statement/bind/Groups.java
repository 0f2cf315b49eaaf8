package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Aggregates;
import io.rowhold.internal.sql.tree.Correlation;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.GroupingSets;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.translation.Cases;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The GROUP BY of one SELECT. Text that ignores case is grouped by its folded form, so wherever
 * else the SELECT names such a key, it gets one of the group's spellings.
 */
final class Groups {

  /** A key whose rows may spell it differently. In a subtotal it is NULL. */
  private record Loose(Typed value, Expression key, boolean subtotalled) {}

  private final Scope scope;
  private final SessionMode mode;
  private final List<Loose> loose = new ArrayList<>();
  private final List<Typed> exact = new ArrayList<>();
  private final Set<Expression> positions = new HashSet<>();
  private boolean hasSubtotals;

  Groups(Scope scope, SessionMode mode) {
    this.scope = scope;
    this.mode = mode;
  }

  /** One spelling of a group's value, in the value's own type. */
  static Expression anyOf(Typed value) {
    return Typed.call("min", value.type(), List.of(value)).cast(value.type()).expression();
  }

  /** Binds the keys. */
  List<Expression> keys(List<Expression> written, SelectList list, boolean subtotalled)
      throws SQLException {
    List<Expression> keys = new ArrayList<>();
    for (Expression each : written) {
      if (each instanceof Expression.Call call && GroupingSets.isSubtotal(call)) {
        keys.add(new Expression.Call(call.function(), keys(call.arguments(), list, true)));
      } else if (each instanceof Expression.Row row) {
        keys.add(new Expression.Row(keys(row.items(), list, subtotalled)));
      } else {
        keys.add(add(list.key(each), subtotalled));
      }
    }
    return keys;
  }

  /** A bound expression, as it is computed once the rows are grouped. */
  Expression of(Expression node) throws SQLException {
    if ((loose.isEmpty() && exact.isEmpty()) || Aggregates.isOfGroup(node)) {
      return node;
    }
    for (Typed key : exact) {
      if (scope.areSame(key.expression(), node)) {
        return isHardToMatch(key) ? Typed.call("min", key.type(), List.of(key)).expression() : node;
      }
    }
    Loose key = find(node);
    if (key != null) {
      return spelling(key);
    } else if (node instanceof Expression.Call call && Aggregates.isGrouping(call)) {
      return new Expression.Call(
          call.function(), call.arguments().stream().map(this::asKey).toList());
    }
    return Expressions.mapChildren(
        node,
        new Expressions.Mapper() {
          @Override
          public Expression expression(Expression child) throws SQLException {
            return of(child);
          }

          @Override
          public Query query(Query subquery) throws SQLException {
            return withSpellings(subquery);
          }
        });
  }

  List<Query.Item> of(List<Query.Item> items) throws SQLException {
    List<Query.Item> grouped = new ArrayList<>();
    for (Query.Item item : items) {
      boolean isKey = positions.contains(Typed.of(grouped.size() + 1).expression());
      grouped.add(
          !isKey && item instanceof Query.Single single
              ? single.withValue(of(single.expression()))
              : item);
    }
    return grouped;
  }

  private Expression add(SelectList.Key key, boolean subtotalled) {
    Typed value = key.value();
    hasSubtotals |= subtotalled;
    if (!Cases.isLoose(value, mode)
        || isOuter(value)
        || Nodes.find(value.expression(), Expression.Reference.class).isEmpty()) {
      exact.add(value);
      positions.add(key.forEngine());
      return subtotalled ? value.expression() : key.forEngine();
    }
    Expression folded = Cases.key(value, mode);
    loose.add(new Loose(value, folded, subtotalled));
    return folded;
  }

  /** An engine can't tell that two parameters are the same. */
  private boolean isHardToMatch(Typed key) {
    return isComputed(key) && !Nodes.find(key.expression(), Expression.Parameter.class).isEmpty();
  }

  /** Whether it is an expression of the rows' columns, which MIN can stand for. */
  private boolean isComputed(Typed key) {
    DataType type = key.type();
    return !hasSubtotals
        && !isOuter(key)
        && !(key.expression() instanceof Expression.Reference)
        && (type.isNumber() || type.isText() || type.isDateOrTime())
        && !Nodes.find(key.expression(), Expression.Reference.class).isEmpty();
  }

  private boolean isOuter(Typed value) {
    return Correlation.isOuter(value.expression(), scope.boundTables());
  }

  private @Nullable Loose find(Expression node) {
    return loose.stream()
        .filter(key -> scope.areSame(key.value().expression(), node))
        .findFirst()
        .orElse(null);
  }

  private Expression asKey(Expression node) {
    Loose key = find(node);
    return key == null ? node : key.key();
  }

  private static Expression unlessSubtotal(Loose key) {
    Typed level =
        Typed.call("grouping", DataType.INTEGER, List.of(new Typed(key.key(), DataType.TEXT)));
    return new Expression.Case(
        level.expression(),
        List.of(new Expression.When(Typed.of(0).expression(), anyOf(key.value()))),
        null);
  }

  private static Expression spelling(Loose key) {
    return key.subtotalled() ? unlessSubtotal(key) : anyOf(key.value());
  }

  /** No engine lets a subquery name a column that is not itself a key. */
  private Query withSpellings(Query subquery) throws SQLException {
    List<Typed> computed = exact.stream().filter(this::isComputed).toList();
    Set<Name> tables =
        Correlation.outerTables(
            Stream.concat(loose.stream().map(Loose::key), computed.stream().map(Typed::expression))
                .toList());
    List<Expression> subtotals = new ArrayList<>();
    Query spelled =
        Correlation.rewrite(
            subquery,
            (node, place) -> {
              if (place.isAggregateOf(tables, node)) {
                return node;
              }
              for (Typed key : computed) {
                if (key.expression().equals(node)
                    && Nodes.find(node, Expression.Reference.class).stream()
                        .allMatch(column -> place.isColumnOf(tables, column))) {
                  return anyOf(key);
                }
              }
              Loose key = place.isColumnOf(tables, node) ? find(node) : null;
              if (key != null && key.subtotalled()) {
                subtotals.add(node);
              }
              return key == null ? null : spelling(key);
            });
    if (!subtotals.isEmpty()) {
      throw Condition.NOT_SUPPORTED.error(
          "Not supported: a subquery that names "
              + subtotals.get(0)
              + ", which has subtotals and ignores case or blanks. Group in a derived table.");
    }
    return spelled;
  }
}
