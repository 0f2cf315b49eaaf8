package io.rowhold.internal.feature.data;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.statement.plan.StatementPlan;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs the rows of one INSERT ... ON CONFLICT, one at a time. A row is inserted unless a key is
 * taken. If one is, its draws are undone, and the stored row is looked for and perhaps updated.
 */
final class Upserts {

  private final Connection connection;
  private final Inputs inputs;
  private final PlanRunner runner;
  private final WrittenRows rows;

  /** The keys that the statement has written, since DO UPDATE may meet each row only once. */
  private final Set<RowId> written = new HashSet<>();

  private long rowsLeft;
  private boolean hasWritten;
  private boolean hasMovedKey;

  /** One try at the INSERT. */
  private final class Insertion {
    @Nullable Object[] values = {};
    long count;

    Insertion(StatementPlan plan, Variables variables) throws SQLException {
      Work<Boolean> work =
          () -> {
            values = inputs.values(plan.usage(), variables);
            runner.lock(plan, values);
            count = rows.write(plan, values);
            return count > 0;
          };
      if (plan.usage().draws()) {
        Runnable forgetDraws = inputs.markLastValues();
        keepOnlyIf(work);
        if (count == 0) {
          forgetDraws.run();
          // Undoing the draws has freed the locks too.

          runner.lock(plan, values);
        }
      } else {
        work.run();
      }
    }
  }

  Upserts(
      Connection connection, Inputs inputs, PlanRunner runner, WrittenRows rows, long rowCount) {
    this.rowsLeft = rowCount;
    this.connection = connection;
    this.inputs = inputs;
    this.runner = runner;
    this.rows = rows;
  }

  /** Returns 1 if the row was inserted or another updated, and else 0. */
  long run(StatementPlan plan, Variables variables) throws SQLException {
    runner.forewarnOfFunctions(plan);
    rowsLeft--;
    StatementPlan.Upsert upsert = requireNonNull(plan.upsert());
    if (hasWritten && upsert.readsTable()) {
      throw Condition.NOT_SUPPORTED.error(
          "This ON CONFLICT writes one row at a time, so a subquery that reads "
              + requireNonNull(plan.change().table()).name()
              + " would see the earlier ones. Use MERGE, or read it in the query of INSERT ... SELECT.");
    }
    try {
      long count = resolve(plan, upsert, variables);
      hasWritten |= count > 0;
      runner.announceFunctions(plan);
      return count;
    } catch (SQLException e) {
      Table table = requireNonNull(plan.change().table());
      if (rowsLeft > 0
          && Condition.FOREIGN_KEY_VIOLATED.is(e)
          && table.foreignKeys().stream().anyMatch(key -> key.parent().equals(table.name()))) {
        throw Condition.NOT_SUPPORTED.error(
            "This ON CONFLICT writes one row at a time, and a row breaks a foreign key of "
                + table.name()
                + ", which a later row might have mended. Put parents before their children, or use MERGE.",
            e);
      }
      throw e;
    }
  }

  private long resolve(StatementPlan plan, StatementPlan.Upsert upsert, Variables variables)
      throws SQLException {
    List<Integer> repeatable = inputs.repeatableDraws(plan.usage());
    Set<List<@Nullable Object>> drawn = new HashSet<>();
    for (int tries = 1; ; tries++) {
      // With no row to be found, the clash is on another key, and a plain INSERT reports that.
      boolean last = tries == StatementPlan.Upsert.MOST_TRIES;
      Insertion insertion = new Insertion(last ? upsert.insert() : plan, variables);
      @Nullable Object[] values = insertion.values;
      if (insertion.count > 0 || last) {
        if (upsert.update() != null) {
          written.add(newKey(upsert, values));
        }
        return insertion.count;
      }
      if (upsert.search() == null) {
        // A writer that bypasses the counter may have taken the number, and then another is drawn.
        if (repeatable.isEmpty()
            || !drawn.add(
                repeatable.stream().<@Nullable Object>map(place -> values[place]).toList())) {
          return 0;
        }
        continue;
      }
      List<RowId> found = new ArrayList<>(1);
      upsert.search().query(values, row -> found.add(new RowId(Arrays.stream(row).toArray())));
      if (!found.isEmpty()) {
        return upsert.update() == null ? 0 : update(upsert, found.get(0), values);
      }
    }
  }

  private static RowId newKey(StatementPlan.Upsert upsert, @Nullable Object[] values) {
    return new RowId(upsert.key().stream().map(part -> values[part.index()]).toArray());
  }

  private long update(StatementPlan.Upsert upsert, RowId key, @Nullable Object[] values)
      throws SQLException {
    StatementPlan update = requireNonNull(upsert.update());
    if (written.contains(key)) {
      throw Condition.SEVERAL_ROWS.error(
          "ON CONFLICT DO UPDATE would write the row "
              + key
              + " of "
              + requireNonNull(update.change().table()).name()
              + " twice. Give each key once in a statement.");
    }
    if (hasMovedKey) {
      throw Condition.NOT_SUPPORTED.error(
          "This ON CONFLICT writes one row at a time. It has changed a key of "
              + requireNonNull(update.change().table()).name()
              + ", and can't tell whether it meets that row again. Use MERGE, or a statement for each row.");
    }
    long count = rows.write(update, values);
    if (count > 0) {
      written.add(key);
      // A key that ignores case may now have the new row's spelling.
      written.add(newKey(upsert, values));
      hasMovedKey = upsert.movesKey();
    }
    return count;
  }

  /** Runs work, and undoes it unless it gives true. */
  private void keepOnlyIf(Work<Boolean> work) throws SQLException {
    NotKept signal = new NotKept();
    connection
        .transaction()
        .attempt(
            () -> {
              if (!work.run()) {
                throw signal;
              }
              return true;
            },
            signal::equals);
  }

  /** Makes an attempt undo itself. No caller sees it. */
  private static final class NotKept extends SQLException {
    private static final long serialVersionUID = 1;

    @Override
    public synchronized Throwable fillInStackTrace() {
      return this;
    }
  }
}
