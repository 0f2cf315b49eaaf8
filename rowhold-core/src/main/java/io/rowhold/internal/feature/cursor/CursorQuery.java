package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.CursorRules;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.ForUpdate;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.FromTables;
import io.rowhold.internal.statement.bind.Functions;
import io.rowhold.internal.statement.bind.JoinedSource;
import io.rowhold.internal.statement.bind.KeyMatch;
import io.rowhold.internal.statement.bind.RowSource;
import io.rowhold.internal.statement.bind.Usage;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The query of an updatable cursor, bound against the one table that is written through it.
 *
 * @param object the table or view that FROM names
 * @param filter what the query and its views require of a row
 * @param writable the columns of FOR UPDATE OF; empty if it names none
 * @param joined null unless FROM joins that table to others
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
    ForUpdate.IfLocked ifLocked,
    @Nullable JoinedRows joined,
    Usage usage) {

  static CursorQuery bind(DataStatement.Select statement, CursorRules rules, Binding binding)
      throws SQLException, BrokenRule {
    Query query = statement.query();
    ForUpdate clause =
        Objects.requireNonNullElse(
            statement.forUpdate(), new ForUpdate(List.of(), ForUpdate.IfLocked.WAIT));
    FromTables from = FromTables.of(query, binding);
    boolean isJoin = FromTables.isJoin(query);
    Updatability.Simple simple =
        isJoin
            ? Updatability.checkJoin(query, clause, from, rules)
            : Updatability.check(query, rules);
    Table object = binding.dictionary().table(simple.from().name());
    RowSource source = Updatability.sourceOf(object, rules, binding);
    JoinedSource join =
        isJoin ? new JoinedSource(simple.select().from(), simple.from(), source, binding) : null;
    BrokenRule.when(
        join != null && !join.isComplete(),
        "a join with a table function, or with columns that have no names");
    RowSource.Rows rows =
        join == null ? source.as(simple.from().exposedName(), binding) : join.rows();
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
    outputs = rows.convertedFor(statement.into(), outputs);
    Expression limit = rows.rowCount(query.limit());
    Expression offset = rows.rowCount(query.offset());
    JoinedRows joined = null;
    if (join != null) {
      join.requireResolved(List.of(outputs, tests, orderBy));
      JoinedRows others = JoinedRows.of(join, outputs, binding.usage());
      outputs = outputs.stream().map(output -> others.overParameters(output, join)).toList();
      joined = others;
    }
    Set<Name> writable = new HashSet<>();
    for (Expression.Reference entry : clause.of()) {
      if (from.isWhole(entry, simple.from())) {
        source.table().columns().forEach(column -> writable.add(column.name()));
      } else {
        writable.add(source.column(entry.last()).name());
      }
    }
    return new CursorQuery(
        object,
        source,
        outputs,
        tests.isEmpty() ? null : Expression.And.of(tests),
        orderBy,
        limit,
        offset,
        writable,
        clause.ifLocked(),
        joined,
        binding.usage());
  }

  boolean skipsLocked() {
    return ifLocked == ForUpdate.IfLocked.SKIP_LOCKED;
  }

  /** Whether it has LIMIT or OFFSET. */
  boolean countsRows() {
    return limit != null || offset != null;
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

  /** As {@link #listing}, but for the first so many rows whatever its LIMIT and OFFSET, or all. */
  DataStatement.Select listingOfFirst(@Nullable Long count, List<Expression> values) {
    return DataStatement.Select.of(
        new Query(
            List.of(),
            selecting(values, filter),
            orderBy,
            count == null ? null : new Expression.Literal(count, DataType.BIGINT),
            null));
  }

  /** A query with the cursor's columns and no rows. */
  DataStatement.Select description() {
    return DataStatement.Select.of(
        Query.of(
            selecting(
                joined == null ? selected() : joined.overColumns(selected()),
                new Expression.Literal(false, DataType.BOOLEAN))));
  }

  List<Expression> selected() {
    return outputs.stream().map(output -> output.value().expression()).toList();
  }

  /** The columns that the engine has described, as the program wrote them. */
  List<ResultColumn> labelled(List<ResultColumn> described) {
    List<ResultColumn> columns = new ArrayList<>();
    for (RowSource.Output output : outputs) {
      columns.add(
          described
              .get(columns.size())
              .labelled(output.name().text())
              .boundAs(output.value().type(), output.value().traits()));
    }
    return List.copyOf(columns);
  }

  /** The columns on which it depends whether a row qualifies. */
  List<Expression> filterColumns() {
    if (filter == null && joined == null) {
      return List.of();
    }
    Set<Name> named =
        Nodes.find(selecting(List.of(), filter), Expression.Reference.class).stream()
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
    return selected().stream()
        .allMatch(
            value ->
                Functions.dependsOnlyOnRow(value)
                    && (joined == null || !joined.isComputedFromListed(value)));
  }

  /** The other tables' columns that are listed at OPEN. */
  List<Expression> joinedColumns() {
    return joined == null ? List.of() : joined.columns();
  }

  private Query.Select selecting(List<Expression> values, @Nullable Expression where) {
    return Query.Select.of(
        values.stream().<Query.Item>map(Query.Single::of).toList(),
        joined == null ? List.of(new Source.Named(table().name(), RowSource.ALIAS)) : joined.from(),
        where);
  }
}
