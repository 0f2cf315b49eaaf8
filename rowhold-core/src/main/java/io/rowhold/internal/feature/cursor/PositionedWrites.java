package io.rowhold.internal.feature.cursor;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.lock.StatementLocks;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.bind.RowSource;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.statement.plan.Plan;
import io.rowhold.internal.statement.plan.Plans;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The writes through one cursor: each is put off if it may be, and else sent at once. */
final class PositionedWrites {
  private final UpdatableCursor cursor;
  private final CursorTable table;
  private final RowLayout layout;
  private final ChangeCheck check;
  private final CurrentRowCheck identity;
  private final PendingWrites pending;
  private final Plans<WritePlan> plans = new Plans<>();
  private Table plannedFor;

  /** Grows when something may have changed what the engine lets a statement do. */
  private long proofPeriod;

  private @Nullable String lastObstacle;
  private boolean hasWritten;
  private boolean searchedWriteSeen;

  PositionedWrites(
      UpdatableCursor cursor,
      CursorTable table,
      RowLayout layout,
      ChangeCheck check,
      CurrentRowCheck identity) {
    this.cursor = cursor;
    this.table = table;
    this.layout = layout;
    this.check = check;
    this.identity = identity;
    this.pending = new PendingWrites(table, layout);
    this.plannedFor = table.definition();
  }

  long run(CursorStatement.Write statement, Variables variables, RowSink returned)
      throws SQLException {
    if (Boolean.TRUE.equals(cursor.connection.settings().readOnly())) {
      // The transaction may have become so since the cursor took its locks.
      cursor.connection.requireWritable(table.definition());
    }
    // No other mode has positioned writes.
    Plan<WritePlan> ready = plans.ready(statement, SessionMode.ANSI, variables);
    boolean found =
        (ready != null && putOff(ready, variables)) || sendNow(statement, variables, returned);
    if (found) {
      FetchedRow row = cursor.currentRow();
      if (!row.written) {
        cursor.siblings.countRowLock();
      }
      row.written = true;
      hasWritten = true;
    }
    if (searchedWriteSeen) {
      cursor
          .connection
          .caller()
          .warn(
              Condition.CURSOR_CONFLICT,
              "Cursor conflict: a searched write has run on "
                  + table.definition().name()
                  + " since the cursor "
                  + cursor.name()
                  + " was opened, so the row "
                  + (found ? "may differ from what was fetched." : "is gone."));
    }
    return found ? 1 : 0;
  }

  void flush() throws SQLException {
    pending.flush();
  }

  /** Called as the cursor leaves a row, so that the engine writes while the program reads on. */
  void startPending() throws SQLException {
    if (pending.areWorthStarting()) {
      cursor.connection.transaction().vitalStep(() -> pending.send(true));
    }
  }

  boolean hasWritten() {
    return hasWritten;
  }

  /** Notes a routine's write, of this row unless that is no longer the current one. */
  void noteWritten(@Nullable FetchedRow row) {
    hasWritten = true;
    if (row != null) {
      row.written = true;
    }
  }

  /** Whether each write is to warn of a conflict. */
  boolean warnsOfConflict() {
    return searchedWriteSeen;
  }

  void noteSearchedWrite() {
    searchedWriteSeen = true;
  }

  void forgetProofs() {
    proofPeriod++;
    pending.discard();
  }

  void transactionEnded() {
    forgetProofs();
    hasWritten = false;
    searchedWriteSeen = false;
  }

  /** Why this cursor's writes go one by one, or null if they are batched. */
  @Nullable String obstacle() {
    String shared = cursor.siblings.obstacleFor(cursor);
    return shared != null
        ? shared
        : Optional.ofNullable(lastObstacle).orElse(Batching.obstacle(table));
  }

  private boolean putOff(Plan<WritePlan> plan, Variables variables) throws SQLException {
    FetchedRow row = cursor.currentRow();
    StoredRow stored = row.stored;
    if (!plan.work().mayBePutOff(proofPeriod)
        || stored == null
        || !row.isLocked()
        || pending.isFull()
        || cursor.siblings.obstacleFor(cursor) != null) {
      return false;
    }
    ComputedUpdate update = plan.work().computed();
    if (update == null) {
      pending.delete(row);
      return true;
    }
    @Nullable Object[] updated =
        update.apply(stored.values(), cursor.siblings.inputs().values(plan.usage(), variables));
    if (updated == null) {
      return false;
    }
    row.stored = new StoredRow(stored.id(), stored.shortcut(), updated);
    pending.update(row, update.columns());
    return true;
  }

