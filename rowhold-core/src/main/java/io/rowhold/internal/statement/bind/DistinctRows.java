package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.OnConflict;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.translation.Cases;
import io.rowhold.internal.statement.translation.Typed;
import java.util.ArrayList;
import java.util.List;

/** Makes an INSERT ... SELECT drop the rows that a SET table has already, as Teradata mode does. */
final class DistinctRows {
  private static final Name NEW = Name.exact("rowhold_new");
  private static final Name OLD = Name.exact("rowhold_old");
  private static final Name PLACE = Name.exact("rowhold_place");

  private final Table table;
  private final List<Table.Column> given;
  private final List<Name> names;

  private DistinctRows(Table table, List<Table.Column> given) {
    this.table = table;
    this.given = given;
    names = given.stream().map(Table.Column::name).toList();
  }

  /** With a unique key, the engine's own skipping would also drop rows that only share the key. */
  static DataStatement.Insert only(
      DataStatement.Insert bound, Table table, List<Table.Column> given) {
    return table.uniqueKeys().isEmpty()
        ? bound.withOnConflict(OnConflict.SKIP_ROW)
        : bound.withRows(bound.columns(), new DistinctRows(table, given).absentOf(bound.rows()));
  }

  private Query absentOf(Query rows) {
    List<Name> key =
        table.uniqueKeys().stream().filter(names::containsAll).findFirst().orElse(null);
    if (key == null) {
      return rows; // The key is generated, so no two rows are alike.
    }
    List<Expression> values = given.stream().map(column -> compared(NEW, column)).toList();
    Expression place = Expression.Aggregate.rowNumber(values);
    Query numbered =
        Query.of(
            Query.Select.of(
                List.of(new Query.Star(List.of(NEW)), new Query.Single(place, PLACE, "")),
                List.of(new Source.Derived(rows, NEW, names)),
                null));
    List<Expression> tests = new ArrayList<>();
    tests.add(
        new Expression.Binary(
            Operator.EQUAL, Expression.Reference.to(NEW, PLACE), Typed.of(1).expression()));
    // What a default would put in a row is not known, so such a row is left to the key.
    if (table.columns().stream()
        .noneMatch(column -> column.hasDefault() && !given.contains(column))) {
      tests.add(new Expression.Not(new Expression.Exists(stored(key))));
    }
    List<Query.Item> items =
        names.stream()
            .<Query.Item>map(name -> Query.Single.of(Expression.Reference.to(NEW, name)))
            .toList();
    return Query.of(
        Query.Select.of(
            items,
            List.of(new Source.Derived(numbered, NEW, List.of())),
            Expression.And.of(tests)));
  }

  private Query stored(List<Name> key) {
    List<Expression> tests = new ArrayList<>();
    for (Table.Column column : table.columns()) {
      if (!given.contains(column)) {
        tests.add(new Expression.IsNull(Expression.Reference.to(OLD, column.name())));
      } else if (key.contains(column.name())) {
        tests.add(
            new Expression.Binary(Operator.EQUAL, compared(OLD, column), compared(NEW, column)));
      } else {
        tests.add(
            new Expression.Not(
                new Expression.Binary(
                    Operator.DISTINCT_FROM, compared(OLD, column), compared(NEW, column))));
      }
    }
    return Query.of(
        Query.Select.of(
            List.of(Query.Single.of(Typed.of(1).expression())),
            List.of(new Source.Named(table.name(), OLD)),
            Expression.And.of(tests)));
  }

  private static Expression compared(Name row, Table.Column column) {
    Typed value = new Typed(Expression.Reference.to(row, column.name()), column.type());
    value = row.equals(NEW) ? value.cast(column.type()) : value;
    return (column.traits().has(Traits.Trait.NOT_CASESPECIFIC) ? Cases.folded(value) : value)
        .expression();
  }
}
