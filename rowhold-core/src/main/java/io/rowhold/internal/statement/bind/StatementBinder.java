package io.rowhold.internal.statement.bind;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.ForUpdate;
import io.rowhold.internal.sql.tree.OnConflict;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Returning;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.translation.ShownZones;
import io.rowhold.internal.statement.translation.Typed;
import io.rowhold.internal.support.value.ResultColumn;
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
      List<ResultColumn> columns =
          result.shape().complete()
              ? result.shape().fields().stream()
                  .map(
                      field ->
                          new ResultColumn(
                              field.name().text(),
                              field.type(),
                              true,
                              ShownZones.ofResult(field.traits())))
                  .toList()
              : List.of();
      Query query =
          select.into().isEmpty()
              ? result.query()
              : Assignments.converted(result, select.into(), binding);
      return new BoundStatement(
          new DataStatement.Select(List.of(), query, List.of(), forEngine(select)), columns, null);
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
          target.narrowed(
              new ExpressionBinder(binding, target.scope()).optionalCondition(delete.where()));
      return write(
          new DataStatement.Delete(List.of(), target.source(), where),
          delete.returning(),
          target,
          List.of(),
          KeyMatch.find(target.table(), target.source().exposedName(), where));
    }
    return statement instanceof DataStatement.Merge merge
        ? merge(merge)
        : new BoundStatement(statement, List.of(), null);
  }

  BoundStatement update(DataStatement.Update update, boolean repeats) throws SQLException {
    WriteTarget target = WriteTarget.of(update, binding);
    Scope rows = target.scope();
    rows.setRepeats(repeats);
    ExpressionBinder binder = new ExpressionBinder(binding, rows);
    List<Assignment> assignments = target.assignments(update.assignments(), binder, binding);
    Expression where = target.narrowed(binder.optionalCondition(update.where()));
    return write(
        new DataStatement.Update(List.of(), target.source(), assignments, where),
        update.returning(),
        target,
        assignments,
        KeyMatch.find(target.table(), target.source().exposedName(), where));
  }

  UpsertSteps upsertSteps(DataStatement.Insert insert) throws SQLException {
    return new UpsertBinder(insert, unnumbered(insert), binding).steps();
  }

  /**
   * A plain FOR UPDATE is left out, since Rowhold takes those locks itself, but for a foreign
   * table's.
   */
  private @Nullable ForUpdate forEngine(DataStatement.Select select) throws SQLException {
    ForUpdate written = select.forUpdate();
    if (written == null
        || (written.waits()
            && !FromTables.isOneForeignTable(select.query(), binding.dictionary()))) {
      return null;
    }
    FromTables from = FromTables.of(select.query(), binding);
    List<Expression.Reference> tables = new ArrayList<>();
    for (Expression.Reference name : written.of()) {
      Source.Named owner = from.ownerOf(name);
      tables.add(owner == null ? name : Expression.Reference.to(owner.exposedName()));
    }
    return new ForUpdate(tables, written.ifLocked());
  }

  private BoundStatement insert(DataStatement.Insert insert) throws SQLException {
    BoundStatement bound = unnumbered(insert);
    Table table = requireNonNull(bound.target()).table();
    DataStatement.Insert numbered =
        new Numbering(binding, table).fill((DataStatement.Insert) bound.tree());
    if (insert.onConflict() != null) {
      ConflictBinder.noteReads(numbered, table, binding.usage());
    }
    return new BoundStatement(numbered, bound.columns(), bound.target());
  }

  private BoundStatement unnumbered(DataStatement.Insert written) throws SQLException {
    WriteTarget target = WriteTarget.of(written, binding);
    Table table = target.table();
    List<Table.Column> types = target.columns(written.columns());
    DataStatement.Insert insert = RowDates.supply(written, binding);
    if (insert.rows().body() instanceof Query.Values values) {
      for (List<Expression> row : values.rows()) {
        requireWidth(row.size(), types, insert.table());
      }
    }
    QueryBinder.Result given =
        new QueryBinder(binding)
            .bind(QueueTimes.orDefaults(insert.rows(), table, types), null, types);
    if (given.shape().complete()) {
      requireWidth(given.shape().fields().size(), types, insert.table());
    }
    Query rows = given.query();
    OnConflict conflict =
        insert.onConflict() == null
            ? null
            : ConflictBinder.bind(insert.onConflict(), target, binding);
    DataStatement.Insert bound =
        new DataStatement.Insert(
            List.of(),
            table.name(),
            conflict == null && insert.returning() == null ? null : target.source().alias(),
            target.columnNames(insert.columns()),
            insert.overridesIdentities() ? rows : withIdentities(rows, types),
            conflict,
            null,
            insert.overridesIdentities());
    boolean dropsDuplicates =
        binding.mode() == SessionMode.TERADATA
            && table.traits().has(Traits.Trait.SET)
            && conflict == null
            && !(rows.body() instanceof Query.Values);
    return write(
        dropsDuplicates ? DistinctRows.only(bound, table, types) : bound,
        insert.returning(),
        target,
        conflict == null ? List.of() : conflict.assignments(),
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
    RowDates.refuseUndated(merge.using(), table, binding);
    Scope sourceOnly = Scope.ofFrom(null);
    SourceBinder sources = new SourceBinder(binding, sourceOnly);
    Source using = sources.bind(merge.using());
    sourceOnly.setRepeats(true);
    sources.tables().forEach(source -> binding.usage().reads().add(new Usage.Read(source, null)));
    Scope both = sourceOnly.after(target.relation());
    ExpressionBinder matched = new ExpressionBinder(binding, both);
    ExpressionBinder unmatched = new ExpressionBinder(binding, sourceOnly);
    Expression on = requireNonNull(target.narrowed(matched.expression(merge.on())));
    List<DataStatement.MergeAction> actions = new ArrayList<>();
    List<Assignment> changed = new ArrayList<>();
    for (DataStatement.MergeAction action : merge.actions()) {
      if (action instanceof DataStatement.MergeInsert insert) {
        List<Table.Column> types = target.columns(insert.columns());
        requireWidth(insert.values().size(), types, merge.table().name());
        List<Expression> values = new ArrayList<>();
        for (Expression value : insert.values()) {
          values.add(
              types.isEmpty()
                  ? unmatched.expression(value)
                  : unmatched.bindFor(value, types.get(values.size())).expression());
        }
        DataStatement.MergeInsert bound =
            new DataStatement.MergeInsert(
                unmatched.optionalCondition(insert.condition()),
                target.columnNames(insert.columns()),
                values);
        new Numbering(binding, table).requireFillable(bound);
        actions.add(bound);
      } else if (action instanceof DataStatement.MergeUpdate update) {
        List<Assignment> bound = target.assignments(update.assignments(), matched, binding);
        changed.addAll(bound);
        actions.add(
            new DataStatement.MergeUpdate(matched.optionalCondition(update.condition()), bound));
      } else {
        actions.add(new DataStatement.MergeDelete(matched.optionalCondition(action.condition())));
      }
    }
    return write(
        new DataStatement.Merge(List.of(), target.source(), using, on, actions),
        null,
        target,
        changed,
        null);
  }

  /** One engine would fill a short row with defaults, and the other refuse it. */
  private static void requireWidth(int values, List<Table.Column> types, QualifiedName table)
      throws SQLException {
    if (values > 0 && !types.isEmpty() && values != types.size()) {
      throw table.mark(
          Condition.SYNTAX_ERROR.error(
              "The INSERT gives "
                  + values
                  + " values for "
                  + types.size()
                  + " columns of "
                  + table
                  + ". Give one for each, or list the columns that you mean."));
    }
  }

  private BoundStatement write(
      DataStatement tree,
      @Nullable Returning returning,
      WriteTarget target,
      List<Assignment> assignments,
      @Nullable KeyMatch key)
      throws SQLException {
    ReturnedValues returned = ReturnedValues.bind(returning, target.relation(), binding);
    return new BoundStatement(
        tree instanceof DataStatement.Write write ? write.withReturning(returned.clause()) : tree,
        List.of(),
        new BoundStatement.Target(
            target.table(),
            assignments.stream().map(Assignment::column).toList(),
            key,
            returned.columns()));
  }
}
