package io.rowhold.internal.feature.data;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.statement.plan.PerRowDraws;
import io.rowhold.internal.statement.plan.Plan;
import io.rowhold.internal.statement.plan.StatementPlan;
import io.rowhold.internal.statement.translation.Typed;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.Rows;
import io.rowhold.internal.support.value.Values;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the statements that need a number for each row. Call it inside a statement. */
final class PerRowRunner {
  private static final int BATCH_ROWS = 1_000;
  private static final int MOST_TREES = 64;

  private final Connection connection;
  private final Inputs inputs;
  private final PlanRunner sources;
  private final PlanRunner runner;
  private final Batches batches;

  /** A plan is found by the identity of its tree, so equal writes share one. */
  private final Map<DataStatement, DataStatement> writes = new HashMap<>();

  PerRowRunner(Connection connection, Inputs inputs, PlanRunner sources) {
    this.connection = connection;
    this.inputs = inputs;
    this.sources = sources;
    this.runner = new PlanRunner(connection, inputs, StatementPlan::ofOneRow);
    this.batches = new Batches(connection, inputs, runner);
  }

  /** The caller closes the result. */
  Spool read(StatementPlan plan, Variables variables) throws SQLException {
    Spool result = new Spool();
    try (Spool rows = sources.read(plan, variables)) {
      List<Query.Single> items = requireNonNull(plan.perRow()).selectList(rows.columns());
      Plan<List<Typed>> list =
          plan(items, PerRowDraws.variables(new Object[rows.columns().size()], rows.columns()));
      inputs.beforeUnstoredDraws(list.usage());
      for (long first = 0; first < rows.size(); first += BATCH_ROWS) {
        List<Expression> expressions = list.work().stream().map(Typed::expression).toList();
        for (@Nullable Object[] values : inputs.valuesOfAll(list.usage(), batch(rows, first))) {
          result.accept(inputs.evaluate(expressions, values));
        }
      }
      List<ResultColumn> columns = new ArrayList<>();
      for (Typed item : list.work()) {
        int place = columns.size();
        boolean valueTells = item.type().kind() == DataType.Kind.UNKNOWN && result.size() > 0;
        columns.add(
            new ResultColumn(
                items.get(place).text(),
                valueTells ? Values.typeOf(result.get(0)[place]) : item.type(),
                true));
      }
      result.start(columns);
      return result;
    } catch (SQLException | RuntimeException e) {
      result.close();
      throw e;
    }
  }

  Outcome write(StatementPlan plan, Variables variables, @Nullable List<Name> generatedKeys)
      throws SQLException {
    try (Spool rows = sources.read(plan, variables)) {
      if (writes.size() == MOST_TREES) {
        writes.clear();
      }
      DataStatement write =
          writes.computeIfAbsent(requireNonNull(plan.perRow()).write(rows.columns()), tree -> tree);
      // Also with no row to write, a mistake in the statement is an error.
      runner.plan(write, PerRowDraws.variables(new Object[rows.columns().size()], rows.columns()));
      if (generatedKeys != null && write instanceof DataStatement.Insert) {
        return insertReturning(write, rows, generatedKeys);
      }
      long count = 0;
      for (long first = 0; first < rows.size(); first += BATCH_ROWS) {
        count += Arrays.stream(batches.writeAll(write, batch(rows, first))).sum();
      }
      return Outcome.of(count);
    }
  }

  private Outcome insertReturning(DataStatement insert, Spool rows, List<Name> generatedKeys)
      throws SQLException {
    Spool keys = new Spool();
    try {
      long count = 0;
      for (long i = 0; i < rows.size(); i++) {
        connection.caller().cancellation().check();
        Variables row = PerRowDraws.variables(rows.get(i), rows.columns());
        Outcome inserted = runner.writeOne(runner.plan(insert, row), row, generatedKeys);
        count += inserted.count();
        try (Rows own = inserted.generatedKeys()) {
          @Nullable Object[] key = own == null ? null : own.next();
          if (key != null) {
            keys.start(requireNonNull(own).columns());
            keys.accept(key);
          }
        }
      }
      return new Outcome(null, count, keys.hasResult() ? keys.toOutcome().rows() : null);
    } catch (SQLException | RuntimeException e) {
      keys.close();
      throw e;
    }
  }

  private Plan<List<Typed>> plan(List<Query.Single> items, Variables row) throws SQLException {
    Binding binding = new Binding(inputs, row);
    List<Typed> bound = new ArrayList<>();
    for (Query.Single item : items) {
      bound.add(binding.expression(item.expression()));
    }
    return new Plan<>(bound, binding.usage());
  }

  private List<Variables> batch(Spool rows, long first) throws SQLException {
    connection.caller().cancellation().check();
    List<Variables> batch = new ArrayList<>();
    for (long i = first; i < Math.min(first + BATCH_ROWS, rows.size()); i++) {
      batch.add(PerRowDraws.variables(rows.get(i), rows.columns()));
    }
    return batch;
  }
}
