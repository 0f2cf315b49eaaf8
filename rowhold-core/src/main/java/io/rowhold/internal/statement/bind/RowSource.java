package io.rowhold.internal.statement.bind;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Returning;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.translation.Cases;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one table under an updatable cursor, seen through any views between them. Whatever is bound
 * against it names only that table's columns, each qualified by {@link #ALIAS}.
 */
public final class RowSource {
  public static final Name ALIAS = Name.exact("rowhold_row");

  /** A bound column of a select list. */
  public record Output(Name name, Typed value) {}

  private final Table table;
  private final List<Relation.Field> fields;
  private final List<Expression> filters;
  private final @Nullable Expression checked;

  private RowSource(
      Table table,
      List<Relation.Field> fields,
      List<Expression> filters,
      @Nullable Expression checked) {
    this.checked = checked;
    this.table = table;
    this.fields = fields;
    this.filters = filters;
  }

  public static RowSource of(Table table) {
    return new RowSource(
        table,
        table.columns().stream()
            .map(column -> Relation.Field.of(column, reference(column.name())))
            .toList(),
        List.of(),
        null);
  }

  public static Expression.Reference reference(Name column) {
    return Expression.Reference.to(ALIAS, column);
  }

  /** One of a table's CHECKs, bound. Null if only the engine can read it. */
  public static @Nullable Expression check(Table table, String text, Dictionary dictionary) {
    try {
      return of(table)
          .as(table.name().name(), new Binding(dictionary, Arguments.NONE))
          .expression(Parser.expression(text));
    } catch (SQLException e) {
      return null;
    }
  }

  /** The table's column that a bound expression is, if it is no more than that. */
  public static @Nullable Name columnOf(Expression bound) {
    return bound instanceof Expression.Reference reference
            && reference.path().size() == 2
            && reference.path().get(0).equals(ALIAS)
        ? reference.last()
        : null;
  }

  public Table table() {
    return table;
  }

  /** The error of a written row that {@link #checked} doesn't hold for. */
  public static SQLException outside(QualifiedName view) {
    return Condition.ENGINE_ERROR.errorWithState(
        "44000",
        "The new row would fall outside the view "
            + view
            + ", which has a CHECK OPTION. Keep to the view's condition.",
        null);
  }

  /** What the views require of a row. */
  public List<Expression> filters() {
    return filters;
  }

  /** What the views require of a row that is written, by their CHECK OPTION. */
  public @Nullable Expression checked() {
    return checked;
  }

  /** This source as seen through a view, whose query selects from it under an alias. */
  public RowSource through(Table view, Query.Select select, Name alias, Binding binding)
      throws SQLException {
    Rows rows = as(alias, binding);
    List<Output> outputs = rows.selectList(select.items());
    List<Relation.Field> viewFields = new ArrayList<>();
    for (Table.Column column : view.columns()) {
      Typed value = outputs.get(viewFields.size()).value();
      viewFields.add(
          new Relation.Field(
              column.name(), column.type(), value.expression(), value.traits(), false));
    }
    List<Expression> allFilters = new ArrayList<>(filters);
    if (select.where() != null) {
      allFilters.add(rows.expression(select.where()));
    }
    String option = view.traits().get(Traits.Trait.CHECK_OPTION);
    List<Expression> required = new ArrayList<>(Stream.ofNullable(checked).toList());
    if (Definition.CheckOption.LOCAL.name().equals(option)) {
      required.addAll(allFilters.subList(filters.size(), allFilters.size()));
    } else if (option != null || requireNonNull(view.view()).checkOption()) {
      required = allFilters;
    }
    return new RowSource(
        table, viewFields, allFilters, required.isEmpty() ? null : Expression.And.of(required));
  }

  /** The table's column behind one of this source's. */
  public Table.Column column(Name name) throws SQLException {
    Relation.Field field = new Relation(null, fields, true).field(name);
    if (field == null) {
      throw Variables.missing(Expression.Reference.to(name));
    }
    Name column = columnOf(requireNonNull(field.standIn()));
    if (column == null) {
      throw name.mark(
          Condition.NOT_THE_CURSORS_TARGET.error(
              "The view computes "
                  + name
                  + ", so it can't be set. Set the columns that it comes from."));
    }
    return Binding.column(table, column);
  }

