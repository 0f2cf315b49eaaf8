package io.rowhold.internal.statement.bind;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds queries and searched writes as whole statements. */
final class StatementBinder {
  private final Binding binding;

  StatementBinder(Binding binding) {
    this.binding = binding;
  }

  BoundStatement bind(DataStatement statement) throws SQLException {
    if (statement instanceof DataStatement.Select select) {
      QueryBinder.Result result = new QueryBinder(binding).bind(select.query(), null, List.of());
      List<String> labels =
          result.shape().complete()
              ? result.shape().fields().stream().map(field -> field.name().text()).toList()
              : List.of();
      Query query =
          select.into().isEmpty()
              ? result.query()
              : Assignments.converted(result, select.into(), binding);
      return new BoundStatement(DataStatement.Select.of(query), labels, null);
    }
    if (statement instanceof DataStatement.Insert insert) {
      return insert(insert);
    }
    if (statement instanceof DataStatement.Update update) {
      return update(update, true);
    }
    if (statement instanceof DataStatement.Delete delete) {
      WriteTarget target = WriteTarget.of(delete.table(), false, binding);
      Expression where =
          target.narrowed(new ExpressionBinder(binding, target.scope()).optional(delete.where()));
      return write(
          new DataStatement.Delete(List.of(), target.source(), where),
          target.table(),
          List.of(),
          KeyMatch.find(target.table(), target.source().exposedName(), where));
    }
    return statement instanceof DataStatement.Merge merge
        ? merge(merge)
        : new BoundStatement(statement, List.of(), null);
  }

  BoundStatement update(DataStatement.Update update, boolean repeats) throws SQLException {
    WriteTarget target = WriteTarget.of(update.table(), false, binding);
    Scope rows = target.scope();
    rows.setRepeats(repeats);
    ExpressionBinder binder = new ExpressionBinder(binding, rows);
    List<Assignment> assignments = assignments(update.assignments(), target, binder);
    Expression where = target.narrowed(binder.optional(update.where()));
    return write(
        new DataStatement.Update(List.of(), target.source(), assignments, where),
        target.table(),
        assignments,
        KeyMatch.find(target.table(), target.source().exposedName(), where));
  }

  private BoundStatement insert(DataStatement.Insert insert) throws SQLException {
    WriteTarget target = WriteTarget.of(new Source.Named(insert.table(), null), false, binding);
    Table table = target.table();
    List<Table.Column> types = target.columns(insert.columns());
    if (insert.rows().body() instanceof Query.Values values) {
      for (List<Expression> row : values.rows()) {
        requireWidth(row, types, insert.table());
      }
    }
    Query rows = new QueryBinder(binding).bind(insert.rows(), null, types).query();
    DataStatement.Insert bound =
        new DataStatement.Insert(
            List.of(),
            table.name(),
            target.columnNames(insert.columns()),
            withIdentities(rows, types));
    boolean dropsDuplicates =
        binding.mode() == SessionMode.TERADATA
            && table.traits().has(Traits.Trait.SET)
            && !(rows.body() instanceof Query.Values);
    return write(
        dropsDuplicates
            ? DistinctRows.only(bound, table, types)
            : new Numbering(binding, table).fill(bound),
        table,
        List.of(),
        null);
  }

  /**
   * Teradata numbers an identity column that is given NULL and, if GENERATED ALWAYS, whatever it is
   * given.
   */
  private static Query withIdentities(Query rows, List<Table.Column> columns) {
    if (!(rows.body() instanceof Query.Values values)
        || columns.stream().noneMatch(column -> column.traits().has(Traits.Trait.IDENTITY))) {
      return rows;
    }
    List<List<Expression>> all = new ArrayList<>();
    for (List<Expression> written : values.rows()) {
      List<Expression> row = new ArrayList<>();
      for (Expression value : written) {
        String identity = columns.get(row.size()).traits().get(Traits.Trait.IDENTITY);
        boolean numbered =
            identity != null
                && (identity.equals("ALWAYS") || new Typed(value, DataType.UNKNOWN).isNull());
        row.add(numbered ? new Expression.Default() : value);
      }
      all.add(row);
    }
    return new Query(
        rows.with(), new Query.Values(all), rows.orderBy(), rows.limit(), rows.offset());
  }

