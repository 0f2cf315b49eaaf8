package io.rowhold.agreement;

import io.rowhold.testing.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Single SELECTs: plain, grouped and with windows. SQL settles all the rows of each. */
final class Selects {
  private final Dice dice;
  private final Scalars scalars;
  private final Sources sources;

  Selects(Dice dice, Scalars scalars, Sources sources) {
    this.dice = dice;
    this.scalars = scalars;
    this.sources = sources;
  }

  static boolean isAggregateOfColumn(Column value) {
    return value.name().matches("(SUM|MIN|MAX|COUNT)\\(t\\d+x\\.\\w+\\)");
  }

  String select(List<Column> shape, Sight around, boolean named) {
    if (dice.percent(3)) {
      return "SELECT " + items(shape, named, kind -> scalars.value(kind, around));
    }
    Sources.From from = sources.from(around);
    Sight rows = around.in(from.columns()).narrowedTo(Sources.usable(from));
    String rest = " FROM " + from.sql() + where(rows);
    Sight values = rows;
    if (dice.percent(28)) {
      List<Column> keys =
          Stream.generate(() -> key(rows)).limit(dice.between(0, 2)).distinct().toList();
      List<Column> grouped = new ArrayList<>(keys);
      grouped.add(new Column("", "COUNT(*)", Kind.WHOLE));
      shape.forEach(column -> grouped.add(aggregate(column.kind(), rows)));
      rest += groupBy(keys, grouped);
      values = rows.narrowedTo(grouped);
      if (keys.isEmpty() || dice.percent(35)) {
        rest +=
            " HAVING "
                + (keys.isEmpty()
                    ? "COUNT(*) >= 0"
                        + (dice.percent(25) ? " AND " + scalars.condition(values) : "")
                    : scalars.condition(values));
      }
    }
    String start = dice.percent(12) ? "SELECT DISTINCT " : "SELECT ";
    if (dice.percent(around.outer().isEmpty() ? 15 : 4)) {
      return start + windowed(shape, named, values, rest);
    }
    Sight sight = values;
    return start + items(shape, named, kind -> scalars.value(kind, sight)) + rest;
  }

  String star(Sight around) {
    Sources.From from = sources.from(around);
    Sight rows = around.in(from.columns()).narrowedTo(Sources.usable(from));
    String table = dice.of(from.columns()).table();
    return dice.of("SELECT ", "SELECT ", "SELECT DISTINCT ")
        + (table.isEmpty() || dice.percent(70) ? "*" : table + ".*")
        + " FROM "
        + from.sql()
        + where(rows);
  }

  /** One aggregate over all the rows, and so one row. */
  String total(Kind kind, Sight around) {
    Sources.From from = sources.from(around);
    Sight rows = around.in(from.columns()).narrowedTo(Sources.usable(from));
    return "SELECT " + aggregate(kind, rows).name() + " FROM " + from.sql() + where(rows);
  }

  String where(Sight rows) {
    if (!rows.outer().isEmpty() && dice.percent(65)) {
      return " WHERE "
          + scalars.link(rows.own(), rows.outer(), rows)
          + (dice.percent(25) ? " AND " + scalars.condition(rows) : "");
    }
    return dice.percent(55) ? " WHERE " + scalars.condition(rows) : "";
  }

  private String items(List<Column> shape, boolean named, Function<Kind, String> value) {
    return shape.stream()
        .map(column -> value.apply(column.kind()) + (named ? " AS " + column.name() : ""))
        .collect(Collectors.joining(", "));
  }

  private Column key(Sight rows) {
    Column column = dice.of(rows.own());
    if (dice.percent(80)) {
      return column;
    }
    String computed =
        column.kind().isNumber()
            ? "(" + column.qualified() + dice.of(" + 1)", " * 0)")
            : "COALESCE("
                + column.qualified()
                + ", "
                + scalars.constant(column.kind()).replace(Scalars.PARAMETER, "")
                + ")";
    return column.kind() != Kind.TRUTH && dice.percent(25)
        ? new Column("", "(" + column.qualified() + " IS NULL)", Kind.TRUTH)
        : new Column("", computed, column.kind());
  }

  private String groupBy(List<Column> keys, List<Column> grouped) {
    String list = keys.stream().map(Column::qualified).collect(Collectors.joining(", "));
    if (keys.isEmpty() || dice.percent(85)) {
      return keys.isEmpty() ? "" : " GROUP BY " + list;
    }
    grouped.add(
        new Column("", "GROUPING(" + dice.of(list, keys.get(0).qualified()) + ")", Kind.WHOLE));
    String last = keys.get(keys.size() - 1).qualified();
    return " GROUP BY "
        + dice.of(
            "ROLLUP (" + list + ")",
            "CUBE (" + list + ")",
            "GROUPING SETS ((" + list + "), " + last + ", ())",
            keys.get(0).qualified() + ", ROLLUP (" + last + ")");
  }

