package io.rowhold.internal.feature.data;

import io.rowhold.internal.engine.Fence;
import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.lock.StatementLocks;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.EngineToken;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.SessionSetting;
import io.rowhold.internal.sql.tree.Unread;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.Outcome;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the statements whose effect only the engine knows: DDL and native SQL. */
public final class EngineStatements {
  private final Connection connection;
  private final Inputs inputs;

  public EngineStatements(Connection connection, Inputs inputs) {
    this.connection = connection;
    this.inputs = inputs;
  }

  public Outcome define(Definition definition, Variables variables) throws SQLException {
    return connection.change(
        Change.DEFINITION,
        () -> {
          connection.tables().forget();
          Binding binding = new Binding(inputs, variables);
          Definition bound = binding.statement(definition);
          @Nullable Object[] values = inputs.values(binding.usage(), variables);

          if (definition instanceof Definition.FilledTable) {
            boolean twoPhase = connection.settings().locksReads();
            connection
                .engine()
                .locks()
                .takeAll(
                    StatementLocks.of(
                        connection, binding.usage().reads(), null, List.of(), twoPhase),
                    values);
          }
          connection.engine().statements().define(bound, values);
          connection.tables().forget();
          if (!connection.engine().transactions().undoesDefinitions()) {
            connection.transaction().noteLastingDefinition();
          }
          return Outcome.NONE;
        });
  }

  public Outcome passThrough(NativeStatement statement, Variables variables, long mostRows)
      throws SQLException {
    Spool result = new Spool(mostRows);
    long count = passThrough(statement, variables, result);
    return result.hasResult() ? result.toOutcome() : Outcome.of(count);
  }

  /** Runs a native statement into a spool, which is closed if it fails. */
  public long passThrough(NativeStatement statement, Variables variables, Spool result)
      throws SQLException {
    try {
      new UnreadGuard(connection).check(statement);
      admit(statement);
      return connection.change(
          Change.ofNative(String.join("?", statement.text())),
          () -> {
            Binding binding = new Binding(inputs, variables);
            NativeStatement bound = binding.statement(statement);
            Statements.NativeResult done =
                connection
                    .engine()
                    .statements()
                    .passThrough(bound, inputs.values(binding.usage(), variables), result);
            if (done.lasting()) {
              connection.transaction().noteLastingDefinition();
            }
            if (done.lasting() || (!result.hasResult() && done.count() <= 0)) {
              connection.announce(Change.DEFINITION);
            }
            if (statement.query() && keepsReadLocks(connection)) {
              connection
                  .caller()
                  .warn(
                      Condition.NO_READ_LOCK,
                      "This query went to the engine as typed, so it took no READ lock and may not"
                          + " be repeatable. Lock its tables first, or use RC.");
            }
            return Math.max(done.count(), 0);
          });
    } catch (SQLException | RuntimeException e) {
      result.close();
      throw e;
    }
  }

  private void admit(NativeStatement statement) throws SQLException {
    Fence fence = connection.fence();
    if (fence == null) {
      return;
    }
    Unread unread = statement.unread();
    if (unread == null) {
      throw Fence.refusal("NATIVE", "Leave the word out.");
    }
    List<EngineToken> tokens =
        EngineToken.allOf(String.join(" ? ", statement.text())).orElse(List.of());
    connection
        .transaction()
        .lookAhead(
            () -> {
              if (tokens.isEmpty() || !fence.admits(tokens)) {
                SQLException refusal =
                    Fence.refusal(
                        "this statement of the engine's own",
                        "Write it in the portable dialect, or have an administrator run it.");
                // Nothing says that it is more than a slip of the pen.
                throw unread.touchesValues() && unread.construct() == null
                    ? statement.syntaxError(refusal)
                    : refusal;
              }
            });
  }

  /** Whether what a statement reads is to stay locked after it. */
  static boolean keepsReadLocks(Connection connection) {
    return connection.settings().locksReads()
        && !connection.readsSnapshot()
        && !connection.commitPolicy().commitsByItself();
  }

  /**
   * In Teradata no rollback undoes it, so there it is committed at once, and needs a transaction of
   * its own.
   */
  public Outcome setTimeZone(SessionSetting.TimeZone zone) throws SQLException {
    if (connection.caller().mode() != SessionMode.TERADATA) {
      return passThrough(zone.inAnsi(), Arguments.NONE, Long.MAX_VALUE);
    }
    NativeStatement setting = zone.inTeradata();
    if (setting == null) {
      throw Condition.NOT_SUPPORTED.error(
          "Not supported: this time zone. Name one such as 'America Central', 'Europe/Berlin' or 'GMT+2'.");
    } else if (connection.transaction().isOpen()) {
      throw Condition.NOT_SUPPORTED.error(
          "Not supported: SET TIME ZONE inside a transaction, whose rollback would undo it. Set it before BT.");
    }
    Outcome done = passThrough(setting, Arguments.NONE, Long.MAX_VALUE);
    connection.transaction().commit(true);
    return done;
  }
}
