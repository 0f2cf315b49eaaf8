package io.rowhold.internal.postgres.pipeline;

import io.rowhold.internal.engine.Locks.TableLock;
import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The client's record of the open transaction: its savepoints, what each has locked and changed,
 * and the commands that wait for the next round trip.
 *
 * <p>The driver keeps a server-side statement for each distinct text, so the queued commands must
 * repeat. A savepoint is therefore named after its depth. Each depth has two names, used in turn:
 * if a round trip fails before it has replaced an old savepoint, a rollback must not find that one,
 * and undo a statement that succeeded.
 */
public final class Ledger {
  private final List<Level> levels = new ArrayList<>(List.of(new Level(0)));
  private final List<Queued> queue = new ArrayList<>();
  private final BitSet secondNameInUse = new BitSet();
  private final LocalSetting lockTimeout = new LocalSetting("lock_timeout");
  private final LocalSetting applicationName = new LocalSetting("application_name");
  private final List<LocalSetting> settings = List.of(lockTimeout, applicationName);
  private final NameTag nameTag = new NameTag();
  private int namesGiven;
  private @Nullable Scope keepsVersions;
  private long nativeStatements;
  private @Nullable RelayedSettings relayed;

  /** A relay forgets what was set under a savepoint when that is released. */
  private boolean setUnderSavepoint;

  /** A savepoint, or at depth 0 the transaction itself. */
  static final class Level implements Transactions.Savepoint {
    final int depth;
    Scope scope = new Scope();

    /** Null until the server is told of it. */
    @Nullable String name;

    /** Releases that were still queued when the program set it. They can go once it is gone. */
    List<Queued> releasesBelow = List.of();

    Level(int depth) {
      this.depth = depth;
    }
  }

  private sealed interface Queued {}

  private record SetSavepoint(Level level) implements Queued {}

  private record Release(String name) implements Queued {}

  private record LockTable(Scope.TableRequest request, String sql) implements Queued {}

  private record LockRow(QualifiedName table, Call call) implements Queued {}

  private record Check(String sql) implements Queued {}

  /** The scope that work is done in now. */
  public Scope scope() {
    return levels.get(levels.size() - 1).scope;
  }

  /** The scope of the transaction itself. Each transaction has another. */
  public Scope transactionScope() {
    return levels.get(0).scope;
  }

  /** A number that this transaction has not been given before. */
  public int nextNumber() {
    return ++namesGiven;
  }

  void relayThrough(Relay relay) {
    relayed = new RelayedSettings(relay);
    lockTimeout.doubt();
  }

  /** Whether the relay's check is due. The caller then sends it. */
  boolean takeDueCheck() {
    if (relayed == null || relayed.dueCheck(transactionScope()).isEmpty()) {
      return false;
    }
    relayed.markChecked(transactionScope());
    return true;
  }

  public LocalSetting lockTimeout() {
    return lockTimeout;
  }

  public LocalSetting applicationName() {
    return applicationName;
  }

  public NameTag nameTag() {
    return nameTag;
  }

  /** Whether something is queued that is worth a round trip. */
  boolean needsSending() {
    return !queue.isEmpty() || !hasAppliedSettings();
  }

  boolean hasAppliedSettings() {
    return lockTimeout.isApplied() && applicationName.isApplied();
  }

  public boolean holds(QualifiedName table, TableLock mode) {
    Scope.TableRequest request = new Scope.TableRequest(table, mode);
    return any(scope -> scope.locks.contains(request));
  }

  public void requestLock(QualifiedName table, TableLock mode, String sql) {
    Scope.TableRequest request = new Scope.TableRequest(table, mode);
    scope().locks.add(request);
    queue.add(new LockTable(request, sql));
  }

  public void requestRowLock(QualifiedName table, Call call) {
    queue.add(new LockRow(table, call));
  }

  /** Queues a query that raises an error if the next statement must not run. */
  public void requestCheck(String sql) {
    queue.add(new Check(sql));
  }

  /** Queues a command unless it is queued already. */
  void requestOnce(String sql) {
    if (!queue.contains(new Check(sql))) {
      requestCheck(sql);
    }
  }

  /** Whether the transaction has a savepoint or a lock, though the server may not know yet. */
  boolean hasQueuedWork() {
    return levels.size() > 1 || hasRequestedLocks();
  }

  /** Grows at each statement that may have changed the role or a setting. */
  public long nativeStatements() {
    return nativeStatements;
  }

