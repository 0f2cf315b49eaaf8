package io.rowhold.internal.h2.transaction;

import io.rowhold.internal.h2.store.GuardedTable;
import io.rowhold.internal.h2.store.H2Privates;
import io.rowhold.internal.h2.store.NestedPlans;
import io.rowhold.internal.h2.store.PlannedWrites;
import io.rowhold.internal.h2.store.TableKey;
import io.rowhold.internal.sql.tree.Name;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.h2.command.Command;
import org.h2.engine.DbObject;
import org.h2.engine.SessionLocal;
import org.h2.index.QueryExpressionIndex;
import org.h2.table.DataChangeDeltaTable;
import org.h2.table.Table;
import org.h2.table.TableType;
import org.jspecify.annotations.Nullable;

/**
 * A statement as H2 has planned it, and the tables that it reads.
 *
 * <p>H2's own list of those misses some that lie in nested views and derived tables. H2 would read
 * such a table at a later moment than the others, and would give the last run's result again after
 * the table has changed. So a statement that may hide tables gets its snapshot from here, and is
 * planned anew for each run.
 */
final class PlannedStatement {
  private final EngineSession session;
  private final String text;
  private final Set<GuardedTable> tables = new HashSet<>();
  private final List<TableKey> reads = new ArrayList<>();
  private final boolean readOnly;
  private final boolean merges;

  private PreparedStatement statement;
  private Command command;
  private boolean hidesTables;
  private boolean hasRun;

  /** A statement, and the views and derived tables that H2 has planned for it. */
  private record Plan(
      PreparedStatement statement, List<QueryExpressionIndex> nested, boolean merges) {}

  /** Call it while definitions are stable. */
  PlannedStatement(EngineSession session, String text) throws SQLException {
    this.session = session;
    this.text = text;
    Refusals.checkCalls(text);
    Plan plan = plan(session, text);
    statement = plan.statement();
    merges = plan.merges();
    command = H2Privates.commandOf(statement);
    HashSet<DbObject> sources = new HashSet<>(PlannedWrites.sourcesOfInnerInsert(command));
    hidesTables =
        !plan.nested().isEmpty() || sources.stream().anyMatch(GuardedTable.class::isInstance);
    sources.addAll(command.getDependencies());
    plan.nested().stream()
        .map(QueryExpressionIndex::getQuery)
        .filter(Objects::nonNull)
        .forEach(query -> query.collectDependencies(sources));
    // H2 calls a query read-only although it selects from a write.
    readOnly =
        command.isReadOnly() && sources.stream().noneMatch(DataChangeDeltaTable.class::isInstance);
    for (DbObject source : sources) {
      if (source instanceof GuardedTable table) {
        tables.add(table);
      }
      if (source instanceof Table table && isLockable(table)) {
        reads.add(TableKey.of(table));
      }
    }
    reads.sort(Comparator.comparing(TableKey::toString));
  }

  /** The tables and views to lock before it runs. */
  List<TableKey> reads() {
    return reads;
  }

  /** False also for a query that draws from a sequence. */
  boolean isReadOnly() {
    return readOnly;
  }

  PreparedStatement forNextRun() throws SQLException {
    if ((hasRun && hidesTables) || PlannedWrites.isOutdated(command)) {
      PreparedStatement used = statement;
      statement = session.withStableDefinitions(() -> plan(session, text)).statement();
      command = H2Privates.commandOf(statement);
      used.close();
      if (PlannedWrites.isOutdated(command)) {
        PlannedWrites.keep(command);
        hidesTables = true;
      }
    }
    hasRun = true;
    return statement;
  }

  /** As {@link PlannedWrites#columnsSet}. */
  @Nullable List<Name> columnsSet(GuardedTable table) {
    return PlannedWrites.columnsSet(command, table);
  }

  boolean merges() {
    return merges;
  }

  boolean hidesTables() {
    return hidesTables;
  }

  /** Hears of a table as it is read. True if it was unknown, as that of a subquery in LIMIT is. */
  boolean addIfHidden(GuardedTable table) {
    boolean wasHidden = tables.add(table);
    hidesTables |= wasHidden;
    return wasHidden;
  }

  /** Call it once H2 has started the statement, and before it reads a row. */
  void completeSnapshot() {
    if (hidesTables) {
      GuardedTable.readAsOfNow(session.h2(), tables);
    }
  }

  void close() throws SQLException {
    statement.close();
  }

  /** H2 notes in the session each nested query that it plans, and would reuse one that is there. */
  private static Plan plan(EngineSession session, String text) throws SQLException {
    SessionLocal h2 = session.h2();
    List<Map<Object, QueryExpressionIndex>> notes =
        List.of(NestedPlans.beginIn(h2), h2.getViewIndexCache(/* subquery= */ false));
    notes.forEach(Map::clear);
    PreparedStatement statement = session.connection().prepareStatement(text);
    return new Plan(
        statement,
        notes.stream().flatMap(each -> each.values().stream()).toList(),
        PlannedWrites.mend(H2Privates.commandOf(statement)));
  }

  private static boolean isLockable(Table table) {
    return (table instanceof GuardedTable || table.getTableType() == TableType.VIEW)
        && !Attempt.isPrivate(table);
  }
}
