package io.rowhold.internal.h2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.rowhold.internal.engine.Address;
import io.rowhold.internal.engine.Contender;
import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.h2.lock.Wait;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** A connection at the engine interface, driven by SQL text. */
final class Client implements AutoCloseable {
  static final EmbeddedEngine ENGINE = new EmbeddedEngine();
  static final Object[] NO_VALUES = {};
  private static final long PATIENCE_SECONDS = 30;

  final EmbeddedConnection connection;

  /** Work that may wait for a lock. */
  @FunctionalInterface
  interface Step {
    void run() throws Exception;
  }

  /** A step that waits in a thread of its own. */
  record Waiting(Wait lock, CompletableFuture<Boolean> outcome) {
    void finish() throws Exception {
      try {
        outcome.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
      } catch (ExecutionException e) {
        throw e.getCause() instanceof Exception cause ? cause : e;
      }
    }
  }

  Client(Address address, String name) throws SQLException {
    connection = ENGINE.connect(address, new Properties());
    connection.waits().introduce(Contender.foreign(name, "connection '" + name + "'"));
  }

  static SQLException assertFails(Condition condition, Step step) {
    SQLException error = catchThrowableOfType(SQLException.class, step::run);
    assertThat((Throwable) error).as("an error, " + condition).isNotNull();
    assertThat(Condition.of(error)).as(error.getMessage()).isEqualTo(condition);
    return error;
  }

  long run(String sql) throws SQLException {
    return statements().passThrough(nativeSql(sql), NO_VALUES, row -> {}).count();
  }

  void runAndCommit(String... script) throws SQLException {
    for (String sql : script) {
      run(sql);
      commit();
    }
  }

  /** Rows apart by semicolons, and columns by bars. */
  String rows(String sql) throws SQLException {
    StringJoiner rows = new StringJoiner("; ");
    statements().passThrough(nativeSql(sql), NO_VALUES, row -> rows.add(print(row)));
    return rows.toString();
  }

  static String print(Object[] row) {
    return Arrays.stream(row).map(String::valueOf).collect(Collectors.joining("|"));
  }

  Table table(String name) throws SQLException {
    return connection.catalog().find(new QualifiedName(null, Name.exact(name))).orElseThrow();
  }

  void lock(String table, Locks.TableLock mode) throws SQLException {
    connection.locks().lockTable(table(table), mode, false);
  }

  /** Locks the row with this value in the column id. */
  void lockRow(String table, int id, boolean exclusive, boolean nowait) throws SQLException {
    List<Expression> key = List.of(new Expression.Parameter(0, DataType.INTEGER));
    connection
        .locks()
        .lockRow(
            table(table), List.of(Name.exact("id")), key, new Object[] {id}, exclusive, nowait);
  }

  Statements statements() {
    return connection.statements();
  }

  Transactions transactions() {
    return connection.transactions();
  }

  void commit() throws SQLException {
    transactions().commit();
  }

  void rollback() throws SQLException {
    transactions().rollback();
  }

  Waiting waitsIn(String sql) {
    return waitsIn(() -> run(sql));
  }

  /** Starts the step, and returns once the lock table says that it waits. */
  Waiting waitsIn(Step step) {
    CompletableFuture<Boolean> outcome = start(step);
    while (true) {
      Optional<Wait> wait = connection.currentWait();
      if (wait.isPresent()) {
        return new Waiting(wait.get(), outcome);
      }
      assertThat(outcome).as("a step that should wait").isNotDone();
      LockSupport.parkNanos(1_000_000);
    }
  }

  static CompletableFuture<Boolean> start(Step step) {
    CompletableFuture<Boolean> outcome = new CompletableFuture<>();
    Thread thread =
        new Thread(
            () -> {
              try {
                step.run();
                outcome.complete(true);
              } catch (Exception | AssertionError e) {
                outcome.completeExceptionally(e);
              }
            });
    thread.setDaemon(true);
    thread.start();
    return outcome;
  }

  @Override
  public void close() {
    connection.close();
  }

  private static NativeStatement nativeSql(String sql) {
    return new NativeStatement(
        List.of(sql), List.of(), false, "Not understood.", Position.START, null);
  }
}
