package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.translation.Cases;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;

/** What binding knows of a view's columns and an engine would forget: their sizes and traits. */
final class ViewColumns {

  /** Between the entries of COLUMN_TRAITS, which are such as {@code 0 FORMAT 9(5)}. */
  private static final String SEPARATOR = "\t";

  private ViewColumns() {}

  /** The query with a cast on each computed column that has a size. */
  static Query declared(QueryBinder.Result rows, SessionMode mode) throws SQLException {
    OutputColumns columns = new OutputColumns(rows.shape(), mode);
    boolean ofTables =
        rows.query().with().isEmpty()
            && Nodes.find(
                    rows.query().body(),
                    Source.Derived.class,
                    node -> !(node instanceof Expression))
                .isEmpty();
    return columns.converted(
        rows.query(),
        (place, value) -> {
          DataType type = value.type();
          Expression source = columns.sample(rows.query().body(), place).expression();
          boolean isDeclared =
              (source instanceof Expression.Reference
                      && ofTables
                      && rows.query().body() instanceof Query.Select)
                  || (source instanceof Expression.Cast cast && cast.type().equals(type));
          boolean hasSize =
              type.isInterval()
                  || (type.isBounded()
                      && type.kind() != DataType.Kind.VARCHAR
                      && type.kind() != DataType.Kind.BINARY);
          return hasSize && !isDeclared ? value.cast(type) : value;
        });
  }

  /** The traits of a view whose query has this shape, in place of those that it had. */
  static Traits traits(Table view, Relation shape, SessionMode mode) {
    StringJoiner lengths = new StringJoiner(SEPARATOR);
    StringJoiner caseBlind = new StringJoiner(",");
    StringJoiner others = new StringJoiner(SEPARATOR);
    for (int place = 0; shape.complete() && place < shape.fields().size(); place++) {
      Relation.Field field = shape.fields().get(place);
      if (field.type().isText()
          && Cases.areBlind(
              List.of(
                  new Typed(Expression.Reference.to(field.name()), field.type(), field.traits())),
              mode)) {
        caseBlind.add(Integer.toString(place));
      }
      DataType stored = view.columns().get(place).type();
      if (isResized(field.type(), stored)) {
        lengths.add(place + " " + field.type().size());
      }
      for (Traits.Trait trait : Traits.OF_VIEW_COLUMNS) {
        String value = field.traits().get(trait);
        if (value != null) {
          others.add(place + " " + trait + " " + value);
        }
      }
    }
    Traits traits = listing(view.traits(), Traits.Trait.CASE_BLIND_COLUMNS, caseBlind);
    return listing(
        listing(traits, Traits.Trait.COLUMN_TRAITS, others), Traits.Trait.COLUMN_LENGTHS, lengths);
  }

  /** An engine may also size a NUMBER by its constant value, and quotients would then be cut. */
  private static boolean isResized(DataType bound, DataType stored) {
    return bound.kind() == DataType.Kind.DECIMAL
        ? !bound.isBounded() && stored.kind() == bound.kind() && stored.isBounded()
        : bound.kind() == DataType.Kind.VARCHAR && stored.isText() && !stored.equals(bound);
  }

  private static Traits listing(Traits traits, Traits.Trait trait, StringJoiner entries) {
    return entries.length() == 0 ? traits.without(trait) : traits.with(trait, entries.toString());
  }

  /** The type of a column's values. */
  static DataType typeOf(Table table, int place) {
    DataType stored = table.columns().get(place).type();
    String start = place + " ";
    for (String entry : entries(table, Traits.Trait.COLUMN_LENGTHS, SEPARATOR)) {
      if (entry.startsWith(start)) {
        return stored.kind() == DataType.Kind.DECIMAL
            ? DataType.of(DataType.Kind.DECIMAL)
            : DataType.TEXT.sized(Integer.parseInt(entry.substring(start.length())));
      }
    }
    return stored;
  }

  /** The traits of a column's values, which a view keeps for all its columns in its own. */
  static Traits of(Table table, int place) {
    Table.Column column = table.columns().get(place);
    Traits traits = column.traits();
    String number = Integer.toString(place);
    if (entries(table, Traits.Trait.CASE_BLIND_COLUMNS, ",").contains(number)) {
      traits = traits.with(Traits.Trait.NOT_CASESPECIFIC);
    }
    for (String entry : entries(table, Traits.Trait.COLUMN_TRAITS, SEPARATOR)) {
      for (Traits.Trait trait : Traits.OF_VIEW_COLUMNS) {
        String start = number + " " + trait + " ";
        traits =
            entry.startsWith(start) ? traits.with(trait, entry.substring(start.length())) : traits;
      }
    }
    return Cases.ofColumn(column.type(), traits);
  }

  private static List<String> entries(Table table, Traits.Trait trait, String separator) {
    String all = table.traits().get(trait);
    return all == null ? List.of() : List.of(all.split(separator, -1));
  }
}
