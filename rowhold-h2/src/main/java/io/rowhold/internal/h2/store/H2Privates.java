package io.rowhold.internal.h2.store;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.PreparedStatement;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.h2.command.Command;
import org.h2.command.CommandContainer;
import org.h2.command.Prepared;
import org.h2.command.dml.MergeUsing;
import org.h2.command.dml.SetClauseList;
import org.h2.command.query.Select;
import org.h2.engine.Database;
import org.h2.engine.Right;
import org.h2.engine.SessionLocal;
import org.h2.engine.User;
import org.h2.index.IndexCursor;
import org.h2.jdbc.JdbcPreparedStatement;
import org.h2.message.DbException;
import org.h2.mvstore.FileStore;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.db.MVTable;
import org.h2.mvstore.db.Store;
import org.h2.mvstore.tx.Transaction;
import org.h2.mvstore.tx.TransactionMap;
import org.h2.table.DataChangeDeltaTable;
import org.h2.table.TableFilter;
import org.jspecify.annotations.Nullable;

/** The things that Rowhold needs of H2 and that H2 keeps private. */
public final class H2Privates {
  private H2Privates() {}

  /**
   * Leaves a session its rights on all schemas, and takes those of an administrator, which H2's
   * access to files and Java needs.
   */
  public static void demote(SessionLocal session) {
    Database database = session.getDatabase();
    User user = new User(database, 0, session.getUser().getName(), false);
    user.grantRight(null, new Right(database, 0, user, Right.ALTER_ANY_SCHEMA, null));
    write(SessionLocal.class, "user", session, user);
  }

  /** What H2 has made of a statement's text. */
  public static Command commandOf(PreparedStatement statement) {
    return (Command) read(JdbcPreparedStatement.class, "command", statement);
  }

  /** Which of {@link org.h2.command.dml.SetTypes} a statement sets, if any. */
  public static OptionalInt settingOf(CommandContainer command) {
    return read(CommandContainer.class, "prepared", command) instanceof org.h2.command.dml.Set set
        ? OptionalInt.of((Integer) read(org.h2.command.dml.Set.class, "type", set))
        : OptionalInt.empty();
  }

  static @Nullable Prepared preparedOf(Command command) {
    return command instanceof CommandContainer
        ? (Prepared) read(CommandContainer.class, "prepared", command)
        : null;
  }

  static Prepared writeOf(DataChangeDeltaTable changes) {
    return (Prepared) read(DataChangeDeltaTable.class, "statement", changes);
  }

  /** For each column of its table, what an UPDATE or the UPDATE of a MERGE sets it to, or null. */
  static @Nullable Object[] assignmentsOf(Object update) {
    return (Object[])
        read(SetClauseList.class, "actions", read(update.getClass(), "setClauseList", update));
  }

  static void setSelect(TableFilter table, Select select) {
    write(TableFilter.class, "select", table, select);
  }

  static Object cursorOf(TableFilter table) {
    return read(TableFilter.class, "cursor", table);
  }

  static void setCursor(TableFilter table, IndexCursor cursor) {
    write(TableFilter.class, "cursor", table, cursor);
  }

  static void setMatchedRows(MergeUsing merge, Set<Long> rowKeys) {
    write(MergeUsing.class, "targetRowidsRemembered", merge, rowKeys);
  }

  /** Lets the running statement read the newest rows, and returns what ends that. */
  static Runnable suspendSnapshot(SessionLocal session) {
    Map<?, ?> maps =
        (Map<?, ?>) read(Transaction.class, "transactionMaps", session.getTransaction());
    IdentityHashMap<Object, Object> snapshots = new IdentityHashMap<>();
    for (Object map : maps.values()) {
      snapshots.put(map, read(TransactionMap.class, "snapshot", map));
      write(TransactionMap.class, "snapshot", map, null);
    }
    return () ->
        snapshots.forEach(
            (map, snapshot) -> write(TransactionMap.class, "snapshot", map, snapshot));
  }

  static void hideOwnChanges(SessionLocal session) {
    write(SessionLocal.class, "updates", session, new HiddenChanges());
  }

  static void setNestedPlans(SessionLocal session, NestedPlans plans) {
    write(SessionLocal.class, "derivedTableIndexCache", session, plans);
  }

  /** For each column, the kinds of comparison that the requested plan is to apply. */
  static int @Nullable [] conditionsOfPlan(Object request) {
    return (int[]) read(request.getClass(), "masks", request);
  }

  static Object tableOfPlan(Object request) {
    return read(request.getClass(), "queryExpressionTable", request);
  }

  /** Without this, H2 would still discard the LOBs of a row whose deletion was rolled back. */
  @SuppressWarnings("unchecked")
  static void register(Store store, MVTable table) {
    ((Map<String, MVTable>) read(Store.class, "tableMap", store)).put(table.getMapName(), table);
  }

  /** H2 saves at exit beside any running statement, which could store half a transaction. */
  static void leaveAloneAtExit(Database database) {
    try {
      Method unregister =
          Class.forName("org.h2.engine.OnExitDatabaseCloser")
              .getDeclaredMethod("unregister", Database.class);
      unregister.setAccessible(true);
      unregister.invoke(null, database);
    } catch (ReflectiveOperationException e) {
      throw otherVersion(e);
    }
  }

  /**
   * Marks what is still used in sparse chunks to be saved anew, so that their space comes free.
   * H2's public way spends its budget on old chunks that are full, and the file grows without end.
   */
  static void rewriteSparseChunks(MVStore store, int fillPercent, int mostBytes) {
    store.executeFilestoreOperation(
        () -> {
          try {
            Method rewrite =
                FileStore.class.getDeclaredMethod("rewriteChunks", int.class, int.class);
            rewrite.setAccessible(true);
            rewrite.invoke(store.getFileStore(), mostBytes, fillPercent);
          } catch (InvocationTargetException e) {
            throw DbException.convert(e.getCause());
          } catch (ReflectiveOperationException e) {
            throw otherVersion(e);
          }
        });
  }

  private static Object read(Class<?> owner, String name, Object object) {
    try {
      return field(owner, name).get(object);
    } catch (ReflectiveOperationException e) {
      throw otherVersion(e);
    }
  }

  private static void write(Class<?> owner, String name, Object object, @Nullable Object value) {
    try {
      field(owner, name).set(object, value);
    } catch (ReflectiveOperationException e) {
      throw otherVersion(e);
    }
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  private static LinkageError otherVersion(ReflectiveOperationException cause) {
    return new LinkageError("Use the version of H2 that rowhold-h2 depends on.", cause);
  }
}