  /**
   * Keeps vacuum from the row versions that are current from now on, by the snapshot of a cursor
   * that is never fetched from. Returns the scope that work is done in now.
   */
  public Scope keepVersions() {
    if (keepsVersions == null || !keepsVersions.stands()) {
      keepsVersions = scope();
      requestCheck("DECLARE rowhold_versions NO SCROLL CURSOR FOR SELECT");
    }
    return scope();
  }

  public boolean hasRequestedLocks() {
    return !queue.isEmpty()
        && queue.stream()
            .anyMatch(queued -> queued instanceof LockTable || queued instanceof LockRow);
  }

  boolean hasQueuedOnlyReleases() {
    return hasAppliedSettings()
        && (queue.isEmpty() || queue.stream().allMatch(Release.class::isInstance));
  }

  public void noteChange() {
    scope().changedData = true;
  }

  /** After DDL a name may mean another table, so locks are asked for again. */
  public void noteDefinition() {
    noteChange();
    levels.forEach(level -> level.scope.locks.clear());
  }

  /** It may have been DDL, or have set the limit of waits. */
  public void noteNativeStatement() {
    nativeStatements++;
    scope().ranNativeStatement = true;
    levels.forEach(level -> level.scope.locks.clear());
    settings.forEach(LocalSetting::doubt);
  }

  boolean any(Predicate<Scope> test) {
    for (Level level : levels) {
      if (test.test(level.scope)) {
        return true;
      }
    }
    return false;
  }

  List<QualifiedName> tablesLocked(TableLock mode) {
    return levels.stream()
        .flatMap(level -> level.scope.locks.stream())
        .filter(request -> request.mode() == mode)
        .map(Scope.TableRequest::table)
        .toList();
  }

  Level setSavepoint() {
    Level level = new Level(levels.size());
    levels.add(level);
    queue.add(new SetSavepoint(level));
    return level;
  }

  /** Records a savepoint that the program has set by itself. */
  Level noteSavepoint(String name) {
    Level level = new Level(levels.size());
    level.name = name;
    level.releasesBelow = queue.stream().filter(Release.class::isInstance).toList();
    queue.removeAll(level.releasesBelow);
    levels.add(level);
    return level;
  }

  boolean isSet(Level level) {
    return level.depth < levels.size() && levels.get(level.depth).equals(level);
  }

  void release(Level level) {
    queuedSince(level)
        .removeIf(queued -> queued instanceof SetSavepoint || queued instanceof Release);
    if (level.name != null) {
      queue.add(new Release(level.name));
    }
    queue.addAll(level.releasesBelow);
    merge(level);
  }

  /** The program has released a savepoint, or one before it that is not known. */
  void noteRelease(Level level, boolean ofEarlier) {
    queue.removeIf(Release.class::isInstance);
    if (!ofEarlier) {
      queue.addAll(level.releasesBelow);
    }
    merge(level);
  }

  /** Makes what followed a savepoint part of the level around it. */
  private void merge(Level level) {
    List<Level> released = levels.subList(level.depth, levels.size());
    released.forEach(each -> each.scope.passTo(levels.get(level.depth - 1).scope));
    released.clear();
  }

  /** Forgets what followed a savepoint, which stays. */
  void undoTo(Level level) {
    queuedSince(level).clear();
    if (level.name == null && level.depth > 0) {
      queue.add(new SetSavepoint(level));
    } else {
      settings.forEach(LocalSetting::doubt);
    }
    levels.subList(level.depth, levels.size()).forEach(each -> each.scope.end());
    levels.subList(level.depth + 1, levels.size()).clear();
    level.scope = new Scope();
  }

  void endTransaction() {
    // Under auto-commit this runs for each statement.
    queue.clear();
    for (int depth = levels.size() - 1; depth > 0; depth--) {
      levels.remove(depth).scope.end();
    }
    levels.get(0).scope.end();
    levels.get(0).scope = new Scope();
    secondNameInUse.clear();
    for (int i = 0; i < settings.size(); i++) {
      settings.get(i).endTransaction();
    }
    namesGiven = 0;
    setUnderSavepoint = false;
  }

  /** The server has dropped a transaction in which nothing took effect. Queues it all again. */
  void startAgain() {
    for (Level level : levels.subList(1, levels.size())) {
      level.name = null;
      queue.add(new SetSavepoint(level));
    }
    settings.forEach(LocalSetting::endTransaction);
    nameTag.endTransaction();
    if (relayed != null) {
      relayed.forget();
    }
  }

