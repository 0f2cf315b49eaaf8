package io.rowhold.internal.postgres.routine;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.pipeline.Scope;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A routine as a function in pg_temp, which keeps its plans from call to call. */
final class TemporaryFunction {
  /**
   * Behind a pooler the backend changes at each commit, and the function would be left to others.
   * And a transaction that has used it could not be prepared.
   */
  private static final String IS_POSSIBLE =
      "SELECT pg_backend_pid() = ? AND has_database_privilege(current_database(), 'TEMP') AND NOT CAST(current_setting('transaction_read_only') AS boolean)"
          + " AND current_setting('max_prepared_transactions') = '0'";

  private enum State {
    UNTRIED,
    IMPOSSIBLE,
    /** Made in a transaction that may yet be rolled back. */
    MADE,
    COMMITTED
  }

  private final String signature;
  private final String quotedBody;
  private final Pipeline pipeline;
  private final Transactions transactions;
  private State state = State.UNTRIED;
  private @Nullable Scope madeIn;

  TemporaryFunction(String name, String quotedBody, Pipeline pipeline, Transactions transactions) {
    this.signature = "pg_temp." + name + "()";
    this.quotedBody = quotedBody;
    this.pipeline = pipeline;
    this.transactions = transactions;
  }

  String call() {
    return "SELECT " + signature;
  }

  /** Makes it if need be, and says whether it can be called. */
  boolean isReady() throws SQLException {
    if (state == State.UNTRIED) {
      state =
          pipeline.test(Call.of(IS_POSSIBLE, pipeline.link().driver().getBackendPID()))
              ? create()
              : State.IMPOSSIBLE;
    } else if (state == State.MADE && !requireNonNull(madeIn).stands()) {
      state =
          pipeline.test(Call.of("SELECT to_regprocedure(?) IS NOT NULL", signature))
              ? State.COMMITTED
              : create();
    }
    return state != State.IMPOSSIBLE;
  }

  void drop() {
    if (madeIn != null) {
      pipeline.afterTransaction("DROP FUNCTION IF EXISTS " + signature);
    }
  }

  /** An event trigger may forbid it. */
  private State create() throws SQLException {
    Transactions.Savepoint before = transactions.savepoint();
    State result = State.MADE;
    try {
      pipeline.execute(
          Call.of(
              "CREATE FUNCTION " + signature + " RETURNS void LANGUAGE plpgsql AS " + quotedBody));
      madeIn = pipeline.ledger().scope();
    } catch (SQLException e) {
      if (Condition.CANCELLED.is(e) || Condition.CONNECTION_LOST.is(e)) {
        throw e;
      }
      transactions.rollbackTo(before);
      result = State.IMPOSSIBLE;
    }
    transactions.release(before);
    return result;
  }
}
