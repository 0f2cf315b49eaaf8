package io.rowhold.agreement;

import io.rowhold.testing.Dice;
import java.util.List;
import java.util.stream.Stream;

/** FROM clauses. */
final class Sources {
  /**
   * @param columns all that can be named
   * @param star those that a star gives
   */
  record From(String sql, List<Column> columns, List<Column> star) {}

  private final Dice dice;
  private final Scalars scalars;
  private final Queries queries;
  private int aliases;

  Sources(Dice dice, Scalars scalars, Queries queries) {
    this.dice = dice;
    this.scalars = scalars;
    this.queries = queries;
  }

  String alias() {
    return "t" + ++aliases + "x";
  }

  From from(Sight sight) {
    int count =
        dice.of(sight.outer().isEmpty() ? List.of(1, 1, 1, 1, 2, 2, 2, 3) : List.of(1, 1, 1, 1, 2));
    if (count == 1) {
      return single(sight, dice.percent(25));
    }
    if (count > 2 && dice.percent(25)) {
      From nested = joined(sight, 2);
      return join(
          single(sight, false),
          new From("(" + nested.sql() + ")", nested.columns(), nested.star()),
          sight);
    }
    From first = joined(sight, count - 1);
    if (dice.percent(12)) {
      From second = single(sight, false);
      return new From(
          first.sql() + ", " + second.sql(),
          both(first.columns(), second.columns()),
          both(first.star(), second.star()));
    }
    return join(first, single(sight, false), sight);
  }

  From single(Sight sight, boolean keepsName) {
    String alias = alias();
    boolean correlated = dice.percent(2);
    if (sight.depth() > 0 && dice.percent(22)) {
      List<Column> columns = Column.under(alias, queries.shape());
      boolean listed = dice.percent(30);
      String query = queries.named(columns, sight.deeper(correlated), !listed);
      return new From(
          "(" + query + ") AS " + alias + (listed ? " (" + Column.names(columns) + ")" : ""),
          columns,
          columns);
    }
    Relation table = dice.of(sight.tables());
    List<Column> columns = Column.under(keepsName ? table.name() : alias, table.columns());
    return new From(table.name() + (keepsName ? "" : " " + alias), columns, columns);
  }

  private From joined(Sight sight, int count) {
    return count == 1
        ? single(sight, false)
        : join(joined(sight, count - 1), single(sight, false), sight);
  }

  private From join(From left, From right, Sight sight) {
    String kind =
        dice.of(
            " JOIN ",
            " JOIN ",
            " JOIN ",
            " LEFT JOIN ",
            " LEFT JOIN ",
            " LEFT JOIN ",
            " RIGHT JOIN ",
            " RIGHT JOIN ",
            " FULL JOIN ");
    List<Column> columns = both(left.columns(), right.columns());
    List<Column> star = both(left.star(), right.star());
    List<Column> shared =
        left.star().stream().filter(column -> !called(column, right.star()).isEmpty()).toList();
    boolean clear =
        shared.stream()
            .allMatch(
                column ->
                    called(column, star).size() == 2
                        && called(column, star).stream()
                            .allMatch(other -> other.kind() == column.kind()));
    if (dice.percent(7)) {
      return new From(left.sql() + " CROSS JOIN " + right.sql(), columns, star);
    } else if (clear && dice.percent(8)) {
      return merged(left.sql() + " NATURAL" + kind + right.sql(), shared, columns, star);
    } else if (clear && !shared.isEmpty() && dice.percent(25)) {
      List<Column> using = shared.subList(0, dice.between(1, shared.size()));
      return merged(
          left.sql() + kind + right.sql() + " USING (" + Column.names(using) + ")",
          using,
          columns,
          star);
    }
    From joined = new From("", columns, star);
    Sight inside =
        (dice.percent(15) ? sight : sight.withoutOuter()).in(columns).narrowedTo(usable(joined));
    inside = dice.percent(25) ? inside : inside.withoutQueries();
    String on =
        dice.percent(10)
            ? scalars.condition(inside)
            : scalars.link(
                    left.columns().stream().filter(inside.own()::contains).toList(),
                    right.columns().stream().filter(inside.own()::contains).toList(),
                    inside)
                + (dice.percent(25)
                    ? dice.of(" AND ", " AND ", " OR ") + scalars.condition(inside)
                    : "");
    return new From(left.sql() + kind + right.sql() + " ON " + on, columns, star);
  }

  private static From merged(
      String sql, List<Column> shared, List<Column> columns, List<Column> star) {
    List<Column> merged = Column.under("", shared);
    return new From(
        sql,
        both(columns.stream().filter(each -> !merged.contains(each)).toList(), merged),
        both(merged, star.stream().filter(each -> called(each, shared).isEmpty()).toList()));
  }

  /** The columns of a whole FROM, without those of USING whose name another table has too. */
  static List<Column> usable(From from) {
    return from.columns().stream()
        .filter(each -> !each.table().isEmpty() || called(each, from.star()).size() == 1)
        .toList();
  }

  private static List<Column> called(Column column, List<Column> columns) {
    return columns.stream().filter(each -> each.name().equals(column.name())).toList();
  }

  static List<Column> both(List<Column> first, List<Column> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
