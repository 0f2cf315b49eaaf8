package io.rowhold.internal.statement.bind;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives a draw with no date that of its row, where it goes in the FOR column of a counter with BY.
 * It rewrites statements that are not yet bound.
 */
public final class RowDates {
  /** The date of the row that is written. */
  private interface Dating {
    Expression of(DatedColumn column) throws SQLException;
  }

  private final Binding binding;
  private final Table table;

  public RowDates(Binding binding, Table table) {
    this.binding = binding;
    this.table = table;
  }

  /** For a searched UPDATE, whose draws may use the row's columns. */
  public DataStatement.Update supply(DataStatement.Update update) throws SQLException {
    List<Assignment> assignments = new ArrayList<>();
    for (Assignment each : update.assignments()) {
      Expression value =
          supply(
              each.value(),
              each.column(),
              dated ->
                  updated(
                      dated.date(),
                      dated.sources(),
                      update.assignments(),
                      update.table().exposedName()));
      assignments.add(new Assignment(each.column(), value));
    }
    return new DataStatement.Update(
        update.locks(), update.table(), assignments, update.where(), update.returning());
  }

  /** For one assignment of a positioned UPDATE, which calls its source by a name. */
  public Assignment supply(
      Assignment assignment, List<Assignment> all, RowSource source, Name alias)
      throws SQLException {
    if (Nodes.find(assignment.value(), Expression.NextValue.class).isEmpty()) {
      return assignment;
    }
    return new Assignment(
        assignment.column(),
        supply(
            assignment.value(),
            source.column(assignment.column()).name(),
            dated -> {
              List<Assignment> bound = new ArrayList<>();
              for (Assignment each : all) {
                if (Nodes.find(each.value(), Expression.NextValue.class).isEmpty()) {
                  bound.add(source.as(alias, binding).assignment(each));
                }
              }
              Expression date = updated(dated.date(), dated.sources(), bound, RowSource.ALIAS);
              return binding
                  .usage()
                  .add(new Input.OfCurrentRow(date, dated.date().type()))
                  .expression();
            }));
  }

  /** For the rows of VALUES, or of a SELECT with no table. The INSERT may name a view. */
  static DataStatement.Insert supply(DataStatement.Insert insert, Binding binding)
      throws SQLException {
    if (undated(insert.rows(), binding).isEmpty()) {
      return insert;
    }
    // A binding of its own leaves no CHECK OPTION behind.
    WriteTarget under =
        WriteTarget.underViewIfPlain(
            insert.target(), new Binding(binding.dictionary(), binding.variables()));
    if (under.table().view() != null || rowsOf(insert.rows()).isEmpty()) {
      refuseUndated(insert.rows(), under.table(), binding);
      return insert;
    }
    return new RowDates(binding, under.table()).supply(insert, under.columns(insert.columns()));
  }

  /**
   * For rows whose dates can't be told before they are drawn for. The clock would give them another
   * period.
   */
  public static void refuseUndated(Object rows, Table written, Binding binding)
      throws SQLException {
    for (Map.Entry<Expression.NextValue, DatedColumn> draw : undated(rows, binding).entrySet()) {
      if (reaches(written, draw.getValue().table(), binding)) {
        QualifiedName counter = draw.getKey().counter();
        throw counter.mark(
            Condition.NOT_SUPPORTED.error(
                "The counter "
                    + counter
                    + " goes by the row's "
                    + draw.getValue().date().name()
                    + ", which can't be told in this form of write."
                    + " Give the date as the last argument of NEXT VALUE FOR."));
      }
    }
  }

  private static boolean reaches(Table object, QualifiedName table, Binding binding)
      throws SQLException {
    Table.View view = object.view();
    for (QualifiedName read : view == null ? List.<QualifiedName>of() : List.copyOf(view.reads())) {
      if (reaches(binding.table(read), table, binding)) {
        return true;
      }
    }
    return object.name().equals(table);
  }

