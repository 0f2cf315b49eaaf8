package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.CursorRules;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.Functions;
import io.rowhold.internal.statement.bind.Input;
import io.rowhold.internal.statement.bind.RowSource;
import io.rowhold.internal.statement.bind.Usage;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One positioned write for every row of a cursor, as one searched write. It takes the same locks.
 * Only a table in a cluster gains by that: its workers then write at once, and no row travels.
 */
public final class WholeWrite {
  private final Cursors cursors;
  private final DataStatement.Select select;
  private final CursorQuery query;
  private final Variables ofQuery;
  private final List<Table.Column> selected;

  /** The searched write, whose parameters are the query's inputs and then those of the usage. */
  public record Bound(
      DataStatement.Write statement, Usage usage, Variables variables, Change change) {}

  private WholeWrite(
      Cursors cursors,
      DataStatement.Select select,
      CursorQuery query,
      Variables ofQuery,
      List<Table.Column> selected) {
    this.cursors = cursors;
    this.select = select;
    this.query = query;
    this.ofQuery = ofQuery;
    this.selected = selected;
  }

  /**
   * Empty unless the cursor would lock all rows of one table that pass a plain test, and read only
   * their columns.
   */
  static Optional<WholeWrite> of(
      Cursors cursors, DataStatement.Select select, CursorRules rules, Variables variables)
      throws SQLException {
    CursorQuery query;
    try {
      query = CursorQuery.bind(select, rules, new Binding(cursors.inputs(), variables));
    } catch (BrokenRule rule) {
      return Optional.empty();
    }
    Table table = query.table();
    List<Table.Column> selected =
        query.selected().stream()
            .flatMap(value -> Stream.ofNullable(RowSource.columnOf(value)))
            .flatMap(name -> table.column(name).stream())
            .toList();
    boolean suits =
        table.sharding() != null
            && !table.hooks().contains(Table.Hook.FUNCTION)
            && table.columns().stream().noneMatch(Table.Column::partitions)
            && selected.size() == query.outputs().size()
            && query.joined() == null
            && !query.countsRows()
            && !query.skipsLocked()
            && isPlain(query.usage())
            && Nodes.find(query.listing(List.of()).query().body(), Query.class).isEmpty()
            && query.orderBy().stream()
                .allMatch(ordering -> RowSource.columnOf(ordering.key()) != null);
    return suits
        ? Optional.of(new WholeWrite(cursors, select, query, variables, selected))
        : Optional.empty();
  }

  /** Those that the cursor would have. */
  public List<ResultColumn> columns() {
    return query.labelled(
        selected.stream()
            .map(column -> new ResultColumn("", column.type(), !column.notNull()))
            .toList());
  }

  /**
   * Empty unless the write of one row depends on nothing but that row, and bears on no other.
   *
   * @param row the variables among them that hold the cursor's columns, in order
   */
  public Optional<Bound> bind(CursorStatement.Write write, Variables variables, List<Variable> row)
      throws SQLException {
    Table table = query.table();
    CursorTable locked =
        new CursorTable(cursors.connection(), query, select.locks(), new Object[0]);
    if (write.returning() != null || Batching.obstacle(locked) != null || locked.countsRowLocks()) {
      return Optional.empty();
    }
    Binding binding = new Binding(cursors.inputs(), variables);
    List<Assignment> assignments = WritePlan.bound(write, query, binding).assignments();
    boolean standsAlone =
        assignments.isEmpty()
            ? table.referencedBy().isEmpty()
            : assignments.stream()
                .allMatch(
                    each ->
                        !table.column(each.column()).orElseThrow().guarded()
                            && Functions.dependsOnlyOnRow(each.value()));
    List<Expression> meanings =
        standsAlone && isPlain(binding.usage()) ? meanings(binding, row) : null;
    if (meanings == null) {
      return Optional.empty();
    }
    List<Assignment> overColumns =
        assignments.stream()
            .map(
                each ->
                    (Assignment)
                        Nodes.rewrite(
                            each,
                            node ->
                                node instanceof Expression.Parameter input
                                    ? meanings.get(input.index())
                                    : null))
            .toList();
    Source.Named target = new Source.Named(table.name(), RowSource.ALIAS);
    return Optional.of(
        new Bound(
            assignments.isEmpty()
                ? new DataStatement.Delete(List.of(), target, query.filter())
                : new DataStatement.Update(List.of(), target, overColumns, query.filter()),
            binding.usage(),
            variables,
            new Change(
                assignments.isEmpty() ? Change.Kind.DELETE : Change.Kind.UPDATE,
                table,
                assignments.stream().map(Assignment::column).toList())));
  }

  /** Gives the number of rows. Call it inside a statement. */
  public long run(Bound bound) throws SQLException {
    Connection connection = cursors.connection();
    CursorTable table =
        new CursorTable(
            connection, query, select.locks(), cursors.inputs().values(query.usage(), ofQuery));
    if (!table.secure()
        || !table.definition().equals(query.table())
        || !connection.tables().confirmed(query.object().name()).equals(query.object())) {
      throw Condition.DEFINITION_CHANGED.error(
          "The table " + query.table().name() + " has been altered.");
    }
    @Nullable Object[] values =
        table.valuesWith(cursors.inputs().values(bound.usage(), bound.variables()));
    return connection.change(
        bound.change(),
        () -> connection.engine().statements().prepare(bound.statement()).write(values));
  }

  /**
   * What each input is in the searched write. Null if a column would not compute as its variable
   * does, as text with a collation may not.
   */
  private @Nullable List<Expression> meanings(Binding binding, List<Variable> row) {
    List<Expression> meanings = new ArrayList<>();
    for (Input input : binding.usage().inputs()) {
      int place =
          input instanceof Input.FromVariable given
              ? row.indexOf(binding.variables().find(given.name()))
              : -1;
      DataType type = input.type();
      if (place < 0) {
        meanings.add(
            new Expression.Parameter(query.usage().inputs().size() + meanings.size(), type));
      } else if (type.equals(selected.get(place).type())
          && !type.isText()
          && type.kind() != DataType.Kind.OTHER) {
        meanings.add(RowSource.reference(selected.get(place).name()));
      } else {
        return null;
      }
    }
    return meanings;
  }

  /** Whether computing its inputs has no effect, and none of them is made of a variable. */
  private static boolean isPlain(Usage usage) {
    List<Input> inputs = usage.inputs();
    return !usage.callsUnknownFunction()
        && inputs.stream()
            .allMatch(
                input ->
                    input instanceof Input.FromVariable
                        || input instanceof Input.Clock
                        || (input instanceof Input.Truncated time
                            && inputs.get(time.source()) instanceof Input.Clock));
  }
}
