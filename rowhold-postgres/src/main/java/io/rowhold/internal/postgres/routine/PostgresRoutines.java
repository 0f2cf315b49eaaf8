package io.rowhold.internal.postgres.routine;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.ArrayStatements;
import io.rowhold.internal.engine.routine.Routine;
import io.rowhold.internal.engine.routine.Routines;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.postgres.citus.ClusterForms;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.pipeline.SqlPremise;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.support.value.LocalZone;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loops on the server, for one connection. */
public final class PostgresRoutines implements Routines {
  /** Whether a temporary table keeps its rows at a commit is in no catalog. */
  private static final String ACTS_AT_COMMIT =
      """
      SELECT (relpersistence = 't' AND ?) OR EXISTS (
        SELECT FROM pg_trigger WHERE tgdeferrable AND tgrelid = ANY (ARRAY(SELECT relid FROM pg_partition_tree(pg_class.oid)) || pg_class.oid::regclass))
      FROM pg_class WHERE oid = to_regclass(?)
      """;

  private final Pipeline pipeline;
  private final Transactions transactions;

  public PostgresRoutines(Pipeline pipeline, Transactions transactions) {
    this.pipeline = pipeline;
    this.transactions = transactions;
  }

  @Override
  public Fidelity fidelity(DataType value, Slot target) {
    String zone = pipeline.link().driver().getParameterStatus("TimeZone");
    boolean sameZone =
        zone != null
            && ZoneId.getAvailableZoneIds().contains(zone)
            && ZoneId.of(zone).getRules().equals(LocalZone.get().getRules());
    return Stores.isExact(value, target, sameZone)
        ? Fidelity.ALL_VALUES
        : Stores.readsUsualForms(value, target.type()) ? Fidelity.USUAL_VALUES : Fidelity.NONE;
  }

  /**
   * Only the driver turns an operator's two question marks into one, and not inside a quoted body.
   */
  @Override
  public boolean canHold(Object tree) {
    return Nodes.find(tree, Expression.Opaque.class).stream()
        .flatMap(form -> form.text().stream())
        .noneMatch(text -> text.contains("?"));
  }

  @Override
  public boolean actsAtCommit(Table table) throws SQLException {
    return pipeline.test(
        Call.of(
            ACTS_AT_COMMIT,
            !table.traits().has(Traits.Trait.PRESERVE_ROWS),
            PostgresDialect.quote(table.name())));
  }

  @Override
  public Loaded load(Routine given, @Nullable Loaded earlier) throws SQLException {
    Routine routine = ClusterForms.of(pipeline, given, Routine.class);
    if (earlier instanceof LoadedRoutine loaded && loaded.isSameAs(routine)) {
      return loaded;
    } else if (earlier != null) {
      earlier.close();
    }
    return new LoadedRoutine(routine, pipeline, transactions);
  }

  @Override
  public SQLException error(Object report, List<Action> failed) throws SQLException {
    return Faults.read(report.toString(), failed, pipeline.link().driver());
  }

  @Override
  public Expression names() {
    return new Expression.Opaque(List.of("(" + SqlPremise.NAMES + ")"), List.of());
  }

  @Override
  public ArrayStatements arrays() {
    return new PostgresArrayStatements(pipeline);
  }
}
