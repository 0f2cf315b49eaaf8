package io.rowhold.agreement;

import io.rowhold.testing.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whole queries: WITH, set operators, ORDER BY and limits. */
final class Queries {
  private static final Map<Kind, List<String>> NAMES =
      Map.of(
          Kind.WHOLE, List.of("id", "n", "k", "up", "x"),
          Kind.DECIMAL, List.of("m", "y"),
          Kind.TEXT, List.of("s", "c", "z"),
          Kind.DATE, List.of("d"),
          Kind.TRUTH, List.of("f"));

  private final Dice dice;
  private final Scalars scalars;
  private final Sources sources;
  private final Selects selects;

  Queries(Dice dice, Constants constants) {
    this.dice = dice;
    scalars = new Scalars(dice, constants, this);
    sources = new Sources(dice, scalars, this);
    selects = new Selects(dice, scalars, sources);
  }

  Scalars scalars() {
    return scalars;
  }

  Sources sources() {
    return sources;
  }

  /** Columns with names that the tables have too. */
  List<Column> shape() {
    return Stream.generate(() -> Kind.any(dice))
        .limit(dice.between(1, 3))
        .map(kind -> new Column("", dice.of(NAMES.get(kind)), kind))
        .distinct()
        .toList();
  }

  Step statement(Sight sight) {
    if (dice.percent(10)) {
      return new Step(selects.star(sight));
    }
    List<Column> shape = shape();
    boolean named = dice.percent(40);
    boolean ordered = dice.percent(30);
    return new Step(whole(shape, sight, named, ordered), ordered, List.of());
  }

  String query(List<Kind> kinds, Sight sight) {
    return named(unnamed(kinds), sight, false);
  }

  String named(List<Column> shape, Sight sight, boolean named) {
    return whole(shape, sight, named, dice.percent(sight.outer().isEmpty() ? 12 : 3));
  }

  /** A query of at most one row. */
  String scalar(Kind kind, Sight sight) {
    return dice.percent(70) ? selects.total(kind, sight) : firstRow(List.of(kind), sight);
  }

  String firstRow(List<Kind> kinds, Sight sight) {
    return selects.select(unnamed(kinds), sight, false)
        + IntStream.rangeClosed(1, kinds.size())
            .mapToObj(place -> place + selects.direction())
            .collect(Collectors.joining(", ", " ORDER BY ", " FETCH FIRST 1 ROWS ONLY"));
  }

  private static List<Column> unnamed(List<Kind> kinds) {
    return kinds.stream().map(kind -> new Column("", "", kind)).toList();
  }

  private String whole(List<Column> shape, Sight around, boolean named, boolean ordered) {
    Sight sight = around;
    List<String> with = new ArrayList<>();
    boolean recursive = false;
    while (sight.depth() > 0 && with.size() < 2 && dice.percent(9)) {
      boolean counts = with.isEmpty() && dice.percent(25);
      Relation table = new Relation(sources.alias(), counts ? Schema.NODE.columns() : shape());
      with.add(
          table.name() + (counts ? recursion(table, sight.deeper(false)) : common(table, sight)));
      recursive |= counts;
      sight = sight.with(table);
    }
    return (with.isEmpty()
            ? ""
            : (recursive ? "WITH RECURSIVE " : "WITH ") + String.join(", ", with) + " ")
        + body(shape, sight, named)
        + (ordered ? orderAndLimit(shape, named) : "");
  }

  private String common(Relation table, Sight sight) {
    boolean listed = dice.percent(40);
    return (listed ? " (" + Column.names(table.columns()) + ")" : "")
        + " AS ("
        + named(table.columns(), sight.deeper(dice.percent(2)), !listed)
        + ")";
  }

  /** Its last column counts the steps, so that it ends. */
  private String recursion(Relation table, Sight sight) {
    Sight nodes = sight.in(Column.under("node", Schema.NODE.columns()));
    return " (id, up, n) AS (SELECT id, up, 0 FROM node%s UNION ALL SELECT node.id, node.up, r.n + 1 FROM %s r JOIN node ON %s WHERE r.n < 2)"
        .formatted(
            selects.where(nodes),
            table.name(),
            dice.of("node.up = r.id", "node.id = r.up", "node.id > r.id"));
  }

  private String body(List<Column> shape, Sight sight, boolean named) {
    if (!dice.percent(sight.outer().isEmpty() ? 16 : 3)) {
      return selects.select(shape, sight, named);
    }
    List<Column> other =
        shape.stream()
            .map(
                each ->
                    each.kind() == Kind.DECIMAL && dice.percent(20)
                        ? new Column("", each.name(), Kind.WHOLE)
                        : each)
            .toList();
    return operand(shape, sight, named)
        + dice.of(" UNION", " UNION", " EXCEPT", " INTERSECT")
        + dice.of(" ", " ALL ")
        + operand(other, sight, named && dice.percent(50));
  }

  private String operand(List<Column> shape, Sight sight, boolean named) {
    return dice.percent(12) ? "(" + named(shape, sight, named) + ")" : body(shape, sight, named);
  }

  /** By every column, so that the order is settled. */
  private String orderAndLimit(List<Column> shape, boolean named) {
    List<String> keys = new ArrayList<>();
    for (Column column : shape) {
      String key = named && dice.percent(50) ? column.name() : "" + (keys.size() + 1);
      keys.add(dice.between(0, keys.size()), key + selects.direction());
    }
    int count = dice.between(0, 3);
    return " ORDER BY "
        + String.join(", ", keys)
        + dice.of(
            "",
            " LIMIT " + count,
            " FETCH FIRST " + (count + 1) + " ROWS ONLY",
            " LIMIT 2 OFFSET " + count,
            " OFFSET " + count + " ROWS",
            dice.of("", " FETCH FIRST 1 ROWS WITH TIES"));
  }
}