  /** It names no column of an outer query, or else one of its own too. */
  private Column aggregate(Kind kind, Sight rows) {
    Sight own = dice.percent(90) ? rows.withoutOuter().withoutQueries() : rows.withoutOuter();
    Column any = dice.of(rows.own());
    String value =
        dice.percent(8)
            ? "CASE WHEN "
                + any.qualified()
                + " IS NOT NULL THEN "
                + scalars.value(kind, rows.withoutQueries().withoutAggregates())
                + " END"
            : scalars.value(kind, own);
    String distinct = dice.percent(15) ? "DISTINCT " : "";
    String filter =
        dice.percent(8) ? " FILTER (WHERE " + scalars.condition(own.withoutQueries()) + ")" : "";
    String call =
        dice.menu()
            .addIf(kind != Kind.TRUTH, 4, () -> dice.of("MIN(", "MAX(") + value + ")" + filter)
            .addIf(kind.isNumber(), 4, () -> "SUM(" + distinct + value + ")" + filter)
            .addIf(
                kind == Kind.WHOLE, 4, () -> "COUNT(" + distinct + any.qualified() + ")" + filter)
            .addIf(kind == Kind.WHOLE, 1, () -> "COUNT(*)" + filter)
            .addIf(
                kind == Kind.DECIMAL,
                1,
                () -> "CAST(AVG(" + distinct + value + ") * 60 AS DECIMAL(14,2))")
            .addIf(
                kind == Kind.TRUTH,
                1,
                () -> dice.of("BOOL_AND(", "BOOL_OR(") + value + ")" + filter)
            .choose();
    return new Column("", call, kind);
  }

  /**
   * The SELECT sees only a few values. At most one window counts rows, and it sorts by all of
   * those, so rows that tie can't be told apart.
   */
  private String windowed(List<Column> shape, boolean named, Sight all, String rest) {
    List<Column> few = Stream.generate(() -> dice.of(all.own())).limit(3).distinct().toList();
    Sight sight = all.narrowedTo(few).withoutOuter().withoutQueries();
    List<Column> values = new ArrayList<>(few);
    values.add(counting(dice.of(shape).kind(), sight));
    values.add(ranging(dice.of(shape).kind(), sight));
    List<Column> windows = values.subList(few.size(), values.size());
    Sight after = all.narrowedTo(Sources.both(values, windows));
    String qualify = "";
    if (dice.percent(40)) {
      Column window = dice.of(windows);
      qualify =
          " QUALIFY "
              + window.name()
              + dice.of(" = ", " <= ", " > ")
              + scalars.constant(window.kind())
              + (dice.percent(25) ? " OR " + scalars.condition(after) : "");
    }
    return items(shape, named, kind -> scalars.value(kind, after)) + rest + qualify;
  }

  private Column counting(Kind kind, Sight sight) {
    String order =
        sight.own().stream()
            .map(key -> key.qualified() + direction())
            .collect(Collectors.joining(", "));
    String over = " OVER (" + partition(sight) + "ORDER BY " + order;
    String frame =
        " ROWS "
            + dice.of(
                "UNBOUNDED PRECEDING",
                "1 PRECEDING",
                "BETWEEN 1 PRECEDING AND 1 FOLLOWING",
                "BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING",
                "BETWEEN 2 PRECEDING AND 1 PRECEDING");
    String value = scalars.plain(kind, sight).replace(Scalars.PARAMETER, "");
    String call =
        dice.menu()
            .addIf(
                kind == Kind.WHOLE,
                6,
                () -> dice.of("ROW_NUMBER()", "ROW_NUMBER()", "NTILE(2)") + over)
            .add(
                2,
                () ->
                    dice.of("LAG(", "LEAD(")
                        + value
                        + dice.of(")", ", 2)", ", 1, " + value + ")")
                        + over)
            .add(1, () -> dice.of("FIRST_VALUE(", "LAST_VALUE(") + value + ")" + over + frame)
            .add(2, () -> aggregateName(kind) + value + ")" + over + frame)
            .choose();
    return new Column("", call + ")", kind);
  }

  private Column ranging(Kind kind, Sight sight) {
    String order = "ORDER BY " + dice.of(sight.own()).qualified() + direction();
    String call =
        kind == Kind.WHOLE && dice.percent(40)
            ? dice.of("RANK()", "DENSE_RANK()") + " OVER (" + partition(sight) + order
            : aggregateName(kind)
                + scalars.plain(kind, sight)
                + ") OVER ("
                + partition(sight)
                + dice.of("", order);
    return new Column("", call + ")", kind);
  }

  private String aggregateName(Kind kind) {
    return switch (kind) {
      case WHOLE -> dice.of("SUM(", "COUNT(", "MIN(", "MAX(");
      case DECIMAL -> dice.of("SUM(", "MIN(", "MAX(");
      case TEXT, DATE -> dice.of("MIN(", "MAX(");
      case TRUTH -> dice.of("BOOL_AND(", "BOOL_OR(");
    };
  }

  private String partition(Sight sight) {
    return dice.percent(50) ? "PARTITION BY " + dice.of(sight.own()).qualified() + " " : "";
  }

  String direction() {
    return dice.of("", "", " DESC")
        + (dice.percent(15) ? dice.of(" NULLS FIRST", " NULLS LAST") : "");
  }
}
