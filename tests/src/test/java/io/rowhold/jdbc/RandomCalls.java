package io.rowhold.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowhold.testing.Jdbc;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import org.postgresql.util.PGobject;

/**
 * A program of random JDBC calls on one query of a random table. The same seed makes the same calls
 * for as long as it gets the same answers. It keeps clear of what the manual lists as different.
 */
final class RandomCalls {
  private static final int CALLS = 150;
  private static final List<Method> GETTERS =
      methods(
          ResultSet.class,
          each -> each.getName().startsWith("get") && each.getParameterCount() > 0);
  private static final List<Method> UPDATERS =
      methods(
          ResultSet.class,
          each -> each.getName().startsWith("update") && each.getParameterCount() > 0);
  private static final List<Method> QUESTIONS =
      methods(
          ResultSet.class,
          each ->
              each.getParameterCount() == 0
                  && each.getName().matches("(get|is|row|was)(?!Cursor).*"));
  private static final List<Method> MOVES =
      methods(
          ResultSet.class,
          each ->
              each.getName()
                  .matches("absolute|relative|first|last|previous|beforeFirst|afterLast"));
  private static final List<Method> METADATA = methods(ResultSetMetaData.class, each -> true);
  private static final List<Method> OF_STATEMENT =
      methods(
          Statement.class,
          each ->
              each.getParameterCount() == 0
                  && each.getName().matches("(get|is)(?!MoreResults|Generated).*"));
  private static final List<Class<?>> CLASSES =
      List.of(
          String.class,
          Integer.class,
          Long.class,
          BigDecimal.class,
          Double.class,
          Boolean.class,
          byte[].class,
          Timestamp.class,
          LocalDate.class,
          LocalTime.class,
          LocalDateTime.class,
          OffsetDateTime.class,
          UUID.class,
          Array.class,
          PGobject.class,
          Calendar.class);

  private final Connection connection;
  private final Random random;
  private final List<ServerType> types = new ArrayList<>();
  private final List<String> seen = new ArrayList<>();
  private final boolean named;
  private final boolean inPieces;
  private final Statement statement;
  private final ResultSet rows;
  private @Nullable Savepoint savepoint;
  private int nextKey = 1000;

  private RandomCalls(Connection connection, long seed) throws SQLException {
    this.connection = connection;
    this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    named = random.nextInt(5) == 0;
    inPieces = random.nextInt(6) == 0;
    connection.setAutoCommit(true);
    createTable();
    connection.setAutoCommit(random.nextInt(6) == 0);
    int type =
        random.nextInt(8) == 0 ? ResultSet.TYPE_SCROLL_INSENSITIVE : ResultSet.TYPE_FORWARD_ONLY;
    int concurrency =
        random.nextInt(8) == 0 ? ResultSet.CONCUR_READ_ONLY : ResultSet.CONCUR_UPDATABLE;
    // pgjdbc stores a renamed column and then fails. Under auto-commit a cursor undoes such a call.
    String renamed = named && connection.getAutoCommit() ? "*" : "c1, c2 AS other, c3, id";
    // A cursor needs no key among its columns, where pgjdbc refuses to write.
    String keyless = !named && connection.getAutoCommit() ? "c1, c2, c3" : "*";
    String computedKey = named ? "*" : "c1, c2, c3, id + 0";
    String query =
        "SELECT "
            + pick(List.of("*", "*", "*", "*", "c1, c2, c3, id", renamed, keyless, computedKey))
            + " FROM item WHERE id > ? ORDER BY id"
            + (random.nextInt(4) == 0 ? " FOR UPDATE" : "");
    boolean prepared = random.nextBoolean();
    statement =
        prepared
            ? connection.prepareStatement(query, type, concurrency)
            : connection.createStatement(type, concurrency);
    statement.setCursorName(named ? "c" : null);
    statement.setFetchSize(inPieces ? 3 : 0);
    statement.setMaxRows(!inPieces && random.nextInt(6) == 0 ? 4 : 0);
    statement.setMaxFieldSize(random.nextInt(10) == 0 ? 2 : 0);
    if (statement instanceof PreparedStatement withValues) {
      withValues.setInt(1, 1);
      rows = withValues.executeQuery();
    } else {
      rows = statement.executeQuery(query.replace("?", "1"));
    }
    seen.add(
        query
            + ", named "
            + named
            + ", in pieces "
            + inPieces
            + ", auto-commit "
            + connection.getAutoCommit());
  }

