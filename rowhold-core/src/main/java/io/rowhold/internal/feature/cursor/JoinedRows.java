package io.rowhold.internal.feature.cursor;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.bind.JoinedSource;
import io.rowhold.internal.statement.bind.RowSource;
import io.rowhold.internal.statement.bind.Usage;
import io.rowhold.internal.statement.translation.Typed;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a cursor on a join needs of the other tables. Their values are listed at OPEN beside each
 * row's id, and are then parameters of the select list, after the query's own.
 *
 * @param from bound
 * @param columns the other tables' columns that the select list needs
 * @param firstParameter how many parameters the query itself has
 */
record JoinedRows(List<Source> from, List<Expression> columns, int firstParameter) {
  /** Call it when the whole query is bound, so that it has all its own parameters. */
  static JoinedRows of(JoinedSource join, List<RowSource.Output> outputs, Usage usage) {
    List<Expression> selected =
        outputs.stream().map(output -> output.value().expression()).toList();
    return new JoinedRows(
        join.from(),
        Nodes.find(selected, Expression.Reference.class).stream()
            .<Expression>map(name -> name)
            .filter(name -> join.typeOfOthers(name) != null)
            .distinct()
            .toList(),
        usage.inputs().size());
  }

  /** A column of the select list, with parameters in place of the other tables' columns. */
  RowSource.Output overParameters(RowSource.Output output, JoinedSource join) {
    Typed value = output.value();
    Object bound =
        Nodes.rewrite(
            value.expression(),
            node ->
                node instanceof Expression.Reference name && columns.contains(name)
                    ? new Expression.Parameter(
                        firstParameter + columns.indexOf(name),
                        requireNonNull(join.typeOfOthers(name)))
                    : null);
    return new RowSource.Output(
        output.name(), new Typed((Expression) bound, value.type(), value.traits()));
  }

  /** The type of each of the {@link #columns}, which a select list has as parameters. */
  List<DataType> typesIn(List<Expression> selected) {
    return Nodes.find(selected, Expression.Parameter.class).stream()
        .filter(this::isListed)
        .distinct()
        .sorted(Comparator.comparingInt(Expression.Parameter::index))
        .map(Expression.Parameter::type)
        .toList();
  }

  /** The reverse of {@link #overParameters}. */
  List<Expression> overColumns(List<Expression> selected) {
    return selected.stream()
        .map(
            value ->
                (Expression)
                    Nodes.rewrite(
                        value,
                        node ->
                            node instanceof Expression.Parameter parameter && isListed(parameter)
                                ? columns.get(parameter.index() - firstParameter)
                                : null))
        .toList();
  }

  /**
   * Whether a selected value is one that was listed, so that the engine needn't be asked for it.
   */
  boolean isListed(Expression selected) {
    return selected instanceof Expression.Parameter parameter
        && parameter.index() >= firstParameter;
  }

  /** Whether the engine needs a row's listed values to compute this one. */
  boolean isComputedFromListed(Expression selected) {
    return !isListed(selected)
        && Nodes.find(selected, Expression.Parameter.class).stream().anyMatch(this::isListed);
  }

  /**
   * The join made anew for one row, whose values of some columns follow the query's own parameters.
   * It gives a constant and then the {@link #columns}.
   */
  DataStatement.Select forOneRow(Table table, List<Expression> given, @Nullable Expression filter) {
    Query.Item one = new Query.Single(Typed.of(1).expression(), Name.exact("rowhold_one"), "");
    Source row =
        new Source.Derived(
            Query.of(Query.Select.of(List.of(one), List.of(), null)), RowSource.ALIAS, List.of());
    List<Query.Item> items =
        Stream.concat(Stream.of(one), columns.stream().map(Query.Single::of)).toList();
    return DataStatement.Select.of(
        (Query)
            Nodes.rewrite(
                Query.of(Query.Select.of(items, from, filter)),
                node -> {
                  if (node instanceof Expression.Reference name && given.contains(name)) {
                    return new Expression.Parameter(
                        firstParameter + given.indexOf(name),
                        table.column(name.last()).orElseThrow().type());
                  }
                  return node.equals(new Source.Named(table.name(), RowSource.ALIAS)) ? row : null;
                }));
  }
}