  private BoundStatement merge(DataStatement.Merge merge) throws SQLException {
    WriteTarget target = WriteTarget.of(merge.table(), true, binding);
    Table table = target.table();
    Scope sourceOnly = new Scope(null);
    SourceBinder sources = new SourceBinder(binding, sourceOnly);
    Source using = sources.bind(merge.using());
    sourceOnly.setRepeats(true);
    sources.tables().forEach(source -> binding.usage().reads().add(new Usage.Read(source, null)));
    Scope both = target.scope();
    sourceOnly.relations().forEach(both::add);
    ExpressionBinder matched = new ExpressionBinder(binding, both);
    ExpressionBinder unmatched = new ExpressionBinder(binding, sourceOnly);
    Expression on = requireNonNull(target.narrowed(matched.expression(merge.on())));
    List<DataStatement.MergeAction> actions = new ArrayList<>();
    List<Assignment> changed = new ArrayList<>();
    for (DataStatement.MergeAction action : merge.actions()) {
      if (action instanceof DataStatement.MergeInsert insert) {
        List<Table.Column> types = target.columns(insert.columns());
        requireWidth(insert.values(), types, merge.table().name());
        List<Expression> values = new ArrayList<>();
        for (Expression value : insert.values()) {
          values.add(unmatched.bindFor(value, types.get(values.size())).expression());
        }
        DataStatement.MergeInsert bound =
            new DataStatement.MergeInsert(
                unmatched.optional(insert.condition()),
                target.columnNames(insert.columns()),
                values);
        new Numbering(binding, table).requireFillable(bound);
        actions.add(bound);
      } else if (action instanceof DataStatement.MergeUpdate update) {
        List<Assignment> bound = assignments(update.assignments(), target, matched);
        changed.addAll(bound);
        actions.add(new DataStatement.MergeUpdate(matched.optional(update.condition()), bound));
      } else {
        actions.add(new DataStatement.MergeDelete(matched.optional(action.condition())));
      }
    }
    return write(
        new DataStatement.Merge(List.of(), target.source(), using, on, actions),
        table,
        changed,
        null);
  }

  private List<Assignment> assignments(
      List<Assignment> assignments, WriteTarget target, ExpressionBinder binder)
      throws SQLException {
    Numbering numbering = new Numbering(binding, target.table());
    List<Assignment> bound = new ArrayList<>();
    for (Assignment assignment : assignments) {
      Table.Column column = target.column(assignment.column());
      Expression value = binder.bindFor(assignment.value(), column).expression();
      bound.add(
          numbering.keepingNumber(
              new Assignment(column.name(), value),
              Expression.Reference.to(target.source().exposedName(), column.name())));
    }
    return bound;
  }

  /** One engine would fill a short row with defaults, and the other refuse it. */
  private static void requireWidth(
      List<Expression> row, List<Table.Column> types, QualifiedName table) throws SQLException {
    if (!row.isEmpty() && row.size() != types.size()) {
      throw table.mark(
          Condition.SYNTAX_ERROR.error(
              "The INSERT gives "
                  + row.size()
                  + " values for "
                  + types.size()
                  + " columns of "
                  + table
                  + ". Give one for each, or list the columns that you mean."));
    }
  }

  private static BoundStatement write(
      DataStatement tree, Table table, List<Assignment> assignments, @Nullable KeyMatch key) {
    return new BoundStatement(
        tree,
        List.of(),
        new BoundStatement.Target(
            table, assignments.stream().map(Assignment::column).toList(), key));
  }
}