  /** Each call with its answer or its error, and at last what the table holds. */
  static List<String> run(Connection connection, long seed) throws SQLException {
    RandomCalls program = new RandomCalls(connection, seed);
    for (int i = 0; i < CALLS; i++) {
      program.step();
      if (program.state() == TransactionState.FAILED) {
        program.seen.add("The transaction is aborted.");
        if (!program.undo()) {
          break;
        }
      }
    }
    program.statement.close();
    program.note("closed", program.rows::isClosed);
    program.note("table", () -> Jdbc.rows(connection, "SELECT * FROM item ORDER BY id"));
    return program.seen;
  }

  private void createTable() throws SQLException {
    StringJoiner columns = new StringJoiner(", ");
    for (int column = 1; column <= 3; column++) {
      types.add(pick(random.nextBoolean() ? ServerType.ALL : ServerType.ALL.subList(0, 24)));
      columns.add("c" + column + " " + types.get(column - 1).name());
    }
    StringJoiner values = new StringJoiner(", ");
    for (int id = pick(List.of(1, 2, 6, 25, 25, 25)); id > 0; id--) {
      StringJoiner row = new StringJoiner(", ", "(", ", " + id + ")");
      types.forEach(
          type -> row.add(random.nextInt(8) == 0 ? "NULL" : "'" + pick(type.literals()) + "'"));
      values.add(row.toString());
    }
    String table = "CREATE TABLE item (" + columns + ", id integer PRIMARY KEY)";
    Jdbc.execute(
        connection, "DROP TABLE IF EXISTS item; " + table + "; INSERT INTO item VALUES " + values);
    seen.add(table);
  }

  private void step() throws SQLException {
    int column = random.nextInt(40) == 0 ? 5 : 1 + random.nextInt(3);
    int choice = random.nextInt(100);
    if (choice < 12) {
      call(rows, "next");
    } else if (choice < 35) {
      call(rows, pick(GETTERS), column);
    } else if (choice < 45) {
      note("getString " + column, () -> rows.getString(column));
      note("getObject " + column, () -> rows.getObject(column));
    } else if (choice < 55) {
      call(rows, pick(QUESTIONS), column);
    } else if (choice < 60) {
      call(rows.getMetaData(), pick(METADATA), column);
    } else if (choice < 63) {
      call(statement, pick(OF_STATEMENT), column);
    } else if (choice < 65) {
      call(rows, pick(MOVES), random.nextInt(5) - 2);
    } else if (choice < 68) {
      updateColumn(pick(UPDATERS), column);
    } else if (choice < 84) {
      updateSomeRows(Math.min(column, 3));
    } else if (choice < 88) {
      call(rows, pick(List.of("cancelRowUpdates", "refreshRow", "updateRow", "moveToCurrentRow")));
    } else if (!inPieces) {
      changeRowsOrTransaction(choice - 88);
    }
  }

  /** In a column of another type, pgjdbc shows a stream's bytes by their array's identity. */
  private void updateColumn(Method updater, int column) {
    if (!updater.getName().equals("updateBinaryStream")
        || column > types.size()
        || types.get(column - 1).name().equals("bytea")) {
      call(rows, updater, column);
    }
  }

  /** Only a write that follows one like it is put off. */
  private void updateSomeRows(int column) {
    for (int left = random.nextInt(3); left >= 0 && state() != TransactionState.FAILED; left--) {
      Object value = random.nextInt(8) == 0 ? null : pick(types.get(column - 1).values());
      note(
          "updateObject " + column + " " + show(value),
          () -> done(() -> rows.updateObject(column, value)));
      if (!call(rows, "updateRow")) {
        call(rows, "cancelRowUpdates");
      } else if (left > 0) {
        call(rows, "next");
      }
    }
  }

  private void changeRowsOrTransaction(int choice) throws SQLException {
    if (choice < 3) {
      call(rows, "deleteRow");
    } else if (choice < 5) {
      call(rows, "moveToInsertRow");
      note("a key", () -> done(() -> rows.updateInt(4, nextKey++)));
      call(rows, "insertRow");
      call(rows, "moveToCurrentRow");
    } else if (choice < 7) {
      note("table", () -> Jdbc.rows(connection, "SELECT * FROM item ORDER BY id"));
    } else if (choice < 9) {
      note("savepoint", () -> done(() -> savepoint = connection.setSavepoint()));
    } else if (choice < 11 && !named) {
      savepoint = null;
      call(connection, "commit");
    } else if (!connection.getAutoCommit() && !named) {
      undo();
    }
  }

