package io.rowhold.internal.server.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of one FROM clause, entry by entry. An equality with what is known by then narrows
 * each.
 */
final class Joins {
  private static final int MOST_ROWS = 500_000;

  private final Formulas formulas;
  private final Tables tables;
  private final Surroundings.Patience patience;
  private final Set<String> aliases = new HashSet<>();
  private final IdentityHashMap<Source, Relation> known = new IdentityHashMap<>();

  /** Gives the rows of a table, or of a query in FROM. */
  interface Tables {
    Relation of(Source source, Frame frame) throws SQLException;
  }

  Joins(Formulas formulas, Tables tables, Surroundings.Patience patience) {
    this.formulas = formulas;
    this.tables = tables;
    this.patience = patience;
  }

  List<Frame> rows(Query.Select select, Frame start) throws SQLException {
    select.from().stream().flatMap(Joins::entries).map(Joins::alias).forEach(aliases::add);
    List<Frame> frames = List.of(start);
    for (Source source : select.from()) {
      List<Frame> longer = new ArrayList<>();
      for (Frame frame : frames) {
        addAll(rows(source, frame, Expression.And.partsOf(select.where())), longer);
      }
      frames = longer;
    }
    return matching(frames, select.where());
  }

  /**
   * The one row in which each entry is NULL, from which a query with no rows learns its columns.
   */
  Frame blank(List<Source> sources, Frame start) throws SQLException {
    Frame frame = start;
    for (Source entry : sources.stream().flatMap(Joins::entries).toList()) {
      frame = frame.with(alias(entry), relation(entry, frame), null);
    }
    return frame;
  }

  private List<Frame> rows(Source source, Frame frame, List<Expression> required)
      throws SQLException {
    if (!(source instanceof Source.Join join)) {
      return rowsOfEntry(source, frame, required);
    } else if (join.natural()
        || !join.using().isEmpty()
        || join.kind() == Source.JoinKind.RIGHT
        || join.kind() == Source.JoinKind.FULL) {
      throw CatalogQueries.unsupported("a join other than an inner or a left one with ON");
    }
    List<Expression> ofRight =
        Stream.concat(Expression.And.partsOf(join.on()).stream(), required.stream()).toList();
    List<Frame> joined = new ArrayList<>();
    for (Frame left : rows(join.left(), frame, required)) {
      List<Frame> found = matching(rows(join.right(), left, ofRight), join.on());
      addAll(
          found.isEmpty() && join.kind() == Source.JoinKind.LEFT
              ? List.of(blank(List.of(join.right()), left))
              : found,
          joined);
    }
    return joined;
  }

  private List<Frame> rowsOfEntry(Source entry, Frame frame, List<Expression> required)
      throws SQLException {
    Relation relation = relation(entry, frame);
    Frame blank = frame.with(alias(entry), relation, null);
    List<@Nullable Object[]> rows = relation.rows;
    for (Expression condition : required) {
      if (!rows.isEmpty()
          && condition instanceof Expression.Binary test
          && test.operator() == Operator.EQUAL) {
        rows =
            narrowed(
                narrowed(rows, test.left(), test.right(), blank), test.right(), test.left(), blank);
      }
    }
    return rows.stream().map(row -> frame.with(blank.alias(), relation, row)).toList();
  }

  @SuppressWarnings("ReferenceEquality")
  private List<@Nullable Object[]> narrowed(
      List<@Nullable Object[]> rows, Expression side, Expression other, Frame entry)
      throws SQLException {
    Frame before = requireNonNull(entry.before());
    if (!(side instanceof Expression.Reference column)
        || entry.holderOf(column) != entry
        || !isKnown(other, entry)) {
      return rows;
    }
    Object value = formulas.value(other, before);
    int index = entry.relation().columns.indexOf(column.last().folded());
    if (value == null || rows.isEmpty() || rows.get(0)[index] instanceof Boolean) {
      return value == null ? List.of() : rows;
    }
    return rows == entry.relation().rows
        ? entry.relation().where(index, value)
        : rows.stream().filter(row -> Cells.compare(row[index], value) == 0).toList();
  }

  /** A bare name that only an outer query has so far may yet turn out to be a later entry's. */
  @SuppressWarnings("ReferenceEquality")
  private boolean isKnown(Expression node, Frame entry) {
    if (node instanceof Expression.Cast cast) {
      return isKnown(cast.operand(), entry);
    }
    if (!(node instanceof Expression.Reference reference)) {
      return node instanceof Expression.Literal || node instanceof Expression.Placeholder;
    }
    Frame holder = entry.holderOf(reference);
    return holder != null
        && holder != entry
        && !holder.relation().columns.isEmpty()
        && (holder.depth() == entry.depth()
            || (reference.path().size() > 1 && !aliases.contains(holder.alias())));
  }

  private Relation relation(Source entry, Frame frame) throws SQLException {
    if (entry instanceof Source.TableFunction function) {
      return rowsOfCall(function, frame);
    } else if (entry instanceof Source.Derived derived && derived.lateral()) {
      return tables.of(entry, frame);
    } else if (!known.containsKey(entry)) {
      known.put(entry, tables.of(entry, frame));
    }
    return requireNonNull(known.get(entry));
  }

  private Relation rowsOfCall(Source.TableFunction function, Frame frame) throws SQLException {
    List<String> columns = new ArrayList<>(function.columns().stream().map(Name::folded).toList());
    List<String> usual =
        switch (function.call().function().name().folded()) {
          case "_pg_expandarray" -> List.of("x", "n");
          case "pg_get_keywords" -> List.of("word");
          default ->
              function.withOrdinality()
                  ? List.of(alias(function), "ordinality")
                  : List.of(alias(function));
        };
    columns.addAll(usual.subList(Math.min(columns.size(), usual.size()), usual.size()));
    Relation relation = new Relation(columns);
    for (Object item : formulas.rowsOf(function.call(), frame)) {
      relation.rows.add(
          Arrays.copyOf(
              new Object[] {
                item instanceof Map<?, ?> fields ? fields.get("x") : item, relation.rows.size() + 1L
              },
              columns.size()));
    }
    return relation;
  }

  private List<Frame> matching(List<Frame> frames, @Nullable Expression condition)
      throws SQLException {
    List<Frame> kept = new ArrayList<>();
    for (Frame frame : frames) {
      if (formulas.holds(condition, frame)) {
        kept.add(frame);
      }
    }
    return kept;
  }

  private void addAll(List<Frame> more, List<Frame> all) throws SQLException {
    patience.check();
    all.addAll(more);
    if (all.size() > MOST_ROWS) {
      throw CatalogQueries.unsupported("a join of more than " + MOST_ROWS + " rows");
    }
  }

  private static Stream<Source> entries(Source source) {
    return source instanceof Source.Join join
        ? Stream.concat(entries(join.left()), entries(join.right()))
        : Stream.of(source);
  }

  private static String alias(Source entry) {
    if (entry instanceof Source.TableFunction function) {
      return requireNonNullElse(function.alias(), function.call().function().name()).folded();
    } else if (entry instanceof Source.Derived derived && derived.alias() != null) {
      return derived.alias().folded();
    }
    return entry instanceof Source.Named named ? named.exposedName().folded() : "?";
  }
}
