package io.rowhold.internal.runtime.lock;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Locks.TableLock;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Isolation;
import io.rowhold.internal.sql.tree.LockRequest;
import io.rowhold.internal.sql.tree.LockRequest.Severity;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.KeyMatch;
import io.rowhold.internal.statement.bind.Usage;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out which locks a statement needs, and in what order. It takes none. */
public final class StatementLocks {
  /**
   * The table that a statement writes.
   *
   * @param searches whether it looks for rows there, as all but an INSERT do
   * @param key null unless its WHERE gives a whole unique one
   * @param nowait as in FOR UPDATE NOWAIT
   */
  public record Write(Table table, boolean searches, @Nullable KeyMatch key, boolean nowait) {
    public Write(Table table, boolean searches, @Nullable KeyMatch key) {
      this(table, searches, key, false);
    }
  }

  private final Connection connection;
  private final List<Usage.Read> reads;
  private final @Nullable Write write;
  private final List<Locks.Request> requests = new ArrayList<>();
  private final Set<QualifiedName> written = new HashSet<>();
  private final Set<QualifiedName> underModifier = new HashSet<>();

  private StatementLocks(Connection connection, List<Usage.Read> reads, @Nullable Write write) {
    this.connection = connection;
    this.reads = reads;
    this.write = write;
  }

  /**
   * What the modifiers ask for and, if {@code twoPhase}, what the isolation level needs beyond
   * that. Call it inside a statement, since it may look up the tables under a view.
   */
  public static List<Locks.Request> of(
      Connection connection,
      List<Usage.Read> reads,
      @Nullable Write write,
      List<LockRequest> modifiers,
      boolean twoPhase)
      throws SQLException {
    if (write != null) {
      // Before any wait for a lock that would be of no use.
      connection.requireWritable(write.table());
    }
    boolean locksReads = twoPhase && !connection.readsSnapshot();
    if (modifiers.isEmpty() && !locksReads) {
      return List.of();
    }
    StatementLocks locks = new StatementLocks(connection, reads, write);
    locks.collect(modifiers, locksReads);
    return locks.requests;
  }

  private void collect(List<LockRequest> modifiers, boolean twoPhase) throws SQLException {
    if (write != null) {
      connection.tables().baseTables(write.table()).forEach(table -> written.add(table.name()));
    }
    for (LockRequest modifier : modifiers) {
      addModifier(modifier);
    }
    if (!twoPhase) {
      return;
    }
    if (write != null && write.searches()) {
      lockForSearchedWrite(
          write, write.nowait() || modifiers.stream().anyMatch(LockRequest::nowait));
    }
    for (Usage.Read read : reads) {
      for (Table table : connection.tables().baseTables(read.table())) {
        if (!underModifier.contains(table.name())) {
          lock(table, read.key(), Severity.READ, false);
        }
      }
    }
  }

  /** Refuses the modifiers that only a cursor or a queue can honour. */
  public static void refuseChecksum(List<LockRequest> modifiers) throws SQLException {
    if (modifiers.contains(LockRequest.CONSUME)) {
      throw Condition.CONSUME_MISUSED.error(
          "SELECT AND CONSUME can't be used with FOR UPDATE, in a batch or in UNLOAD. Run it by itself.");
    }
    for (LockRequest modifier : modifiers) {
      if (modifier.severity() == Severity.CHECKSUM) {
        throw Condition.CHECKSUM_MISUSED.error(
            "A CHECKSUM lock belongs on the query of a cursor. Declare a cursor, or lock FOR"
                + " ACCESS.");
      }
    }
  }

  /** For a query that locks its rows by itself, and so needs no LOCKING ROW. */
  public static List<LockRequest> withoutRowLocks(List<LockRequest> modifiers) {
    return modifiers.stream().filter(lock -> lock.scope() != LockRequest.Scope.ROW).toList();
  }

