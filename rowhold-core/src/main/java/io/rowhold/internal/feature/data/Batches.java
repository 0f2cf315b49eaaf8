package io.rowhold.internal.feature.data;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.runtime.connection.Change;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.statement.bind.BoundStatement;
import io.rowhold.internal.statement.bind.Input;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** Runs one write for many sets of variables, in few round trips. Call it inside a statement. */
final class Batches {
  private static final int BATCH_ROWS = 1_000;

  private final Connection connection;
  private final Inputs inputs;
  private final Runs runs;

  Batches(Connection connection, Inputs inputs, Runs runs) {
    this.connection = connection;
    this.inputs = inputs;
    this.runs = runs;
  }

  long[] writeAll(DataStatement statement, List<? extends Variables> all) throws SQLException {
    LongStream.Builder counts = LongStream.builder();
    List<Variables> batch = new ArrayList<>();
    Plan<Ready> batched = null;
    for (Variables variables : all) {
      Plan<Ready> plan = runs.plan(statement, variables);
      if (batched != null
          && (!batched.equals(plan) || batch.size() == BATCH_ROWS || dependsOnEarlierRuns(plan))) {
        send(statement, batched, batch, counts);
      }
      batched = plan;
      batch.add(variables);
    }
    if (batched != null) {
      send(statement, batched, batch, counts);
    }
    return counts.build().toArray();
  }

  /** Inserts the rows that follow a first one, which has shown that the plan works. */
  long insertRest(DataStatement.Insert insert, Plan<Ready> plan, Iterator<? extends Variables> rows)
      throws SQLException {
    Change change = plan.work().change();
    Optional<Statements.BulkInsert> bulk =
        requireNonNull(plan.work().prepared()).inBulk(requireNonNull(change.table()));
    if (bulk.isEmpty()
        || dependsOnEarlierRuns(plan)
        || !plan.usage().inputs().stream().allMatch(Input.FromVariable.class::isInstance)) {
      List<Variables> rest = new ArrayList<>();
      rows.forEachRemaining(rest::add);
      return Arrays.stream(writeAll(insert, rest)).sum();
    }
    return connection.change(
        change,
        () ->
            bulk.get()
                .insertAll(() -> rows.hasNext() ? inputs.values(plan.usage(), rows.next()) : null));
  }

  private void send(
      DataStatement statement, Plan<Ready> plan, List<Variables> batch, LongStream.Builder counts)
      throws SQLException {
    connection.caller().cancellation().check();
    if (batch.size() == 1) {
      counts.add(runs.writeOne(statement, plan, batch.get(0), null).count());
    } else {
      Statements.Prepared prepared = requireNonNull(plan.work().prepared());
      Arrays.stream(
              runs.<long[]>write(
                  statement,
                  plan,
                  batch,
                  values ->
                      connection.change(plan.work().change(), () -> prepared.writeAll(values))))
          .forEach(counts);
    }
    batch.clear();
  }

  private boolean dependsOnEarlierRuns(Plan<Ready> plan) {
    BoundStatement.Target target = plan.work().bound().target();
    return target == null
        || !plan.usage().reads().isEmpty()
        || !connection.followersOfKeys(target.table()).isEmpty()
        || plan.usage().numbered().getOrDefault(target.table(), List.of()).stream()
            .anyMatch(column -> column.atCommit() && !column.byTriggers());
  }
}
