package io.rowhold.internal.feature.job.batch;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.counter.RoutineDraws;
import io.rowhold.internal.feature.cursor.CursorTransfers;
import io.rowhold.internal.feature.procedure.translate.Effects;
import io.rowhold.internal.feature.procedure.translate.Workplace;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.LockRequest;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Returning;
import io.rowhold.internal.statement.bind.BoundStatement;
import io.rowhold.internal.statement.bind.Input;
import io.rowhold.internal.statement.plan.StatementPlan;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a statement may change.
 *
 * @param target null if it writes no table itself
 * @param plain whether no other table has rows of the target's, as a parent or a partition would
 * @param others those that its triggers, functions and draws may write
 * @param keys those that name its row, if it changes just one row of its target
 */
record Reach(
    boolean anywhere,
    @Nullable Table target,
    boolean plain,
    Set<QualifiedName> others,
    List<KeyedUse> keys) {
  static final Reach ANYWHERE = new Reach(true, null, false, Set.of(), List.of());

  /** Call it inside a statement. */
  static Reach of(DataStatement statement, StatementPlan plan, Workplace place)
      throws SQLException {
    BoundStatement.Target write = plan.bound().target();
    boolean simple =
        !plan.isSplit()
            && (write == null ? statement.givesRows() : write.table().kind() == Table.Kind.TABLE);
    if (!simple
        || statement.locks().contains(LockRequest.CONSUME)
        || (write == null && Returning.of(statement) != null)) {
      return ANYWHERE;
    }
    List<SideEffects> effects = Effects.of(statement, plan, place).all();
    Set<QualifiedName> others =
        effects.stream().flatMap(each -> each.touches().stream()).collect(Collectors.toSet());
    for (Input input : plan.usage().inputs()) {
      if (input instanceof Input.Drawn drawn) {
        Optional<RoutineDraws.Counter> counter = place.draws().find(drawn.counter());
        if (counter.isEmpty() || counter.get().parent() != null) {
          return ANYWHERE;
        }
      }
    }
    if (effects.stream().anyMatch(SideEffects::unknown)) {
      return ANYWHERE;
    }
    return write == null
        ? new Reach(false, null, false, others, List.of())
        : new Reach(
            false,
            write.table(),
            place.engine().arrays().isPlain(write.table()),
            others,
            keys(statement, write, effects));
  }

  /** Whether its own write may be to rows of a table. */
  boolean hits(Table table) {
    return target != null
        && (plain
            ? target.name().equals(table.name())
            : CursorTransfers.mayShareRows(target, table));
  }

  private static List<KeyedUse> keys(
      DataStatement statement, BoundStatement.Target write, List<SideEffects> effects) {
    return KeyedUse.of(statement, write.table()).stream()
        .filter(
            key ->
                effects.stream()
                    .noneMatch(
                        each ->
                            !Collections.disjoint(each.orderedColumns(), key.columns())
                                || (each.inspectsRow()
                                    && statement instanceof DataStatement.Insert)))
        .toList();
  }
}