  /** False if that has ended the query. */
  private boolean undo() throws SQLException {
    seen.add(savepoint == null ? "rollback" : "rollback to the savepoint");
    if (savepoint != null) {
      connection.rollback(savepoint);
      return true;
    }
    connection.rollback();
    return !named && !inPieces;
  }

  private TransactionState state() {
    return ((BaseConnection) connection).getTransactionState();
  }

  private boolean call(Object target, String name) {
    Class<?> type = target instanceof Connection ? Connection.class : ResultSet.class;
    return note(name, () -> type.getMethod(name).invoke(target));
  }

  private void call(Object target, Method method, int column) {
    Class<?>[] parameters = method.getParameterTypes();
    Object[] arguments = new Object[parameters.length];
    for (int i = 0; i < arguments.length; i++) {
      boolean byLabel = parameters[i] == String.class;
      arguments[i] = i > 0 ? argument(parameters[i]) : byLabel ? "C" + column : (Object) column;
    }
    List<String> shown =
        Stream.of(arguments)
            .map(each -> each instanceof AutoCloseable ? "stream" : show(each))
            .toList();
    note(method.getName() + shown, () -> method.invoke(target, arguments));
  }

  private @Nullable Object argument(Class<?> parameter) {
    Class<?> type = MethodType.methodType(parameter).wrap().returnType();
    Map<Class<?>, Object> special =
        Map.of(
            Integer.class,
            random.nextInt(4),
            Byte.class,
            (byte) 1,
            Class.class,
            pick(CLASSES),
            Calendar.class,
            Calendar.getInstance(TimeZone.getTimeZone("Asia/Kolkata")),
            SQLType.class,
            JDBCType.OTHER,
            InputStream.class,
            new ByteArrayInputStream("12".getBytes(UTF_8)),
            Reader.class,
            new StringReader("12"));
    List<Object> fitting = ServerType.ANY_VALUES.stream().filter(type::isInstance).toList();
    return special.getOrDefault(type, fitting.isEmpty() ? null : pick(fitting));
  }

  /** False if the call has failed. */
  private boolean note(String what, Callable<@Nullable Object> call) {
    try {
      seen.add(what + " -> " + read(call.call()));
      return true;
    } catch (Exception e) {
      Throwable error = e instanceof InvocationTargetException ? e.getCause() : e;
      seen.add(
          what + " -> " + (error instanceof SQLException own ? describe(own) : error.getClass()));
      return false;
    }
  }

  /**
   * Each database has numbers of its own for the types that it defines, and each writer for the
   * parameters of an UPDATE that the program never sees.
   */
  private static String describe(SQLException error) {
    return error.getSQLState()
        + " "
        + error
            .toString()
            .replaceAll("<unknown:\\d+>", "its own")
            .replaceAll("parameter \\$\\d+", "a parameter");
  }

  private String read(@Nullable Object value) throws SQLException, IOException {
    if (value instanceof Connection || value instanceof Statement || value instanceof ResultSet) {
      return "the same: " + List.of(connection, statement, rows).indexOf(value);
    }
    Object content = value;
    if (value instanceof InputStream stream) {
      content = stream.readAllBytes();
    } else if (value instanceof Reader reader) {
      StringWriter text = new StringWriter();
      reader.transferTo(text);
      content = text;
    } else if (value instanceof Array array) {
      content = array + " " + show(array.getArray());
    } else if (value instanceof Blob blob) {
      content = blob.length();
    } else if (value instanceof Clob clob) {
      content = clob.length();
    } else if (value instanceof SQLXML xml) {
      content = xml.getString();
    } else if (value instanceof ResultSetMetaData columns) {
      content = columns.getColumnCount();
    }
    return (value == null ? "" : value.getClass().getName() + " ") + show(content);
  }

  private static String show(@Nullable Object value) {
    return Arrays.deepToString(
        new Object[] {value instanceof Calendar day ? day.getTimeZone().getID() : value});
  }

  private interface Action {
    void run() throws SQLException;
  }

  private static String done(Action action) throws SQLException {
    action.run();
    return "done";
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<Method> methods(Class<?> type, Predicate<Method> wanted) {
    return Stream.of(type.getDeclaredMethods())
        .filter(wanted)
        .sorted(Comparator.comparing(Method::toString))
        .toList();
  }
}
