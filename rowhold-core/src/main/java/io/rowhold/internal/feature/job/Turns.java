package io.rowhold.internal.feature.job;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.feature.job.batch.Prefetch;
import io.rowhold.internal.feature.job.batch.Sender;
import io.rowhold.internal.feature.job.handle.Found;
import io.rowhold.internal.feature.job.handle.JobCode;
import io.rowhold.internal.feature.job.handle.JobDefinition;
import io.rowhold.internal.feature.job.source.JobRows;
import io.rowhold.internal.feature.job.statement.JobLink;
import io.rowhold.internal.feature.job.statement.JobStatement;
import io.rowhold.internal.feature.job.statement.RowErrors;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes the rows of a worker's blocks through the program's code, and those that fail to its
 * handler.
 */
final class Turns implements AutoCloseable {
  private static final int MOST_STATEMENTS = 512;
  private static final long MOST_PENDING_BYTES = 4 << 20;

  final JobLink link;
  final Sender sender;
  final Prefetch prefetch;

  private final JobDefinition job;
  private final JobCode code;
  private final JobRows rows;
  private final Replays replays;
  private final Map<String, JobStatement> statements = new HashMap<>();
  private final List<Turn> pending = new ArrayList<>();
  private final Deque<Turn> failed = new ArrayDeque<>();
  private long pendingBytes;
  private long pendingFailures;
  private long skipsLeft;
  private long skipped;
  private @Nullable SQLException fatal;
  private @Nullable Turn latest;

  /** Stands in for the turn of a row that a commit has refused. */
  private @Nullable Turn refused;

  Turns(JobLink link, Tools tools, JobDefinition job, JobCode code, JobRows rows)
      throws SQLException {
    this.link = link;
    this.job = job;
    this.code = code;
    this.rows = rows;
    this.replays = new Replays(rows.key());
    Map<String, Prefetch.Lookup> lookups = new LinkedHashMap<>();
    for (Map.Entry<String, JobDefinition.Text> lookup : job.lookups().entrySet()) {
      lookups.put(
          lookup.getKey(),
          new Prefetch.Lookup(
              statement(lookup.getValue().sql()), lookup.getValue().values().toArray()));
    }
    this.prefetch = new Prefetch(link, tools.data(), tools.place(), lookups);
    this.sender = new Sender(link, tools.data(), tools.place() == null ? null : tools.blocks());
  }

  /** Begins a transaction in which so many rows may fail. */
  void begin(long mostSkips) {
    latest = null;
    skipsLeft = Math.max(0, mostSkips);
    skipped = 0;
    fatal = null;
    failed.clear();
    clearPending();
  }

  /** The next transaction replays the turns of this one. */
  void rolledBack() {
    replays.rolledBack();
  }

  void committed(boolean keepUndone) {
    replays.committed(keepUndone);
    refused = null;
  }

  /** The commit of just one row has failed. That is the row's error, or else its handler's. */
  void blameOnlyRow(SQLException error) throws SQLException {
    Turn turn = requireNonNull(latest);
    if (turn.handled != null) {
      skip(turn, error);
    }
    refused = new Turn(turn.row, null);
    refused.failure = error;
  }

  /** How many rows of this transaction have gone to the handler. */
  long skipped() {
    return skipped;
  }

  /** Runs rows to their end, and returns how many it took before it was to stop. */
  int run(List<@Nullable Object[]> block, BooleanSupplier stops) throws SQLException {
    prefetch.fetch(block);
    int taken = 0;
    while (taken < block.size() && !stops.getAsBoolean()) {
      link.requireNotCancelled();
      play(block.get(taken++), null);
      if (pendingBytes > MOST_PENDING_BYTES || pendingFailures > skipsLeft) {
        send();
      }
      handleFailures();
    }
    while (!pending.isEmpty()) {
      send();
      handleFailures();
    }
    return taken;
  }

