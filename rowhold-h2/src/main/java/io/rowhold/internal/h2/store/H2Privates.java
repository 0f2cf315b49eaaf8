package io.rowhold.internal.h2.store;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.PreparedStatement;
import java.util.Map;
import org.h2.command.Command;
import org.h2.engine.Database;
import org.h2.jdbc.JdbcPreparedStatement;
import org.h2.message.DbException;
import org.h2.mvstore.FileStore;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.db.MVTable;
import org.h2.mvstore.db.Store;

/** The things that Rowhold needs of H2 and that H2 keeps private. */
public final class H2Privates {
  private H2Privates() {}

  /** What H2 has made of a statement's text. */
  public static Command commandOf(PreparedStatement statement) {
    try {
      Field command = JdbcPreparedStatement.class.getDeclaredField("command");
      command.setAccessible(true);
      return (Command) command.get(statement);
    } catch (ReflectiveOperationException e) {
      throw otherVersion(e);
    }
  }

  /** Without this, H2 would still discard the LOBs of a row whose deletion was rolled back. */
  @SuppressWarnings("unchecked")
  static void register(Store store, MVTable table) {
    try {
      Field tables = Store.class.getDeclaredField("tableMap");
      tables.setAccessible(true);
      ((Map<String, MVTable>) tables.get(store)).put(table.getMapName(), table);
    } catch (ReflectiveOperationException e) {
      throw otherVersion(e);
    }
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

  private static LinkageError otherVersion(ReflectiveOperationException cause) {
    return new LinkageError("Use the version of H2 that rowhold-h2 depends on.", cause);
  }
}