  /**
   * What is queued. It stays so until {@link #markSent}.
   *
   * @param alone whether the server will commit the round trip by itself
   */
  Preamble preamble(boolean alone) {
    List<String> opening = alone ? List.of() : opening();
    if (!needsSending() && nameTag.showsActivity() && opening.isEmpty()) {
      return Preamble.NONE;
    }
    List<String> commands = new ArrayList<>(opening);
    List<Scope.TableRequest> locks = new ArrayList<>();
    List<Call> rowLocks = new ArrayList<>();
    String lastSavepoint = null;
    int afterLastSavepoint = 0;
    int rowLocksBeforeIt = 0;
    if (!lockTimeout.isApplied()) {
      commands.add("SET LOCAL " + lockTimeout.assignment());
    }
    if (!applicationName.isApplied() || !nameTag.showsActivity()) {
      commands.add(namingCommand(alone));
    }
    for (Queued queued : queue) {
      if (queued instanceof SetSavepoint set) {
        lastSavepoint = nextName(set.level());
        commands.add("SAVEPOINT " + lastSavepoint);
        afterLastSavepoint = commands.size();
        rowLocksBeforeIt = rowLocks.size();
      } else if (queued instanceof Release release) {
        commands.add("RELEASE " + release.name());
        if (relayed != null
            && (setUnderSavepoint || !lockTimeout.isApplied() || !opening.isEmpty())) {
          commands.addAll(relayed.forOtherServers());
          commands.add("SET LOCAL " + lockTimeout.assignment());
        }
      } else if (queued instanceof Check check) {
        commands.add(check.sql());
      } else if (queued instanceof LockTable lock) {
        commands.add(lock.sql());
        locks.add(lock.request());
      } else if (queued instanceof LockRow lock) {
        commands.add(lock.call().sql().text());
        rowLocks.add(lock.call());
        locks.add(new Scope.TableRequest(lock.table(), TableLock.INTENT_READ));
      }
    }
    return new Preamble(
        commands, locks, rowLocks, lastSavepoint, afterLastSavepoint, rowLocksBeforeIt, false);
  }

  /** A transaction's access mode can't be widened after its first query, so that comes first. */
  private List<String> opening() {
    if (relayed == null) {
      return List.of();
    }
    List<String> unsent =
        Stream.concat(relayed.unsent().stream(), relayed.dueCheck(transactionScope()).stream())
            .toList();
    return unsent.isEmpty() || !queue.contains(new Check(AccessMode.READ_WRITE))
        ? unsent
        : Stream.concat(Stream.of(AccessMode.READ_WRITE), unsent.stream()).toList();
  }

  private String namingCommand(boolean alone) {
    String name = nameTag.withActivity();
    if (name == null) {
      return "SET LOCAL " + applicationName.assignment();
    }
    // SET LOCAL warns outside BEGIN, and inside it a query would fix the transaction's snapshot.
    return alone
        ? "SELECT pg_catalog.set_config('application_name', " + name + ", true)"
        : "SET LOCAL application_name = " + name;
  }

  /** The scope that the server is in before it hears of what is queued. */
  private Scope sentScope() {
    int depth = levels.size() - 1;
    while (depth > 0 && levels.get(depth).name == null) {
      depth--;
    }
    return levels.get(depth).scope;
  }

  void markSent() {
    nameTag.markSent(sentScope());
    if (relayed != null) {
      setUnderSavepoint =
          (setUnderSavepoint || !lockTimeout.isApplied() || !relayed.unsent().isEmpty())
              && !sentScope().equals(transactionScope());
      relayed.markSent(sentScope());
      relayed.markChecked(transactionScope());
    }
    for (Queued queued : queue) {
      if (queued instanceof SetSavepoint set) {
        set.level().name = nextName(set.level());
        secondNameInUse.flip(set.level().depth);
      }
    }
    queue.clear();
    settings.forEach(LocalSetting::markSent);
  }

  private String nextName(Level level) {
    return "rowhold_" + level.depth + (secondNameInUse.get(level.depth) ? "a" : "b");
  }

  /** The part of the queue from a savepoint on, which is all of it if that has been sent. */
  private List<Queued> queuedSince(Level level) {
    return queue.subList(Math.max(0, queue.indexOf(new SetSavepoint(level))), queue.size());
  }
}
