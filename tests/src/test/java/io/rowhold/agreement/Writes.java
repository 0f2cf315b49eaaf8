package io.rowhold.agreement;

import io.rowhold.testing.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** INSERT, UPDATE, DELETE, MERGE and the upserts. */
final class Writes {
  private final Dice dice;
  private final Constants constants;
  private final Queries queries;
  private final Scalars scalars;

  Writes(Dice dice, Constants constants, Queries queries) {
    this.dice = dice;
    this.constants = constants;
    this.queries = queries;
    this.scalars = queries.scalars();
  }

  String write(Relation table, Sight around) {
    String alias = dice.percent(50) ? table.name() : queries.sources().alias();
    String target = table.name() + (alias.equals(table.name()) ? "" : " AS " + alias);
    Sight rows = around.in(Column.under(alias, table.columns()));
    return dice.menu()
        .add(5, () -> insert(table, around))
        .add(
            5,
            () ->
                "UPDATE "
                    + target
                    + " SET "
                    + assignments(table, rows)
                    + where(rows)
                    + returning(rows))
        .add(3, () -> "DELETE FROM " + target + where(rows) + returning(rows))
        .add(5, () -> merge(table, target, rows, around))
        .add(2, () -> joined(table, around))
        .addIf(!table.keys().isEmpty(), 1, () -> updateElseInsert(table, around))
        .choose();
  }

  private String insert(Relation table, Sight around) {
    List<Column> columns = columns(table);
    Sight rows = around.in(Column.under(table.name(), table.columns()));
    boolean conflicts = !table.keys().isEmpty() && dice.percent(50);
    String source;
    if (dice.percent(50)) {
      source =
          "VALUES "
              + Stream.generate(() -> row(columns, around))
                  .limit(dice.between(1, 3))
                  .collect(Collectors.joining(", "));
    } else if (conflicts) {
      // Which of two rows with one key is kept depends on their order.
      String order =
          IntStream.rangeClosed(1, columns.size())
              .mapToObj(String::valueOf)
              .collect(Collectors.joining(", "));
      source =
          "SELECT * FROM (%s) AS fresh (%s) ORDER BY %s"
              .formatted(
                  queries.query(Column.kinds(columns), around), Column.names(columns), order);
    } else {
      source = queries.query(Column.kinds(columns), around);
    }
    return "INSERT INTO "
        + table.name()
        + " ("
        + Column.names(columns)
        + ") "
        + source
        + (conflicts ? onConflict(table, rows) : "")
        + returning(rows);
  }

  private String onConflict(Relation table, Sight rows) {
    String key = " ON CONFLICT (" + String.join(", ", dice.of(table.keys())) + ")";
    Sight both = rows.in(Sources.both(rows.own(), Column.under("excluded", table.columns())));
    return dice.menu()
        .add(1, () -> " ON CONFLICT DO NOTHING")
        .add(1, () -> key + " DO NOTHING")
        .add(
            3,
            () ->
                key
                    + " DO UPDATE SET "
                    + assignments(table, both)
                    + (dice.percent(30) ? " WHERE " + scalars.condition(both) : ""))
        .choose();
  }

  private String merge(Relation table, String target, Sight rows, Sight around) {
    Sources.From source = queries.sources().single(around, false);
    Sight both = around.in(Sources.both(rows.own(), source.columns()));
    Sight unmatched = both.narrowedTo(source.columns());
    StringBuilder sql =
        new StringBuilder(
            "MERGE INTO "
                + target
                + " USING "
                + source.sql()
                + " ON "
                + link(rows.own(), source.columns(), both));
    int matched = dice.between(0, 2);
    for (int left = matched; left > 0; left--) {
      sql.append(" WHEN MATCHED")
          .append(left > 1 || dice.percent(25) ? " AND " + scalars.condition(both) : "");
      sql.append(
          dice.percent(30) ? " THEN DELETE" : " THEN UPDATE SET " + assignments(table, both));
    }
    if (matched == 0 || dice.percent(50)) {
      List<Column> columns = columns(table);
      sql.append(" WHEN NOT MATCHED")
          .append(dice.percent(25) ? " AND " + scalars.condition(unmatched) : "");
      sql.append(" THEN INSERT (")
          .append(Column.names(columns))
          .append(") VALUES ")
          .append(row(columns, unmatched));
    }
    return sql.toString();
  }

