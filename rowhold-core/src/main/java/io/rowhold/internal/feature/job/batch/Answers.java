package io.rowhold.internal.feature.job.batch;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.ArrayStatements;
import io.rowhold.internal.feature.job.handle.Found;
import io.rowhold.internal.feature.job.statement.JobStatement;
import io.rowhold.internal.feature.procedure.blocks.Operands;
import io.rowhold.internal.feature.procedure.translate.Inquiries;
import io.rowhold.internal.feature.procedure.translate.Workplace;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.statement.bind.Usage;
import io.rowhold.internal.statement.plan.StatementPlan;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one lookup finds for the rows of a block, for as long as the job has changed none of it. */
final class Answers {
  private static final long MOST_HEAP_BYTES = 4 << 20;

  private final Map<List<@Nullable Object>, Found> byValues = new HashMap<>();
  private final Set<Table> tables = new HashSet<>();
  private final Set<List<Object>> writtenKeys = new HashSet<>();
  private @Nullable KeyedUse use;
  private long heapBytes;

  boolean isEmpty() {
    return byValues.isEmpty();
  }

  /** Null if the lookup must be run now. */
  @Nullable Found find(@Nullable Object[] values) {
    if (use != null && !writtenKeys.isEmpty()) {
      List<Object> key = use.key(values);
      if (key == null || writtenKeys.contains(key)) {
        return null;
      }
    }
    return byValues.get(Arrays.asList(values));
  }

  void noteChange(Reach reach, @Nullable Object[] values) {

    for (Table table : tables) {
      boolean direct = reach.hits(table);
      List<Object> key = direct ? writtenKey(reach, values) : null;
      if (reach.anywhere() || reach.others().contains(table.name()) || (direct && key == null)) {
        byValues.clear();
      } else if (key != null) {
        writtenKeys.add(key);
      }
    }
  }

  /** Null unless the write names its row by the key that the lookup uses. */
  private @Nullable List<Object> writtenKey(Reach reach, @Nullable Object[] values) {
    for (KeyedUse written : reach.keys()) {
      if (use != null
          && written.table().name().equals(use.table().name())
          && written.columns().equals(use.columns())) {
        return written.key(values);
      }
    }
    return null;
  }

  /**
   * Runs the query for each list of values, as one statement under the locks that each would take.
   */
  void fetch(
      JobStatement query, StatementPlan plan, List<@Nullable Object[]> lists, Workplace place)
      throws SQLException {
    DataStatement.Select bound = (DataStatement.Select) plan.bound().tree();
    List<@Nullable Object[]> inputs = new ArrayList<>();
    for (@Nullable Object[] values : lists) {
      inputs.add(place.inputs().values(plan.usage(), query.variables(values)));
    }
    ArrayStatements arrays = place.engine().arrays();
    for (Locks.Request request : plan.locks(place.connection().settings().locksReads())) {
      if (request instanceof Locks.OfRow row) {
        Operands<List<Expression>> key = Operands.of(row.key());
        arrays.lock(row.withKey(key.tree()), key.types(), inputs.stream().map(key::from).toList());
      } else {
        place.connection().engine().locks().take(request, new Object[0]);
      }
    }
    List<ResultColumn> columns =
        plan.labelled(Inquiries.describe(bound.query(), place.connection()));
    List<Found> found =
        Stream.generate(() -> new Found(columns, new ArrayList<>(1))).limit(lists.size()).toList();
    Operands<DataStatement.Select> operands = Operands.of(bound);
    int[] complete = {lists.size()};
    arrays.query(
        operands.tree(),
        operands.types(),
        inputs.stream().map(operands::from).toList(),
        (index, row) -> {
          heapBytes += Spool.heapBytes(row);
          if (heapBytes > MOST_HEAP_BYTES) {
            complete[0] = Math.min(complete[0], index);
          } else {
            found.get(index).rows().add(row);
          }
        });
    for (Usage.Read read : plan.usage().reads()) {
      tables.addAll(place.connection().tables().baseTables(read.table()));
    }
    List<Usage.Read> reads = plan.usage().reads();
    KeyedUse keyed =
        reads.size() == 1 && reads.get(0).table().kind() == Table.Kind.TABLE
            ? KeyedUse.of(query.tree(), reads.get(0).table()).stream().findFirst().orElse(null)
            : null;
    use = keyed != null && arrays.isPlain(keyed.table()) ? keyed : null;
    for (int i = 0; i < complete[0]; i++) {
      byValues.put(Arrays.asList(lists.get(i)), found.get(i));
    }
  }
}
