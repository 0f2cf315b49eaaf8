package io.rowhold.internal.feature.job;

import io.rowhold.internal.feature.job.batch.Prefetch;
import io.rowhold.internal.feature.job.handle.Found;
import io.rowhold.internal.feature.job.handle.RowActions;
import io.rowhold.internal.feature.job.statement.JobStatement;
import io.rowhold.internal.feature.job.statement.RowErrors;
import io.rowhold.internal.feature.job.statement.Step;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes what the program's code does in one turn. Writes wait, until a query needs them. */
final class Recorder implements RowActions {
  private static final long MOST_UNSENT_BYTES = 2 << 20;

  private final Turns turns;
  private final Turn turn;
  private final Thread thread = Thread.currentThread();
  private boolean open;
  private boolean over;
  private long sentBytes;

  Recorder(Turns turns, Turn turn) {
    this.turns = turns;
    this.turn = turn;
  }

  @Override
  public void write(String sql, @Nullable Object[] values, boolean exactlyOneRow)
      throws SQLException {
    JobStatement statement = statement(sql);
    if (statement.tree().givesRows()
        || (exactlyOneRow && !(statement.tree() instanceof DataStatement))) {
      throw turns.fatal(
          Condition.NOT_SUPPORTED.error(
              "A write is sent later, so it gives no rows, and only portable SQL can be counted. Run this with query: "
                  + sql));
    }
    write(new Step.Write(statement, values(statement, values), exactlyOneRow));
  }

  @Override
  public Found query(String sql, @Nullable Object[] values) throws SQLException {
    JobStatement statement = statement(sql);
    return read(null, statement, values(statement, values));
  }

  @Override
  public Found lookUp(String name) throws SQLException {
    requireUsable();
    Prefetch.Lookup lookup = watched(() -> turns.prefetch.lookup(name));
    return read(name, lookup.statement(), values(lookup.statement(), lookup.given()));
  }

  /** Does again what an undone turn did, and says whether each read has found the same. */
  boolean replay(Turn earlier) throws SQLException {
    for (Step step : earlier.steps) {
      if (step instanceof Step.Write write) {
        write(write);
      } else if (step instanceof Step.Read read
          && !read(read.lookup(), read.statement(), read.values()).hasSameRows(read.found())) {
        return false;
      }
    }
    return true;
  }

  /** The code is about to use the connection by itself, for work that is then part of the row. */
  void beforeOtherUse() throws SQLException {
    turn.replayable = false;
    turns.prefetch.forget();
    catchUp();
  }

  /**
   * Ends the turn. If some of it has reached the engine, then all of it does, or else is undone.
   */
  void end(boolean undo) throws SQLException {
    over = true;
    if (open) {
      turns.link.step(
          () -> {
            if (!undo && turn.failure == null) {
              sendOwn();
            }
            turns.sender.closeRow(undo || turn.failure != null);
          });
    }
    if (undo || turn.failure != null) {
      turn.unsent = List.of();
    }
  }

  private void write(Step.Write write) throws SQLException {
    watched(
        () -> {
          turns.prefetch.note(write.statement(), write.values());
          return true;
        });
    turn.add(write);
    turn.unsent.add(write);
    if (turn.heapBytes - sentBytes > MOST_UNSENT_BYTES) {
      turn.replayable = false;
      catchUp();
    }
  }

  private Found read(@Nullable String lookup, JobStatement statement, @Nullable Object[] values)
      throws SQLException {
    Found found = lookup == null ? null : turns.prefetch.find(lookup, values);
    if (found == null) {
      try {
        catchUp();
        found =
            watched(
                () -> {
                  turns.prefetch.note(statement, values);
                  return turns.link.request(
                      () -> turns.link.read(statement.tree(), statement.variables(values)));
                });
      } catch (SQLException e) {
        // The code may catch the error, which is no step.
        turn.replayable = false;
        throw e;
      }
    }
    turn.add(new Step.Read(lookup, statement, values, found));
    return found;
  }

  /** Sends the earlier rows, and then what this one has written so far. */
  private void catchUp() throws SQLException {
    requireUsable();
    if (!open) {
      turns.send();
    }
    watched(
        () ->
            turns.link.request(
                () -> {
                  if (!open) {
                    turns.sender.openRow();
                    open = true;
                  }
                  sendOwn();
                  return true;
                }));
    sentBytes = turn.heapBytes;
    if (!turn.replayable) {
      turn.steps.clear();
    }
    requireUsable();
  }

  private void sendOwn() throws SQLException {
    List<Step.Write> writes = turn.unsent;
    turn.unsent = new ArrayList<>();
    try {
      turns.sender.sendNow(writes);
    } catch (SQLException e) {
      if (!RowErrors.isOfRow(e)) {
        throw e;
      }
      turn.failure = e;
    }
  }

  private JobStatement statement(String sql) throws SQLException {
    requireUsable();
    return watched(() -> turns.statement(sql));
  }

  private @Nullable Object[] values(JobStatement statement, @Nullable Object[] given)
      throws SQLException {
    return watched(() -> statement.values(given, turn.row));
  }

  /** Code that catches an error can't bring back a row, or a job, that it has ended. */
  private void requireUsable() throws SQLException {
    if (over || !thread.equals(Thread.currentThread())) {
      throw Condition.NOT_SUPPORTED.error(
          "A row's output serves one call of the job's code, on its thread. Don't keep it or pass it on.");
    }
    turns.requireSound();
    if (turn.failure != null) {
      throw turn.failure;
    }
  }

  private <T> T watched(Work<T> work) throws SQLException {
    try {
      return work.run();
    } catch (SQLException e) {
      throw RowErrors.isOfRow(e) ? e : turns.fatal(e);
    }
  }
}
