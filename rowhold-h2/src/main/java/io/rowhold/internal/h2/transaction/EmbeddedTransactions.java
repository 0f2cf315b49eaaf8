package io.rowhold.internal.h2.transaction;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.h2.store.GuardedTable;
import io.rowhold.internal.h2.store.OpenDatabase;
import io.rowhold.internal.h2.store.Writers;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import org.h2.engine.SessionLocal;
import org.h2.message.DbException;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;

/** The transaction of one connection, and the tables in which it has locked or changed rows. */
public final class EmbeddedTransactions implements Transactions {
  private static final System.Logger LOG = System.getLogger(EmbeddedTransactions.class.getName());

  private final EngineSession session;
  private final OpenDatabase database;
  private final SessionLocal h2;

  /** Each table once, in the order of first use, so that a savepoint is a length. */
  private final List<GuardedTable> marked = new ArrayList<>();

  private final List<GuardedTable> changed = new ArrayList<>();

  private Writers.@Nullable Writer writer;
  private boolean needsSaving;
  private boolean readOnly;
  private EngineSession.Action beforeCommit = () -> {};
  private Runnable afterEnd = () -> {};

  private record Point(
      SessionLocal.Savepoint h2, long logPosition, int locks, int marked, int changed)
      implements Savepoint {}

  public EmbeddedTransactions(EngineSession session) {
    this.session = session;
    database = session.database();
    h2 = session.h2();
  }

  @Override
  public Savepoint savepoint() throws SQLException {
    return session.call(this::point);
  }

  @Override
  public void rollbackTo(Savepoint savepoint) throws SQLException {
    session.run(
        () -> {
          Point point = (Point) savepoint;
          if (h2.getTransaction().setSavepoint() > point.logPosition()) {
            inWriteTurn(
                () -> {
                  undoRows(point);
                  database.locks().settle(session.owner());
                });
          }
          forgetTablesAfter(point);
          database.locks().releaseAfter(session.owner(), point.locks());
        });
  }

  @Override
  public void release(Savepoint savepoint) {
    // A savepoint is only a few positions, which its holder forgets.
  }

  @Override
  public void commit() throws SQLException {
    session.run(
        () -> {
          beforeCommit.run();
          boolean saves = needsSaving || !changed.isEmpty();
          // Locks go before the sync, so whoever took one may rely on a commit not yet synced.
          boolean mayRelyOnOthers =
              database
                  .locks()
                  .holdsAny(session.owner(), (resource, mode) -> mode != Locks.TableLock.ACCESS);
          try {
            end(saves, () -> commitInH2(saves));
            if (saves || mayRelyOnOthers) {
              database.durability().await();
            }
            afterEnd.run();
          } catch (DbException | MVStoreException e) {
            throw Condition.COMMIT_OUTCOME_UNKNOWN.error(
                "The commit may or may not have been stored, so look before you repeat the work. "
                    + database.describeFailure(),
                e);
          }
        });
  }

  @Override
  public void rollback() throws SQLException {
    session.run(
        () -> {
          end(false, h2::rollback);
          afterEnd.run();
        });
  }

  /** Sets the last work of each transaction that commits, and what follows any transaction. */
  public void aroundEnd(EngineSession.Action lastWork, Runnable tidying) {
    beforeCommit = lastWork;
    afterEachEnd(tidying);
  }

  public void afterEachEnd(Runnable tidying) {
    Runnable earlier = afterEnd;
    afterEnd =
        () -> {
          earlier.run();
          tidying.run();
        };
  }

  @Override
  public boolean hasChanges() {
    return !changed.isEmpty();
  }

  @Override
  public boolean undoesDefinitions() {
    return false;
  }

  @Override
  public void characterize(@Nullable Boolean onlyReads, boolean repeatable) {
    readOnly = Boolean.TRUE.equals(onlyReads);
  }

  /** For what H2 runs as it was typed. Rowhold checks its own statements by itself. */
  public void requireWritable() throws SQLException {
    if (readOnly) {
      throw Condition.READ_ONLY.error(
          "The transaction is read-only, and this statement may write. End it, and run the statement under READ WRITE.");
    }
  }

  /** Rolls back and ends the session. */
  public void close() {
    try {
      end(false, h2::rollback);
      afterEnd.run();
      end(true, h2::close);
    } catch (DbException | MVStoreException e) {
      LOG.log(System.Logger.Level.DEBUG, "A connection was lost before it closed.", e);
    }
  }

  /** Whether the transaction has locked or changed rows of the table. */
  public boolean hasMarked(GuardedTable table) {
    return marked.contains(table);
  }

  public boolean hasChanged(GuardedTable table) {
    return changed.contains(table);
  }

  /** Notes work that is no row's change but must be on the disk at commit, as a sequence's is. */
  void noteLastingWork() {
    needsSaving = true;
  }

  Writers.Writer noteMarking(GuardedTable table, boolean changes) {
    if (!marked.contains(table)) {
      marked.add(table);
    }
    if (changes && !changed.contains(table)) {
      changed.add(table);
    }
    if (writer == null) {
      writer = database.writers().add(h2.getTransaction().getId(), session.owner());
      // H2 refuses to commit behind Rowhold's back only while it takes the session for the holder
      // of
      // a table lock, and Rowhold's locks are not H2's.
      if (!h2.getLocks().contains(table)) {
        h2.registerTableAsLocked(table);
      }
    }
    return writer;
  }

  Savepoint point() {
    SessionLocal.Savepoint savepoint = h2.setSavepoint();
    // H2 remembers that position as the start of the statement until it is told of an end.
    h2.endStatement();
    return new Point(
        savepoint,
        h2.getTransaction().setSavepoint(),
        database.locks().count(session.owner()),
        marked.size(),
        changed.size());
  }

  /** Undoes writes and row marks in a write turn, and keeps the locks of the lock table. */
  void undoRows(Savepoint savepoint) {
    Point point = (Point) savepoint;
    if (h2.getTransaction().setSavepoint() > point.logPosition()) {
      database.durability().orShutDown(() -> h2.rollbackTo(point.h2()));
    }
    forgetTablesAfter(point);
  }

  private void forgetTablesAfter(Point point) {
    marked.subList(Math.min(point.marked(), marked.size()), marked.size()).clear();
    changed.subList(Math.min(point.changed(), changed.size()), changed.size()).clear();
  }

  private void commitInH2(boolean saves) {
    h2.commit(false);
    if (saves) {
      database.durability().noteCommit();
      refreshStatistics();
    }
  }

  /** H2 analyses much-changed tables in a commit that holds the session's lock, and may fail. */
  private void refreshStatistics() {
    h2.lock();
    try {
      h2.getTransaction();
      h2.commit(false);
    } catch (DbException | MVStoreException e) {
      LOG.log(System.Logger.Level.WARNING, "Table statistics were not refreshed.", e);
    } finally {
      h2.unlock();
    }
  }

  private void end(boolean writes, Runnable ending) {
    Writers.Writer ended = writer;
    h2.setCommitOrRollbackDisabled(false);
    try {
      if (ended != null || writes) {
        inWriteTurn(
            () -> {
              if (ended != null) {
                database.writers().remove(ended);
              }
              ending.run();
            });
      } else {
        ending.run();
      }
    } finally {
      h2.setCommitOrRollbackDisabled(true);
      writer = null;
      needsSaving = false;
      marked.clear();
      changed.clear();

      database.locks().releaseAll(session.owner());
    }
  }

  private void inWriteTurn(Runnable work) {
    database.writeTurn().lock();
    try {
      database.durability().orShutDown(work);
    } finally {
      database.writeTurn().unlock();
    }
  }
}
