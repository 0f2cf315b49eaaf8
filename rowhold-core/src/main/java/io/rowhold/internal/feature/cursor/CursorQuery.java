package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.CursorRules;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.Functions;
import io.rowhold.internal.statement.bind.KeyMatch;
import io.rowhold.internal.statement.bind.RowSource;
import io.rowhold.internal.statement.bind.Usage;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The query of an updatable cursor, bound against the one table under it.
 *
 * @param object the table or view that FROM names
 * @param filter what the query and its views require of a row
 * @param writable the columns of FOR UPDATE OF; empty if there is no such list
 */
record CursorQuery(
    Table object,
    RowSource source,
    List<RowSource.Output> outputs,
    @Nullable Expression filter,
    List<Query.Ordering> orderBy,
    @Nullable Expression limit,
    @Nullable Expression offset,
    Set<Name> writable,
    Usage usage) {

  static CursorQuery bind(DataStatement.Select statement, CursorRules rules, Binding binding)
      throws SQLException, BrokenRule {
    Query query = statement.query();
    Updatability.Simple simple = Updatability.check(query, rules);
    Table object = binding.dictionary().table(simple.from().name());
    RowSource source = Updatability.sourceOf(object, rules, binding);
    RowSource.Rows rows = source.as(simple.from().exposedName(), binding);
    List<RowSource.Output> outputs = rows.selectList(simple.select().items());
    List<Expression> tests = new ArrayList<>(source.filters());
    if (simple.select().where() != null) {
      tests.add(rows.expression(simple.select().where()));
    }
    List<Query.Ordering> orderBy = new ArrayList<>();
    for (Query.Ordering ordering : query.orderBy()) {
      orderBy.add(rows.ordering(ordering, outputs));
    }
    Updatability.checkBound(outputs, source.table(), binding.usage(), rules);
    Set<Name> writable = new HashSet<>();
    for (Name column : Objects.requireNonNullElse(statement.forUpdate(), List.<Name>of())) {
      writable.add(source.column(column).name());
    }
    return new CursorQuery(
        object,
        source,
        outputs,
        tests.isEmpty() ? null : Expression.And.of(tests),
        orderBy,
        rows.rowCount(query.limit()),
        rows.rowCount(query.offset()),
        writable,
        binding.usage());
  }

  Table table() {
    return source.table();
  }

  @Nullable KeyMatch key() {
    return KeyMatch.find(table(), RowSource.ALIAS, filter);
  }

  /** The query that gives these values of each of the cursor's rows, in order. */
  DataStatement.Select listing(List<Expression> values) {
    return DataStatement.Select.of(
        new Query(List.of(), selecting(values, filter), orderBy, limit, offset));
  }

  /** A query with the cursor's columns and no rows. */
  DataStatement.Select description() {
    return DataStatement.Select.of(
        Query.of(selecting(selected(), new Expression.Literal(false, DataType.BOOLEAN))));
  }

  List<Expression> selected() {
    return outputs.stream().map(output -> output.value().expression()).toList();
  }

  /** The columns on which it depends whether a row qualifies. */
  List<Expression> filterColumns() {
    if (filter == null) {
      return List.of();
    }
    Set<Name> named =
        Expressions.walk(filter)
            .map(RowSource::columnOf)
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());
    return table().columns().stream()
        .map(Table.Column::name)
        .filter(name -> usage.hasCorrelatedSubquery() || named.contains(name))
        .<Expression>map(RowSource::reference)
        .toList();
  }

  /** Whether a row's values depend on nothing but the row, so that they can be read ahead. */
  boolean canReadAhead() {
    return selected().stream().allMatch(Functions::dependsOnlyOnRow);
  }

  private Query.Select selecting(List<Expression> values, @Nullable Expression where) {
    return Query.Select.of(
        values.stream().<Query.Item>map(Query.Single::of).toList(),
        List.of(new Source.Named(table().name(), RowSource.ALIAS)),
        where);
  }
}