  /** The draws that name no date, from counters with BY. */
  private static Map<Expression.NextValue, DatedColumn> undated(Object tree, Binding binding)
      throws SQLException {
    Map<Expression.NextValue, DatedColumn> draws = new LinkedHashMap<>();
    for (Expression.NextValue draw : Nodes.find(tree, Expression.NextValue.class)) {
      Optional<DatedColumn> found = binding.dictionary().datedColumn(draw.counter());
      binding.usage().dated().put(draw.counter(), found);
      found
          .filter(column -> column.scopes() == draw.arguments().size())
          .ifPresent(column -> draws.put(draw, column));
    }
    return draws;
  }

  private DataStatement.Insert supply(DataStatement.Insert insert, List<Table.Column> columns)
      throws SQLException {
    List<Name> names = columns.stream().map(Table.Column::name).toList();
    Query query = insert.rows();
    List<List<Expression>> written = rowsOf(query);
    if (Set.copyOf(names).size() < names.size()
        || written.stream().anyMatch(row -> row.size() != names.size())) {
      return insert;
    }
    List<List<Expression>> rows = new ArrayList<>();
    for (List<Expression> given : written) {
      NewRow row =
          new NewRow(
              table,
              names,
              given,
              binding.usage(),
              (value, column) ->
                  new ExpressionBinder(binding, new Scope(null))
                      .bindFor(value, column)
                      .expression());
      for (Name name : names) {
        row.put(
            name,
            supply(
                requireNonNull(row.get(name)),
                name,
                dated -> row.settle(dated.date(), dated.sources())));
      }
      // A column that the INSERT leaves out gets its default from the engine.
      rows.add(row.values().subList(0, names.size()));
    }
    return rows.equals(written)
        ? insert
        : insert.withRows(
            insert.columns(),
            new Query(
                query.with(), new Query.Values(rows), List.of(), query.limit(), query.offset()));
  }

  private static List<List<Expression>> rowsOf(Query query) {
    if (query.body() instanceof Query.Values values) {
      return values.rows();
    }
    return query.body() instanceof Query.Select select
            && select.where() == null
            && select.having() == null
            && (select.from().isEmpty()
                || select
                    .from()
                    .equals(
                        List.of(
                            new Source.Named(new QualifiedName(null, Name.exact("dual")), null))))
            && select.items().stream().allMatch(Query.Single.class::isInstance)
        ? List.of(select.items().stream().map(item -> ((Query.Single) item).expression()).toList())
        : List.of();
  }

  /** What a column holds after an UPDATE. */
  private Expression updated(
      Table.Column column, ColumnSources sources, List<Assignment> assignments, Name alias)
      throws SQLException {
    Expression generated =
        sources.generated(table, column.name(), used -> updated(used, sources, assignments, alias));
    if (generated != null) {
      return generated;
    }
    for (Assignment each : assignments) {
      if (each.column().equals(column.name())) {
        return new Expression.Cast(
            each.value() instanceof Expression.Default
                ? sources.usual(column.name())
                : each.value(),
            column.type());
      }
    }
    return Expression.Reference.to(alias, column.name());
  }

  private Expression supply(Expression value, Name column, Dating dating) throws SQLException {
    Map<Expression.NextValue, Expression> dated = new HashMap<>();
    for (Map.Entry<Expression.NextValue, DatedColumn> each : undated(value, binding).entrySet()) {
      Expression.NextValue draw = each.getKey();
      DatedColumn found = each.getValue();
      if (found.table().equals(table.name()) && found.column().equals(column)) {
        dated.put(
            draw,
            new Expression.NextValue(
                draw.counter(),
                Stream.concat(draw.arguments().stream(), Stream.of(dating.of(found))).toList()));
      }
    }
    return dated.isEmpty()
        ? value
        : (Expression)
            Nodes.rewrite(
                value, node -> node instanceof Expression.NextValue draw ? dated.get(draw) : null);
  }
}
