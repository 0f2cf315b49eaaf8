package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.BoundStatement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a translation must know of the whole routine before it has seen all of it. It starts from
 * the best case, and begins again whenever it has found worse.
 *
 * @param lasting a step whose effect no rollback undoes, or whose waits can't be cut short, if any
 * @param unseenWrites whether triggers, cascades or functions may write any table
 * @param drawsAlone whether none of them may use a counter
 * @param searched the tables whose rows are changed or deleted other than through a cursor
 * @param setColumns the columns that the routine sets in existing rows, of any table
 * @param refusedLevels savepoints and atomic blocks that the interpreter must set, each with why
 */
record Assumptions(
    @Nullable Remark lasting,
    boolean unseenWrites,
    boolean drawsAlone,
    Set<QualifiedName> searched,
    Set<Name> setColumns,
    Map<State.Level, Remark> refusedLevels) {
  static final Assumptions BEST = new Assumptions(null, false, true, Set.of(), Set.of(), Map.of());

  boolean replayable() {
    return lasting == null;
  }

  /** Whether a pass that has assumed these must be made again, now that it has found others. */
  boolean misled(Draft pass, Assumptions found) {
    boolean hasKeyed = pass.cursors.stream().anyMatch(cursor -> cursor.keyed() != null);
    return !found.equals(
        new Assumptions(
            lasting,
            unseenWrites,
            drawsAlone,
            hasKeyed ? searched : found.searched,
            pass.usesSetColumns ? setColumns : found.setColumns,
            refusedLevels));
  }

  Assumptions with(List<Footprint> footprints, Map<State.Level, Remark> refused) {
    Remark found = lasting;
    boolean unseen = unseenWrites;
    Set<QualifiedName> tables = new HashSet<>(searched);
    Set<Name> columns = new HashSet<>(setColumns);
    for (Footprint footprint : footprints) {
      unseen |= footprint.any(effects -> effects.unknown() || !effects.touches().isEmpty());
      String reason = footprint.whyNotReplayable();
      found = found == null && reason != null ? footprint.line().because(reason) : found;
      BoundStatement.Target write = footprint.write();
      if (write != null
          && !(footprint.action() instanceof Action.Run run
              && run.statement() instanceof DataStatement.Insert insert
              && (insert.onConflict() == null || !insert.onConflict().updates()))) {
        columns.addAll(
            footprint.any(SideEffects::inspectsRow)
                ? write.table().columns().stream().map(Table.Column::name).toList()
                : write.columns());
        if (!footprint.positioned()) {
          tables.add(write.table().name());
        }
      }
    }
    Map<State.Level, Remark> levels = new HashMap<>(refusedLevels);
    levels.putAll(refused);
    return new Assumptions(
        found,
        unseen,
        drawsAlone && footprints.stream().noneMatch(each -> each.any(SideEffects::unknown)),
        tables,
        columns,
        levels);
  }
}
