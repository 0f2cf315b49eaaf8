package io.rowhold.agreement;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What an expression may name.
 *
 * @param own the values of its own query
 * @param taken the names of all that query's columns, also those that can't be used here
 * @param outer the values of the queries around it
 * @param depth how many more levels of queries it may hold
 */
record Sight(
    List<Column> own, List<Column> taken, List<Column> outer, List<Relation> tables, int depth) {
  static Sight of(List<Relation> tables, int depth) {
    return new Sight(List.of(), List.of(), List.of(), tables, depth);
  }

  /** Inside a query whose FROM has these columns. An alias hides the same one further out. */
  Sight in(List<Column> columns) {
    List<Column> visible =
        outer.stream().filter(far -> columns.stream().noneMatch(near -> hides(near, far))).toList();
    return new Sight(columns, columns, visible, tables, depth);
  }

  Sight narrowedTo(List<Column> values) {
    return new Sight(values, taken, outer, tables, depth);
  }

  /** What a subquery starts from. */
  Sight below(List<Column> lent) {
    List<Column> all = new ArrayList<>(lent);
    outer.stream().filter(far -> !far.table().isEmpty() || count(far) == 0).forEach(all::add);
    return new Sight(List.of(), List.of(), all, tables, depth - 1);
  }

  Sight deeper(boolean correlated) {
    return new Sight(List.of(), List.of(), correlated ? outer : List.of(), tables, depth - 1);
  }

  Sight withoutOuter() {
    return new Sight(own, taken, List.of(), tables, depth);
  }

  /** An aggregate can't hold another, even an outer query's. */
  Sight withoutAggregates() {
    List<Column> plain = outer.stream().filter(each -> !Selects.isAggregateOfColumn(each)).toList();
    return new Sight(own, taken, plain, tables, depth);
  }

  Sight withoutQueries() {
    return new Sight(own, taken, outer, tables, 0);
  }

  Sight with(Relation table) {
    List<Relation> all = new ArrayList<>(tables);
    all.removeIf(other -> other.name().equals(table.name()));
    all.addAll(Collections.nCopies(4, table));
    return new Sight(own, taken, outer, all, depth);
  }

  /** Whether the name alone means this column. */
  boolean mayBeBare(Column column) {
    return own.contains(column) && count(column) == 1;
  }

  private long count(Column column) {
    return taken.stream().filter(each -> each.name().equals(column.name())).count();
  }

  private static boolean hides(Column near, Column far) {
    return far.table().isEmpty()
        ? near.name().equals(far.name())
            || (!near.table().isEmpty() && far.name().contains(near.table() + "."))
        : near.table().equals(far.table());
  }
}
