package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.session.Request;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.Rows;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs SQL on the session, and turns what it gives into results. */
class JdbcStatement extends StatementState {
  private static final Object[] NO_VALUES = {};

  private BatchEntries batch = new BatchEntries();

  JdbcStatement(JdbcConnection connection, ResultKind kind) throws SQLException {
    super(connection, kind);
  }

  @Override
  public final boolean execute(String sql, @Nullable List<Name> keys) throws SQLException {
    return run(replacing(sql, keys));
  }

  @Override
  public final ResultSet executeQuery(String sql) throws SQLException {
    return query(replacing(sql, null));
  }

  @Override
  public final long executeLargeUpdate(String sql, @Nullable List<Name> keys) throws SQLException {
    return update(replacing(sql, keys));
  }

  @Override
  public final void addBatch(String sql) throws SQLException {
    addBatch(submission(sql, null));
  }

  @Override
  public final void clearBatch() throws SQLException {
    requireOpen();
    takeBatch().close();
  }

  @Override
  public final long[] executeLargeBatch() throws SQLException {
    try (BatchEntries entries = takeBatch()) {
      reset();
      int query = entries.firstQuery();
      if (query >= 0) {
        throw batchFailure(
            "Entry " + (query + 1) + " of the batch is a query, so none was run. ",
            new long[0],
            Submission.misplacedQuery());
      }
      return entries.isEmpty() ? new long[0] : interruptibly(() -> runBatch(entries));
    } catch (BatchEntries.Unreadable e) {
      throw e.error;
    }
  }

  @Override
  public void close() throws SQLException {
    batch.close();
    super.close();
  }

  @Override
  void handOver() throws SQLException {
    takeBatch().close();
    super.handOver();
  }

  private BatchEntries takeBatch() {
    BatchEntries taken = batch;
    batch = new BatchEntries();
    return taken;
  }

  Submission submission(String sql, @Nullable List<Name> keys) throws SQLException {
    return new Submission(read(sql), NO_VALUES, keys);
  }

  /** Even a text that can't be read ends the results of the one before it. */
  private Submission replacing(String sql, @Nullable List<Name> keys) throws SQLException {
    reset();
    return submission(sql, keys);
  }

  /** Runs the entries one by one, up to the first that fails. */
  long[] runBatch(BatchEntries entries) throws SQLException {
    long[] counts = new long[entries.size()];
    for (int i = 0; i < counts.length; i++) {
      try {
        counts[i] = count(entries.get(i));
      } catch (SQLException e) {
        throw batchFailure(Arrays.copyOf(counts, i), e);
      }
    }
    return counts;
  }

  final void addBatch(Submission entry) throws SQLException {
    batch.append(entry);
  }

  final boolean run(Submission submission) throws SQLException {
    reset();
    try {
      return interruptibly(
          () -> {
            connection
                .session()
                .executeAsOne(
                    submission.requests(warnings),
                    request -> {
                      interruption.check();
                      addResult(request, submission.statements().size() > 1);
                    });
            return results.currentRows() != null;
          });
    } catch (SQLException e) {
      Failures failures = new Failures();
      failures.add(e);
      failures.attempt(results::clear);
      throw e;
    }
  }

  final ResultSet query(Submission submission) throws SQLException {
    submission.requireRows();
    run(submission);
    return rowsOfQuery();
  }

  final ResultSet rowsOfQuery() throws SQLException {
    ResultSet rows = results.currentRows();
    if (rows == null) {
      throw Misuse.wrongCall(
          "The statement has run, but gave executeQuery no rows. Use executeUpdate or execute.");
    }
    return rows;
  }

  final long update(Submission submission) throws SQLException {
    if (submission.isQuery()) {
      throw Submission.misplacedQuery();
    }
    reset();
    long count = interruptibly(() -> count(submission));
    results.add(count);
    return count;
  }

  /** Rows that come unforeseen are dropped: an error would belie work that may be committed. */
  private long count(Submission submission) throws SQLException {
    long[] total = {0};
    connection
        .session()
        .executeAsOne(
            submission.requests(warnings),
            request -> {
              interruption.check();
              Outcome outcome = send(request);
              outcome.results().forEach(Rows::close);
              total[0] += outcome.count();
            });
    return total[0];
  }

  private void addResult(Request request, boolean oneOfSeveral) throws SQLException {
    JdbcResultSet cursor = CursorChoice.open(this, request, oneOfSeveral);
    if (cursor != null) {
      results.add(cursor);
      return;
    }
    Outcome outcome = send(request.withMostRows(mostRows()));
    if (outcome.rows() == null) {
      results.add(outcome.count());
    }
    for (Rows rows : outcome.results()) {
      results.add(
          kind.scrolls()
              ? new ScrollingResultSet(rows, mostRows(), this)
              : new ForwardResultSet(rows, mostRows(), this));
    }
  }

  private Outcome send(Request request) throws SQLException {
    Outcome outcome = connection.session().execute(request);
    if (outcome.generatedKeys() != null) {
      results.addKeys(outcome.generatedKeys());
    }
    return outcome;
  }

  static SQLException batchFailure(long[] counts, SQLException cause) {
    return batchFailure("Entry " + (counts.length + 1) + " of the batch failed. ", counts, cause);
  }

  private static SQLException batchFailure(String what, long[] counts, SQLException cause) {
    SQLException failure =
        new BatchUpdateException(
            what + cause.getMessage(), cause.getSQLState(), cause.getErrorCode(), counts, cause);
    failure.setNextException(cause);
    return failure;
  }
}
