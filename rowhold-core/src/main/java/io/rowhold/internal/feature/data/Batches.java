package io.rowhold.internal.feature.data;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.statement.bind.BoundStatement;
import io.rowhold.internal.statement.bind.Input;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.statement.plan.StatementPlan;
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
  private static final long BATCH_HEAP_BYTES = 4 << 20;

  private final Connection connection;
  private final Inputs inputs;
  private final PlanRunner runner;

  Batches(Connection connection, Inputs inputs, PlanRunner runner) {
    this.connection = connection;
    this.inputs = inputs;
    this.runner = runner;
  }

  long[] writeAll(DataStatement statement, List<? extends Variables> all) throws SQLException {
    LongStream.Builder counts = LongStream.builder();
    List<Variables> batch = new ArrayList<>();
    StatementPlan batched = null;
    long heapBytes = 0;
    for (Variables variables : all) {
      StatementPlan plan = runner.plan(statement, variables);
      if (batched != null
          && (!batched.equals(plan)
              || isFull(batch.size(), heapBytes)
              || dependsOnEarlierRuns(plan))) {
        send(batched, batch, counts);
        heapBytes = 0;
      }
      batched = plan;
      batch.add(variables);
      heapBytes += variables.heapBytes();
    }
    if (batched != null) {
      send(batched, batch, counts);
    }
    return counts.build().toArray();
  }

  static boolean isFull(int rows, long heapBytes) {
    return rows >= BATCH_ROWS || heapBytes >= BATCH_HEAP_BYTES;
  }

  /** Inserts the rows that follow a first one, which has shown that the plan works. */
  long insertRest(
      DataStatement.Insert insert, StatementPlan plan, Iterator<? extends Variables> rows)
      throws SQLException {
    Change change = plan.change();
    Optional<Statements.BulkInsert> bulk =
        requireNonNull(plan.prepared()).inBulk(requireNonNull(change.table()));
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

  private void send(StatementPlan plan, List<Variables> batch, LongStream.Builder counts)
      throws SQLException {
    connection.caller().cancellation().check();
    if (batch.size() == 1) {
      try (WrittenRows rows = new WrittenRows(connection, inputs, null)) {
        counts.add(runner.writeOne(plan, batch.get(0), rows));
      }
    } else {
      Statements.Prepared prepared = requireNonNull(plan.prepared());
      NumberedRows numbered = inputs.numberedRows(plan);
      for (long count :
          runner.<long[]>write(
              plan,
              batch,
              values -> connection.change(plan.change(), () -> prepared.writeAll(values)))) {
        if (numbered != null) {
          numbered.require(count);
        }
        counts.add(count);
      }
    }
    batch.clear();
  }

  private boolean dependsOnEarlierRuns(StatementPlan plan) {
    BoundStatement.Target target = plan.bound().target();
    return target == null
        || (plan.bound().tree() instanceof DataStatement.Insert insert
            && insert.onConflict() != null)
        || !plan.usage().reads().isEmpty()
        || !connection.followersOfKeys(target.table()).isEmpty()
        || plan.usage().numbered().getOrDefault(target.table(), List.of()).stream()
            .anyMatch(column -> column.atCommit() && !column.byTriggers());
  }
}
