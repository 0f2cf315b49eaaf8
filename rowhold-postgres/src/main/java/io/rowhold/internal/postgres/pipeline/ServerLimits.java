package io.rowhold.internal.postgres.pipeline;

import static java.util.Objects.requireNonNull;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The server's settings that a cursor must allow for, since it does at one time what a program
 * would otherwise do row by row. They are read when they are needed, and known until the
 * transaction ends or a user's code runs.
 */
public final class ServerLimits {
  private static final String SETTINGS =
      """
      SELECT extract(epoch FROM CAST(current_setting('statement_timeout') AS interval)) * 1000,
        extract(epoch FROM CAST(current_setting('idle_in_transaction_session_timeout') AS interval)) * 1000,
        CAST(current_setting('extra_float_digits') AS integer)""";

  /** How long the server may go unheard while its limit is not known. */
  private static final long FIRST_SILENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  /** A program's own pauses may take all of the limit but this part. */
  private static final int SILENCES_IN_LIMIT = 50;

  private record Settings(long statementMillis, long idleMillis, int floatDigits) {}

  private final Pipeline pipeline;
  private final Link link;
  private final Ledger ledger;
  private @Nullable Settings settings;
  private @Nullable Scope readIn;
  private long readAfterNativeStatements;

  /** Something that is sent under other settings. */
  public interface Sending<T> {
    T run() throws SQLException;
  }

  ServerLimits(Pipeline pipeline, Link link, Ledger ledger) {
    this.pipeline = pipeline;
    this.link = link;
    this.ledger = ledger;
  }

  /** Gives a statement on many rows the statement_timeout of one statement for each. */
  public <T> T forRows(int rows, Sending<T> sending) throws SQLException {
    long each = rows > 1 ? settings().statementMillis : 0;
    return each == 0
        ? sending.run()
        : under("statement_timeout", Math.min(each * rows, Integer.MAX_VALUE), each, sending);
  }

  /** Whether {@link #forRows} has anything to do. */
  public boolean limitsStatements() throws SQLException {
    return settings().statementMillis > 0;
  }

  /** Has the server print floats with all their digits. */
  public <T> T withExactFloats(Sending<T> sending) throws SQLException {
    int digits = settings().floatDigits;
    return digits > 0 ? sending.run() : under("extra_float_digits", 1, digits, sending);
  }

  /** Has the settings read again when they are next needed. */
  public void forget() {
    settings = null;
  }

  boolean mayBeTakenForIdle() {
    if (link.isIdle() || link.hasFailed()) {
      return false;
    }
    Settings known = known();
    return known == null
        ? link.silentNanos() > FIRST_SILENCE_NANOS
        : known.idleMillis > 0
            && link.silentNanos()
                > TimeUnit.MILLISECONDS.toNanos(known.idleMillis) / SILENCES_IN_LIMIT;
  }

  /** It leaves the queued commands for the next statement. */
  void read() throws SQLException {
    settings =
        link.perform(
            Call.of(""),
            Preamble.NONE,
            () -> {
              try (PreparedStatement query = link.driver().prepareStatement(SETTINGS);
                  ResultSet row = query.executeQuery()) {
                row.next();
                return new Settings(row.getLong(1), row.getLong(2), row.getInt(3));
              }
            });
    readIn = ledger.transactionScope();
    readAfterNativeStatements = ledger.nativeStatements();
  }

  private Settings settings() throws SQLException {
    if (known() == null) {
      if (link.isIdle()) {
        pipeline.flushCommands();
      }
      read();
    }
    return requireNonNull(settings);
  }

  private @Nullable Settings known() {
    return ledger.transactionScope().equals(readIn)
            && readAfterNativeStatements == ledger.nativeStatements()
        ? settings
        : null;
  }

  /** After an error, the rollback takes the setting back. */
  private <T> T under(String setting, long value, long usual, Sending<T> sending)
      throws SQLException {
    set(setting, value);
    T result = sending.run();
    set(setting, usual);
    return result;
  }

  private void set(String setting, long value) throws SQLException {
    pipeline.test(
        Call.of("SELECT set_config(?, ?, true) = ''", setting, Long.toString(value))
            .with(Call.Trait.FOLLOWS_LOCKS)
            .with(Call.Trait.READS_CATALOG));
  }
}