  private String joined(Relation table, Sight around) {
    List<Column> own = Column.under(table.name(), table.columns());
    List<Sources.From> others =
        Stream.generate(() -> queries.sources().single(around, false))
            .limit(dice.percent(75) ? 1 : 2)
            .toList();
    List<Column> theirs = others.stream().flatMap(other -> other.columns().stream()).toList();
    Sight all = around.in(Sources.both(own, theirs));
    String from =
        table.name()
            + " FROM "
            + others.stream().map(Sources.From::sql).collect(Collectors.joining(", "));
    return (dice.percent(65)
            ? "UPDATE " + from + " SET " + assignments(table, all)
            : "DELETE " + from)
        + " WHERE "
        + link(own, theirs, all);
  }

  private String updateElseInsert(Relation table, Sight around) {
    List<String> key = table.keys().get(0);
    List<String> values = new ArrayList<>();
    List<String> tests = new ArrayList<>();
    for (Column column : table.columns()) {
      values.add(constants.of(column.kind()));
      if (key.contains(column.name())) {
        tests.add(column.name() + " = " + values.get(values.size() - 1));
      }
    }
    return "UPDATE %1$s SET %2$s WHERE %3$s ELSE INSERT INTO %1$s VALUES (%4$s)"
        .formatted(
            table.name(),
            assignments(table, around.in(Column.under(table.name(), table.columns()))),
            String.join(" AND ", tests),
            String.join(", ", values));
  }

  private String link(List<Column> own, List<Column> others, Sight both) {
    return scalars.link(own, others, both)
        + (dice.percent(30) ? " AND " + scalars.condition(both) : "");
  }

  /** All the columns of keys, and most others. */
  private List<Column> columns(Relation table) {
    return table.columns().stream()
        .filter(
            column ->
                column.equals(table.columns().get(0)) || isKey(table, column) || dice.percent(75))
        .toList();
  }

  private String row(List<Column> columns, Sight sight) {
    return columns.stream()
        .map(
            column ->
                column.kind() == Kind.WHOLE && dice.percent(30)
                    ? "" + dice.between(4, 7)
                    : stored(column, sight))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private String assignments(Relation table, Sight sight) {
    if (sight.depth() > 0 && dice.percent(5)) {
      List<Column> two =
          table.columns().subList(table.columns().size() - 2, table.columns().size());
      return "("
          + Column.names(two)
          + ") = ("
          + queries.firstRow(Column.kinds(two), sight.below(sight.own()))
          + ")";
    }
    return Stream.generate(() -> dice.of(table.columns()))
        .filter(column -> !isKey(table, column) || dice.percent(40))
        .limit(dice.between(1, 2))
        .distinct()
        .map(column -> column.name() + " = " + stored(column, sight))
        .collect(Collectors.joining(", "));
  }

  private String stored(Column column, Sight sight) {
    return dice.menu()
        .add(20, () -> scalars.value(column.kind(), sight))
        .addIf(
            column.kind() == Kind.WHOLE,
            8,
            () -> scalars.plain(Kind.WHOLE, sight) + dice.of(" + 1", " - 1", " + 10"))
        .add(1, () -> dice.of("NULL", "DEFAULT"))
        .choose();
  }

  private String where(Sight rows) {
    return dice.percent(80) ? " WHERE " + scalars.condition(rows) : "";
  }

  private String returning(Sight rows) {
    return dice.menu()
        .add(16, () -> "")
        .add(2, () -> " RETURNING *")
        .add(2, () -> " RETURNING " + scalars.value(scalars.kind(rows), rows))
        .choose();
  }

  private static boolean isKey(Relation table, Column column) {
    return table.keys().stream().anyMatch(key -> key.contains(column.name()));
  }
}
