package io.rowhold.internal.postgres.citus;

import io.rowhold.internal.postgres.pipeline.Errors;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.pipeline.Relay;
import io.rowhold.internal.postgres.pipeline.Scope;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.PSQLWarning;
import org.postgresql.util.ServerErrorMessage;

/** Makes a transaction on a cluster keep the promises of one on a single server. */
final class ClusterTransactions implements Relay {
  /**
   * The workers get each SET LOCAL, and so the timeout. A row lock of a query lasts. Each worker
   * has one connection, since two could wait for each other. Writes to several shards lock only
   * their rows.
   */
  private static final String OPENING =
      """
      SELECT pg_catalog.set_config('citus.propagate_set_commands', 'local', true),
        pg_catalog.set_config('citus.select_opens_transaction_block', 'on', true),
        pg_catalog.set_config('citus.multi_shard_modify_mode', 'sequential', true),
        pg_catalog.set_config('citus.enable_deadlock_prevention', 'off', true),
        pg_catalog.set_config('rowhold.began', CAST(pg_catalog.pg_current_snapshot() AS text), true)""";

  /** A worker's commit heeds no cancel that is sent to the coordinator. */
  private static final String CANCELLATION =
      """
      SELECT bool_or(success AND result <> '0') FROM pg_catalog.run_command_on_workers(format(
        'SELECT count(pg_cancel_backend(pid)) FROM pg_stat_activity WHERE application_name = %%L AND wait_event_type = ''Lock''',
        'citus_internal gpid=' || (citus_backend_gpid() - pg_backend_pid() + %d)))""";

  private static final Set<String> LOSSES = Set.of("08006", "57P01", "57P02");

  private static final String PASSING_ON = "ReportResultError";

  /** The number that a shard adds to the name of its table and of each constraint. */
  private static final Pattern SHARD_NAME =
      Pattern.compile("\\b((?:relation|table|constraint) (?:\"[^\"]+|\\S+))_[0-9]{6,}(?=[\".])");

  private final Pipeline pipeline;

  /** The transaction in which a worker was lost. */
  private @Nullable Scope spoilt;

  /** The transaction after which Citus is to be asked to finish broken commits. */
  private @Nullable Scope recovering;

  ClusterTransactions(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  /** A worker would compute dates in its own time zone. */
  @Override
  public List<String> settings() {
    String zone =
        Objects.requireNonNullElse(pipeline.link().driver().getParameterStatus("TimeZone"), "UTC");
    return List.of(
        OPENING,
        PostgresDialect.writer().text("SET LOCAL TimeZone = ").string(zone).toSql().text());
  }

  @Override
  public void admit(String text) throws SQLException {
    MergeSources.refuseIn(pipeline, text);
  }

  @Override
  public String check() {
    return UnfinishedCommits.CHECK;
  }

  @Override
  public Duration checkInterval() {
    return UnfinishedCommits.INTERVAL;
  }

  @Override
  public String cancellation(int backend) {
    return CANCELLATION.formatted(backend);
  }

  /** Citus only warns of a worker that was lost with nothing but locks. */
  @Override
  public void hear(SQLException report) {
    Scope transaction = pipeline.ledger().transactionScope();
    if (tellsOfLoss(report)) {
      spoilt = transaction;
    }
    if ((tellsOfLoss(report) || isLoss(report))
        && !transaction.equals(recovering)
        && !pipeline.link().isIdle()) {
      recovering = transaction;
      pipeline.afterTransaction(UnfinishedCommits.RECOVERY);
    }
  }

  @Override
  public void committed(@Nullable SQLWarning warnings) {
    for (SQLWarning each = warnings; each != null; each = each.getNextWarning()) {
      if (tellsOfLoss(each) || "FinishRemoteTransactionCommit".equals(routineOf(each))) {
        pipeline.afterTransaction(UnfinishedCommits.PAUSE + ";" + UnfinishedCommits.RECOVERY);
        return;
      }
    }
  }

  @Override
  public String beforeCommit() throws SQLException {
    if (pipeline.ledger().transactionScope().equals(spoilt)) {
      throw Condition.NODE_LOST.error(
          "A worker of the cluster was lost during the transaction, and its locks with it. Run the transaction again.");
    }
    return CommitChecks.ALL;
  }

  /** Only a commit on one worker can end so. One in two phases is decided on the coordinator. */
  @Override
  public boolean leavesInDoubt(SQLException error) {
    return error.getCause() instanceof SQLException cause
        && Errors.routine(cause).equals("ErrorIfPostCommitFailedShardPlacements");
  }

  @Override
  public SQLException inProgramsNames(SQLException error) {
    Matcher names = SHARD_NAME.matcher(String.valueOf(error.getMessage()));
    return String.valueOf(error.getSQLState()).startsWith("23") && names.find()
        ? Condition.reworded(error, names.replaceAll("$1"))
        : error;
  }

  @Override
  public boolean hasPassedOn(SQLException error) {
    return Errors.routine(error).equals(PASSING_ON);
  }

  /**
   * The coordinator's own end comes as an interrupt, and the driver's own errors from no routine.
   * Citus cancels at each rollback to a savepoint, and a cancel that comes late fails the worker's
   * transaction.
   */
  @Override
  public boolean isLoss(SQLException error) {
    String routine = Errors.routine(error);
    return routine.equals("MarkRemoteTransactionFailed")
        || routine.equals("CheckRemoteTransactionsHealth")
        || isSilence(routine, error)
        || Condition.NODE_LOST.sqlState().equals(error.getSQLState())
        || (routine.equals(PASSING_ON) && "25P02".equals(error.getSQLState()))
        || (LOSSES.contains(String.valueOf(error.getSQLState()))
            && !routine.isEmpty()
            && !routine.equals(Errors.TIMEOUT_ROUTINE));
  }

  /** Citus turns the error of a worker's deferred work into a warning. */
  @Override
  public Optional<SQLException> failureIn(@Nullable SQLWarning warnings) {
    for (SQLWarning each = warnings; each != null; each = each.getNextWarning()) {
      ServerErrorMessage report =
          each instanceof PSQLWarning warning ? warning.getServerErrorMessage() : null;
      String state = String.valueOf(each.getSQLState());
      if (report != null
          && !state.matches("0[018].*")
          && !LOSSES.contains(state)
          && !isSilence(report.getRoutine(), each)
          && PASSING_ON.equals(report.getRoutine())) {
        return Optional.of(new PSQLException(report));
      }
    }
    return Optional.empty();
  }

  private static boolean tellsOfLoss(SQLException report) {
    String state = String.valueOf(report.getSQLState());
    return LOSSES.contains(state)
        || state.equals(Condition.NODE_LOST.sqlState())
        || isSilence(routineOf(report), report);
  }

  private static @Nullable String routineOf(SQLException report) {
    ServerErrorMessage warning =
        report instanceof PSQLWarning given ? given.getServerErrorMessage() : null;
    return warning == null ? null : warning.getRoutine();
  }

  /** A worker that has crashed sends no SQLSTATE, and Citus gives that of an internal error. */
  private static boolean isSilence(@Nullable String routine, SQLException report) {
    return PASSING_ON.equals(routine) && "XX000".equals(report.getSQLState());
  }
}
