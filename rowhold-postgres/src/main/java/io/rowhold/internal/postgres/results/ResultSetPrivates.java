package io.rowhold.internal.postgres.results;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Field;
import org.postgresql.core.ResultCursor;
import org.postgresql.core.Tuple;
import org.postgresql.jdbc.PgArray;
import org.postgresql.jdbc.PgResultSet;

/**
 * All that Rowhold uses of the inside of pgjdbc's result set and its arrays. A program may bring
 * another version of pgjdbc. If that lacks any of it, pgjdbc runs the queries of updatable result
 * sets by itself.
 */
public final class ResultSetPrivates {
  private record Members(
      VarHandle fields,
      VarHandle rows,
      VarHandle currentRow,
      VarHandle rowOffset,
      VarHandle portal,
      VarHandle onInsertRow,
      VarHandle wasNull,
      VarHandle doingUpdates,
      VarHandle updateValues,
      VarHandle updateable,
      VarHandle keys,
      MethodHandle setColumn,
      VarHandle arraysConnection) {}

  private static final @Nullable Members MEMBERS = find();

  private ResultSetPrivates() {}

  public static boolean areAvailable() {
    return MEMBERS != null;
  }

  /** Whether the result set is on the last row that it holds, and the server has more. */
  public static boolean fetchesNext(ResultSet result) {
    if (!(result instanceof PgResultSet own) || !areAvailable()) {
      return true;
    }
    return (ResultCursor) members().portal().get(own) != null
        && currentRow(own) + 1 >= rows(own).size();
  }

  /** Gives an array another connection for its result sets. False if that can't be done. */
  public static boolean redirect(Array array, BaseConnection connection) {
    if (!(array instanceof PgArray own) || !areAvailable()) {
      return false;
    }
    members().arraysConnection().set(own, connection);
    return true;
  }

  static Field[] fields(PgResultSet result) {
    return (Field[]) members().fields().get(result);
  }

  /** The list itself, of an open result set. */
  @SuppressWarnings("unchecked") // It is the field's type.
  static List<Tuple> rows(PgResultSet result) {
    return (List<Tuple>) members().rows().get(result);
  }

  /** An index into the rows. */
  static int currentRow(PgResultSet result) {
    return (int) members().currentRow().get(result);
  }

  /** How many rows came before those that it holds. */
  static int rowOffset(PgResultSet result) {
    return (int) members().rowOffset().get(result);
  }

  static void place(PgResultSet result, int rowOffset, int currentRow) {
    members().rowOffset().set(result, rowOffset);
    members().currentRow().set(result, currentRow);
  }

  static boolean isOnInsertRow(PgResultSet result) {
    return (boolean) members().onInsertRow().get(result);
  }

  static void leaveInsertRow(PgResultSet result) {
    members().onInsertRow().set(result, false);
  }

  static void clearWasNull(PgResultSet result) {
    members().wasNull().set(result, false);
  }

  /** The map itself, by the table's names of the columns. Null if updateRow has nothing to do. */
  @SuppressWarnings("unchecked") // It is the field's type.
  static @Nullable Map<String, Object> updates(PgResultSet result) {
    return (boolean) members().doingUpdates().get(result)
        ? (HashMap<String, Object>) members().updateValues().get(result)
        : null;
  }

  /** After the driver has found no key. False if it has not even found one table. */
  static boolean waiveKey(PgResultSet result) {
    List<?> partOfKey = (List<?>) members().keys().get(result);
    if (partOfKey == null) {
      return false;
    }
    partOfKey.clear();
    members().updateable().set(result, true);
    return true;
  }

  /** Puts a value into a row, as the result set shows it after an update. */
  static void setColumn(PgResultSet result, Tuple row, int offset, Object value)
      throws SQLException {
    try {
      members().setColumn().invokeExact(result, row, offset, value);
    } catch (SQLException | RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static Members members() {
    return Objects.requireNonNull(MEMBERS);
  }

  private static @Nullable Members find() {
    Class<?> owner = PgResultSet.class;
    try {
      MethodHandles.Lookup inside = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
      return new Members(
          inside.findVarHandle(owner, "fields", Field[].class),
          inside.findVarHandle(owner, "rows", List.class),
          inside.findVarHandle(owner, "currentRow", int.class),
          inside.findVarHandle(owner, "rowOffset", int.class),
          inside.findVarHandle(owner, "cursor", ResultCursor.class),
          inside.findVarHandle(owner, "onInsertRow", boolean.class),
          inside.findVarHandle(owner, "wasNullFlag", boolean.class),
          inside.findVarHandle(owner, "doingUpdates", boolean.class),
          inside.findVarHandle(owner, "updateValues", HashMap.class),
          inside.findVarHandle(owner, "updateable", boolean.class),
          inside.findVarHandle(owner, "primaryKeys", List.class),
          inside.findVirtual(
              owner,
              "setRowBufferColumn",
              MethodType.methodType(void.class, Tuple.class, int.class, Object.class)),
          MethodHandles.privateLookupIn(PgArray.class, MethodHandles.lookup())
              .findVarHandle(PgArray.class, "connection", BaseConnection.class));
    } catch (ReflectiveOperationException | SecurityException e) {
      System.getLogger(ResultSetPrivates.class.getName())
          .log(
              System.Logger.Level.WARNING,
              "With this version of pgjdbc, updatable result sets neither lock nor batch.",
              e);
      return null;
    }
  }
}
