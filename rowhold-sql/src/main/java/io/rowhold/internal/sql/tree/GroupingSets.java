package io.rowhold.internal.sql.tree;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The subtotals of GROUP BY. In a tree ROLLUP, CUBE and GROUPING SETS are calls, and a set of keys
 * in parentheses is a row, which may be empty.
 */
public final class GroupingSets {
  public static final QualifiedName FUNCTION = new QualifiedName(null, Name.exact("grouping sets"));

  /** As on PostgreSQL. */
  public static final int MOST_SETS = 4096;

  private static final Set<String> SUBTOTALS = Set.of("rollup", "cube", "grouping sets");

  private GroupingSets() {}

  /** Whether a key is ROLLUP, CUBE or GROUPING SETS. */
  public static boolean isSubtotal(Expression key) {
    return key instanceof Expression.Call call
        && call.function().schema() == null
        && SUBTOTALS.contains(call.function().name().folded());
  }

  /** The sets of plain keys that a GROUP BY stands for, unless they are too many. */
  public static Optional<List<List<Expression>>> expand(List<Expression> groupBy) {
    List<List<Expression>> sets = List.of(List.of());
    for (Expression key : groupBy) {
      sets = product(sets, setsOf(key));
    }
    return sets.size() > MOST_SETS ? Optional.empty() : Optional.of(sets);
  }

  private static List<List<Expression>> setsOf(Expression key) {
    if (!isSubtotal(key)) {
      return List.of(flat(List.of(key)));
    }
    Expression.Call call = (Expression.Call) key;
    List<Expression> parts = call.arguments();
    if (call.function().equals(FUNCTION)) {
      return parts.stream().flatMap(part -> setsOf(part).stream()).limit(MOST_SETS + 1L).toList();
    } else if (call.function().name().folded().equals("rollup")) {
      return IntStream.rangeClosed(0, parts.size())
          .mapToObj(dropped -> flat(parts.subList(0, parts.size() - dropped)))
          .toList();
    }
    List<List<Expression>> sets = List.of(List.of());
    for (Expression part : parts) {
      sets = product(sets, List.of(flat(List.of(part)), List.of()));
    }
    return sets;
  }

  /** It stops just past the limit. */
  private static List<List<Expression>> product(
      List<List<Expression>> left, List<List<Expression>> right) {
    return left.stream()
        .flatMap(
            first ->
                right.stream()
                    .map(second -> Stream.concat(first.stream(), second.stream()).toList()))
        .limit(MOST_SETS + 1L)
        .toList();
  }

  private static List<Expression> flat(List<Expression> keys) {
    return keys.stream()
        .flatMap(
            key -> key instanceof Expression.Row row ? flat(row.items()).stream() : Stream.of(key))
        .toList();
  }
}