  Relation relation(Name alias) {
    return new Relation(alias, fields, true);
  }

  /** Binds for a statement that calls this source by a name. */
  public Rows as(Name alias, Binding binding) {
    return new Rows(binding, Scope.of(relation(alias)), relation(alias));
  }

  /** Binds for a query that joins this source to others. A bare star gives the relation. */
  Rows in(Scope scope, Relation all, Binding binding) {
    return new Rows(binding, scope, all);
  }

  /** Binds the parts of one statement. */
  public final class Rows {
    private final Binding binding;

    private final Relation all;
    private final Scope scope;
    private final ExpressionBinder binder;

    private Rows(Binding binding, Scope scope, Relation all) {
      this.all = all;
      this.binding = binding;
      this.scope = scope;
      this.binder = new ExpressionBinder(binding, scope);
    }

    public List<Output> selectList(List<Query.Item> items) throws SQLException {
      scope.setRepeats(true);
      List<Output> outputs = new ArrayList<>();
      for (Query.Item item : items) {
        if (item instanceof Query.Single single) {
          Output output = new Output(single.name(), binder.bind(single.expression()));
          scope.addAlias(output.name(), output::value);
          outputs.add(output);
        } else {
          meantBy((Query.Star) item)
              .fields()
              .forEach(
                  field ->
                      outputs.add(
                          new Output(
                              field.name(),
                              new Typed(
                                  requireNonNull(field.standIn()), field.type(), field.traits()))));
        }
      }
      return outputs;
    }

    /** The outputs of a SELECT INTO, each converted for its target. */
    public List<Output> convertedFor(List<Expression> into, List<Output> outputs)
        throws SQLException {
      List<Output> converted = new ArrayList<>();
      for (Output output : outputs) {
        converted.add(
            new Output(
                output.name(),
                Assignments.converted(output.value(), into, converted.size(), binding)));
      }
      return converted;
    }

    public ReturnedValues returning(@Nullable Returning clause) throws SQLException {
      return ReturnedValues.bind(clause, all, binding);
    }

    private Relation meantBy(Query.Star star) throws SQLException {
      if (star.qualifier().isEmpty()) {
        return all;
      }
      for (Relation relation : scope.relations()) {
        if (relation.answersTo(star.qualifier())) {
          return relation;
        }
      }
      Name table = star.qualifier().get(star.qualifier().size() - 1);
      throw table.mark(
          Condition.NO_SUCH_OBJECT.error("FROM has no table " + table + ". Check its spelling."));
    }

    public Expression expression(Expression expression) throws SQLException {
      return binder.expression(expression);
    }

    public @Nullable Expression rowCount(@Nullable Expression count) throws SQLException {
      return binder.rowCount(count);
    }

    /**
     * A key of ORDER BY, with a position or a name in the select list replaced by what it means.
     */
    public Query.Ordering ordering(Query.Ordering ordering, List<Output> outputs)
        throws SQLException {
      for (int i = 0; i < outputs.size(); i++) {
        if (ordering.key().equals(Expression.Reference.to(outputs.get(i).name()))
            || ordering.key().equals(new Expression.Literal(i + 1, DataType.INTEGER))) {
          return binding.ordering(ordering, Cases.key(outputs.get(i).value(), binding.mode()));
        }
      }
      if (ordering.key() instanceof Expression.Literal position) {
        throw Condition.NO_SUCH_COLUMN.error(
            "ORDER BY "
                + position.value()
                + " is no position in the select list, which has "
                + outputs.size()
                + " columns.");
      }
      return binding.ordering(ordering, Cases.key(binder.bind(ordering.key()), binding.mode()));
    }

    /** An assignment to the table's own column. */
    public Assignment assignment(Assignment assignment) throws SQLException {
      Table.Column column = column(assignment.column());
      Expression value = binder.bindFor(assignment.value(), column).expression();
      return new Numbering(binding, table)
          .keepingNumber(new Assignment(column.name(), value), reference(column.name()));
    }
  }
}
