package io.rowhold.internal.statement.bind;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Traits;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Finds the unique keys that one row of an UPDATE or a MERGE gives up and another takes. An engine
 * that checks keys after each row may then report a duplicate that the statement doesn't leave.
 */
public final class KeyHandovers {
  private static final Expression TRUE = new Expression.Literal(true, DataType.BOOLEAN);

  private final DataStatement.Merge merge;
  private final boolean joins;

  /** The target's columns that are stored ones, by the names that the statement knows them by. */
  private final Map<Name, Table.Column> columns = new LinkedHashMap<>();

  private final Map<Name, String> defaults = new HashMap<>();

  private KeyHandovers(DataStatement.Merge merge, boolean joins) {
    this.merge = merge;
    this.joins = joins;
  }

  /** For each key that a statement as written may hand over, a query that has a row if it does. */
  public static List<Query> of(DataStatement written, Binding binding) throws SQLException {
    if (written instanceof DataStatement.Update update) {
      return new KeyHandovers(
              new DataStatement.Merge(
                  List.of(),
                  update.table(),
                  update.table(),
                  Objects.requireNonNullElse(update.where(), TRUE),
                  List.of(new DataStatement.MergeUpdate(null, update.assignments()))),
              false)
          .queries(binding);
    }
    return written instanceof DataStatement.Merge merge
        ? new KeyHandovers(merge, true).queries(binding)
        : List.of();
  }

  private List<Query> queries(Binding binding) throws SQLException {
    WriteTarget target =
        WriteTarget.underViewIfPlain(
            merge.table(), new Binding(binding.dictionary(), binding.variables()));
    Table table = target.table();
    for (Relation.Field field : target.relation().fields()) {
      Name stored = field.standIn() == null ? field.name() : RowSource.columnOf(field.standIn());
      if (stored != null) {
        columns.put(field.name(), Binding.column(table, stored));
      }
    }
    List<List<Name>> keys = table.uniqueKeys();
    if (keys.isEmpty() && table.traits().has(Traits.Trait.SET)) {
      keys = List.of(table.columns().stream().map(Table.Column::name).toList());
    }
    List<Query> queries = new ArrayList<>();
    for (List<Name> stored : keys) {
      List<Name> key =
          columns.keySet().stream().filter(name -> stored.contains(column(name).name())).toList();
      if (mayHandOver(key)) {
        if (key.stream().anyMatch(name -> column(name).hasDefault())) {
          defaults.putAll(binding.dictionary().defaults(table));
        }
        queries.add(query(key));
      }
    }
    return queries;
  }

  private boolean mayHandOver(List<Name> key) {
    boolean deletes =
        merge.actions().stream().anyMatch(DataStatement.MergeDelete.class::isInstance);
    boolean inserts =
        merge.actions().stream().anyMatch(DataStatement.MergeInsert.class::isInstance);
    return !key.isEmpty()
        && ((deletes && inserts) || merge.actions().stream().anyMatch(action -> sets(action, key)));
  }

  private static boolean sets(DataStatement.MergeAction action, List<Name> key) {
    return action instanceof DataStatement.MergeUpdate update
        && update.assignments().stream().anyMatch(each -> key.contains(each.column()));
  }

  private Query query(List<Name> key) {
    List<Expression> old =
        key.stream()
            .<Expression>map(name -> Expression.Reference.to(merge.table().exposedName(), name))
            .toList();
    List<Source> both = joins ? List.of(merge.table(), merge.using()) : List.of(merge.table());
    List<Query.Body> taken = new ArrayList<>();
    List<Query.Body> vacated = new ArrayList<>();
    List<Expression> reached = new ArrayList<>(List.of(merge.on()));
    for (DataStatement.MergeAction action : merge.actions()) {
      Expression own = Objects.requireNonNullElse(action.condition(), TRUE);
      if (action instanceof DataStatement.MergeInsert insert) {
        Query matches =
            Query.of(select(List.of(TRUE), List.of(merge.table()), List.of(merge.on())));
        taken.add(
            select(
                inserted(key, insert),
                List.of(merge.using()),
                List.of(own, new Expression.Not(new Expression.Exists(matches)))));
        continue;
      }
      List<Expression> tests = new ArrayList<>(reached);
      tests.add(own);
      reached.add(new Expression.Binary(Operator.DISTINCT_FROM, own, TRUE));
      if (action instanceof DataStatement.MergeDelete) {
        vacated.add(select(old, both, tests));
      } else if (sets(action, key)) {
        List<Expression> changed = new ArrayList<>(old);
        for (Assignment each : ((DataStatement.MergeUpdate) action).assignments()) {
          if (key.contains(each.column())) {
            changed.set(key.indexOf(each.column()), stored(each.column(), each.value()));
          }
        }
        tests.add(
            new Expression.Binary(
                Operator.DISTINCT_FROM, new Expression.Row(old), new Expression.Row(changed)));
        vacated.add(select(old, both, tests));
        taken.add(select(changed, both, tests));
      }
    }
    if (key.stream().anyMatch(name -> column(name).type().isText())) {
      List.copyOf(taken).forEach(rows -> taken.add(trimmed((Query.Select) rows, key)));
    }
    return Query.of(
        new Query.SetOperation(Query.SetOperator.INTERSECT, false, union(vacated), union(taken)));
  }

  /** A CHAR loses its padding as it is stored, which it doesn't in a cast. */
  private Query.Select trimmed(Query.Select rows, List<Name> key) {
    List<Query.Item> items = new ArrayList<>();
    for (Name name : key) {
      Expression value = ((Query.Single) rows.items().get(items.size())).expression();
      items.add(
          Query.Single.of(
              column(name).type().isText()
                  ? new Expression.Call(
                      new QualifiedName(null, Name.unquoted("RTRIM")), List.of(value))
                  : value));
    }
    return Query.Select.of(items, rows.from(), rows.where());
  }

  private List<Expression> inserted(List<Name> key, DataStatement.MergeInsert insert) {
    List<Name> given =
        insert.columns().isEmpty() ? List.copyOf(columns.keySet()) : insert.columns();
    return key.stream()
        .map(
            name ->
                stored(
                    name,
                    given.contains(name) && !insert.values().isEmpty()
                        ? insert.values().get(given.indexOf(name))
                        : new Expression.Default()))
        .toList();
  }

  /** A value as its column would hold and compare it. */
  private Expression stored(Name name, Expression value) {
    Table.Column column = column(name);
    Expression given =
        value instanceof Expression.Default
            ? new Expression.Opaque(
                List.of(defaults.getOrDefault(column.name(), "NULL")), List.of())
            : value;
    Traits caseRule =
        Traits.NONE.with(
            column.ignoresCase() ? Traits.Trait.NOT_CASESPECIFIC : Traits.Trait.CASESPECIFIC);
    return column.type().isText()
        ? new Expression.Convert(given, column.type(), caseRule, null, false)
        : new Expression.Cast(given, column.type());
  }

  private Table.Column column(Name name) {
    return requireNonNull(columns.get(name));
  }

  private static Query.Select select(
      List<Expression> values, List<Source> from, List<Expression> tests) {
    return Query.Select.of(
        values.stream().<Query.Item>map(Query.Single::of).toList(), from, Expression.And.of(tests));
  }

  private static Query.Body union(List<Query.Body> parts) {
    return parts.stream()
        .reduce((left, right) -> new Query.SetOperation(Query.SetOperator.UNION, true, left, right))
        .orElseThrow();
  }
}