  /** The tables and views that a modifier names. For ROW there are none. */
  public static List<Table> objectsOf(LockRequest modifier, Connection connection)
      throws SQLException {
    QualifiedName object = modifier.object();
    if (object == null) {
      return List.of();
    }
    if (modifier.scope() != LockRequest.Scope.DATABASE) {
      return List.of(connection.tables().get(object));
    }
    List<QualifiedName> names =
        connection
            .engine()
            .catalog()
            .tablesIn(object.name())
            .orElseThrow(
                () ->
                    object.mark(
                        Condition.NO_SUCH_OBJECT.error(
                            "There is no schema " + object + " to lock. Check its spelling.")));
    List<Table> tables = new ArrayList<>();
    // One order for all, so that two of these can't deadlock with each other.
    for (QualifiedName name :
        names.stream().sorted(Comparator.comparing(QualifiedName::toString)).toList()) {
      connection.tables().find(name).ifPresent(tables::add);
    }
    return tables;
  }

  private void addModifier(LockRequest modifier) throws SQLException {
    if (modifier.scope() == LockRequest.Scope.ROW) {
      if (write == null && reads.isEmpty()) {
        throw Condition.SYNTAX_ERROR.error(
            "LOCKING ROW locks the rows of a statement. Put one after it that reads or writes a"
                + " table.");
      }
      if (write != null && write.searches()) {
        addModifier(modifier, write.table(), write.key());
      }
      for (Usage.Read read : reads) {
        addModifier(modifier, read.table(), read.key());
      }
    }
    for (Table object : objectsOf(modifier, connection)) {
      addModifier(modifier, object, null);
    }
  }

  private void addModifier(LockRequest modifier, Table object, @Nullable KeyMatch key)
      throws SQLException {
    refuseIfForeign(object, modifier.severity());
    if (object.kind() == Table.Kind.VIEW && modifier.severity() == Severity.EXCLUSIVE) {
      requests.add(new Locks.OfTable(object, TableLock.EXCLUSIVE, modifier.nowait()));
    }
    for (Table table : connection.tables().baseTables(object)) {

      underModifier.add(table.name());
      lock(table, key, modifier.severity(), modifier.nowait());
    }
  }

  private void refuseIfForeign(Table table, Severity severity) throws SQLException {
    if (severity != Severity.ACCESS
        && severity != Severity.CHECKSUM
        && connection.tables().reachesForeignRows(table)) {
      throw Condition.NOT_SUPPORTED.error(
          "No lock FOR "
              + severity
              + " can be taken on "
              + table.name()
              + ", since it has rows in a foreign table. Lock its rows with SELECT ... FOR UPDATE from it alone, or connect to that server and lock the table there.");
    }
  }

  private void lockForSearchedWrite(Write searched, boolean nowait) throws SQLException {
    KeyMatch key = searched.key();
    if (key == null) {
      for (Table table : connection.tables().baseTables(searched.table())) {
        requests.add(new Locks.OfTable(table, TableLock.SOLE_WRITER, nowait));
      }
    } else if (!key.onlyTest() || locksAbsentKeys()) {
      // The write itself locks nothing if the key is absent, or one of its other tests fails.
      lock(searched.table(), key, Severity.WRITE, nowait);
    }
  }

  private void lock(Table table, @Nullable KeyMatch key, Severity severity, boolean nowait)
      throws SQLException {
    boolean alsoWritten = written.contains(table.name());
    if (severity == Severity.ACCESS || severity == Severity.CHECKSUM) {
      requests.add(new Locks.OfTable(table, TableLock.ACCESS, nowait));
    } else if (key != null && (severity != Severity.READ || !connection.isReadOnly())) {
      // A read-only transaction may be unable to mark a row, so it locks the table.
      boolean exclusive = severity != Severity.READ;
      if (exclusive) {
        connection.requireWritable(table);
      }
      TableLock ifAbsent = locksAbsentKeys() ? againstWriters(exclusive || alsoWritten) : null;
      requests.add(
          new Locks.OfRow(table, key.columns(), key.values(), exclusive, nowait, ifAbsent));
    } else if (severity == Severity.READ) {
      requests.add(new Locks.OfTable(table, againstWriters(alsoWritten), nowait));
    } else {
      requests.add(
          new Locks.OfTable(
              table, severity == Severity.WRITE ? TableLock.WRITE : TableLock.EXCLUSIVE, nowait));
    }
  }

  private boolean locksAbsentKeys() {
    return connection.settings().isolation() == Isolation.SERIALIZABLE;
  }

  /** Two that took READ and then wrote would deadlock. */
  private static TableLock againstWriters(boolean willWrite) {
    return willWrite ? TableLock.SOLE_WRITER : TableLock.READ;
  }
}