  private boolean sendNow(CursorStatement.Write statement, Variables variables, RowSink returned)
      throws SQLException {
    boolean found =
        cursor.onTable(() -> findAndSend(plan(statement, variables), variables, returned));
    FetchedRow row = cursor.currentRow();
    row.stored = null;
    if (found) {
      cursor.noteLocked(row);
    }
    return found;
  }

  private boolean findAndSend(Plan<WritePlan> plan, Variables variables, RowSink returned)
      throws SQLException {
    plan.work().describe(returned);
    FetchedRow row = cursor.currentRow();
    if (check.appliesTo(row)) {
      check.lockUnchanged(row);
    } else if (!row.isLocked()) {
      // The transaction's own writes make the cursor forget the row's values.
      boolean untouched = row.stored != null;
      boolean found =
          (table.deletesOnly() || identity.relocate(row)) && sendIfThere(plan, variables, returned);
      if (!found && untouched) {
        throw identity.deleted();
      }
      return found;
    }
    RowId key = cursor.presentId(row);
    // The transaction's own trigger or function may have changed the key.
    return sendIfThere(plan, variables, returned)
        || (identity.relocate(row)
            && !Objects.equals(key, cursor.presentId(row))
            && sendIfThere(plan, variables, returned));
  }

  /** A number must not be drawn for a row that isn't there to take it. */
  private boolean sendIfThere(Plan<WritePlan> plan, Variables variables, RowSink returned)
      throws SQLException {
    FetchedRow row = cursor.currentRow();
    RowId id = cursor.presentId(row);
    boolean surelyThere = row.isLocked() && row.stored != null;
    return id != null
        && !(plan.usage().draws()
            && !surelyThere
            && table.read(table.rows().identity(), id, table.rowLock()) == null)
        && send(plan, id, variables, returned);
  }

  private boolean send(Plan<WritePlan> plan, RowId id, Variables variables, RowSink returned)
      throws SQLException {
    Connection connection = cursor.connection;
    Interference others = cursor.siblings.interference();
    WritePlan write = plan.work();
    @Nullable Object[] values =
        cursor
            .siblings
            .inputs()
            .values(
                plan.usage(),
                variables,
                (bound, earlier) -> {
                  StoredRow row =
                      table
                          .rows()
                          .reader(List.of(bound))
                          .read(List.of(id), earlier, table.rowLock())
                          .get(0);
                  return requireNonNull(row).values()[0];
                });
    boolean twoPhase = connection.settings().locksReads();
    connection
        .engine()
        .locks()
        .takeAll(
            StatementLocks.of(connection, plan.usage().reads(), null, List.of(), twoPhase), values);
    others.beforePositionedWrite(cursor, id, write.change());
    StoredRow deleted = write.isDelete() ? write.readReturned(id, values, table.rowLock()) : null;
    boolean byVersion = write.isDelete() && table.deletesOnly() && table.versions() != null;
    if (byVersion) {
      identity.deleteUnchanged(cursor.currentRow());
    }
    Optional<RowId> after = byVersion ? Optional.of(id) : write.run(table.rows(), id, values);
    if (after.isEmpty()) {
      return false;
    }
    Expression required = table.query().source().checked();
    if (required != null && !write.isDelete() && !table.satisfies(after.get(), required)) {
      throw RowSource.outside(table.query().object().name());
    }
    write.deliver(
        write.isDelete()
            ? deleted
            : write.readReturned(after.get(), values, TableRows.RowLocking.NONE),
        returned);
    write.proven(proofPeriod, cursor.siblings.inputs());
    others.afterPositionedWrite(cursor, id, after.get(), write.change());
    if (plan.usage().callsUnknownFunction()) {
      connection.announce(Change.UNKNOWN);
    }
    return true;
  }

  private Plan<WritePlan> plan(CursorStatement.Write statement, Variables variables)
      throws SQLException {
    if (!plannedFor.equals(table.definition())) {
      plannedFor = table.definition();
      plans.clear();
    }
    int width = layout.width();
    Plan<WritePlan> plan =
        plans.get(
            statement,
            cursor.siblings.inputs(),
            variables,
            binding ->
                WritePlan.bind(statement, table, binding).considerBatching(table, layout, binding));
    if (layout.width() > width) {
      cursor.forgetValues();
    }
    lastObstacle = Optional.ofNullable(plan.work().obstacle()).orElse(lastObstacle);
    return plan;
  }
}