  /** Sends the writes of the turns that are over. */
  void send() throws SQLException {
    List<Turn> turns = List.copyOf(pending);
    clearPending();
    List<Turn> writing = turns.stream().filter(turn -> !turn.unsent.isEmpty()).toList();
    try {
      if (!writing.isEmpty()) {
        link.request(
                () -> sender.send(writing.stream().map(turn -> turn.unsent).toList(), skipsLeft))
            .forEach((index, error) -> writing.get(index).failure = error);
      }
      for (Turn turn : turns) {
        if (turn.failure != null) {
          skip(turn, turn.failure);
        }
      }
    } catch (SQLException e) {
      throw fatal(e);
    }
  }

  JobStatement statement(String sql) throws SQLException {
    JobStatement statement = statements.get(sql);
    if (statement == null) {
      if (statements.size() == MOST_STATEMENTS) {
        statements.clear();
      }
      statement = JobStatement.of(sql, rows.columns());
      statements.put(sql, statement);
    }
    return statement;
  }

  /** Notes an error that ends the transaction, whether or not the program's code catches it. */
  SQLException fatal(SQLException error) {
    fatal = fatal == null ? error : fatal;
    return fatal;
  }

  void requireSound() throws SQLException {
    if (fatal != null) {
      throw fatal;
    }
  }

  @Override
  public void close() {
    sender.close();
  }

  private void play(@Nullable Object[] row, @Nullable SQLException handled) throws SQLException {
    Turn turn = new Turn(row, handled);
    Turn earlier = replays.take(turn);
    if (handled == null
        && refused != null
        && rows.key().of(refused.row).equals(rows.key().of(row))) {
      turn = refused;
    } else {
      if (earlier == null || !replay(turn, earlier)) {
        turn = new Turn(row, handled);
        runCode(turn);
      }
      replays.keep(turn);
    }
    latest = turn;
    pending.add(turn);
    pendingBytes += turn.heapBytes;
    pendingFailures += turn.failure == null ? 0 : 1;
  }

  private boolean replay(Turn turn, Turn earlier) throws SQLException {
    Recorder recorder = new Recorder(this, turn);
    boolean same;
    try {
      same = recorder.replay(earlier);
    } catch (SQLException e) {
      requireSound();
      same = false;
    }
    turn.thrown = earlier.thrown;
    turn.failure = earlier.thrown;
    recorder.end(!same);
    return same;
  }

  private void runCode(Turn turn) throws SQLException {
    Recorder recorder = new Recorder(this, turn);
    Found row = new Found(rows.columns(), Collections.singletonList(turn.row));
    link.beforeOtherUse(recorder::beforeOtherUse);
    try {
      if (turn.handled == null) {
        code.body(row, recorder);
      } else {
        code.handler(row, turn.handled, recorder);
      }
    } catch (Exception e) {
      turn.thrown = RowErrors.of(e);
    } finally {
      link.beforeOtherUse(null);
    }
    requireSound();
    if (turn.thrown != null && !RowErrors.isOfRow(turn.thrown)) {
      throw turn.thrown;
    }
    turn.failure = turn.failure == null ? turn.thrown : turn.failure;
    recorder.end(false);
  }

  private void handleFailures() throws SQLException {
    for (Turn turn = failed.poll(); turn != null; turn = failed.poll()) {
      play(turn.row, turn.failure);
    }
  }

  private void skip(Turn turn, SQLException error) throws SQLException {
    if (!RowErrors.isOfRow(error)) {
      throw error;
    } else if (turn.handled == null && skipsLeft > 0) {
      skipsLeft--;
      skipped++;
      failed.add(turn);
      return;
    }
    String stopped =
        "The job "
            + ValueText.quote(job.name())
            + " stopped at the row with "
            + rows.key().describe(turn.row);
    if (turn.handled != null) {
      SQLException failure =
          Condition.reworded(error, stopped + ", since its handler failed. " + error.getMessage());
      failure.addSuppressed(turn.handled);
      throw failure;
    } else if (job.skipLimit() == 0) {
      throw Condition.reworded(
          error,
          stopped
              + ". "
              + error.getMessage()
              + " Mend that and start it again, or give it onError.");
    }
    throw Condition.TOO_MANY_SKIPS.error(
        stopped
            + ", since more than "
            + job.skipLimit()
            + " rows have failed. "
            + error.getMessage()
            + " Mend them, or raise skipLimit.",
        error);
  }

  private void clearPending() {
    pending.clear();
    pendingBytes = 0;
    pendingFailures = 0;
  }
}
