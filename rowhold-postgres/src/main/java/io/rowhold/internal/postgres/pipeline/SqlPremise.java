package io.rowhold.internal.postgres.pipeline;

import io.rowhold.internal.engine.Premises;
import org.jspecify.annotations.Nullable;

/**
 * A premise as SQL.
 *
 * <p>Reading a table's rows in the catalog costs as much as a simple statement, so a prepared check
 * skips it while it can. The server parses a prepared statement anew after any change to a table
 * that it names, and that is when the constant 'now' gets its value. If that lies before a
 * transaction in which the premise held, the table is still the same.
 */
public final class SqlPremise implements Premises.Premise {
  /** SQL for the role and the search path, as one text. */
  public static final String NAMES = "current_user || ' ' || current_setting('search_path')";

  private final String quick;
  private final @Nullable String slow;
  private final @Nullable String table;
  private final boolean showsAllChanges;

  /** When the latest transaction began in which it held, in the server's microseconds. */
  private long heldAtMicros;

  private long learntAtNanos;

  private SqlPremise(
      String quick, @Nullable String slow, @Nullable String table, boolean showsAllChanges) {
    this.quick = quick;
    this.slow = slow;
    this.table = table;
    this.showsAllChanges = showsAllChanges;
  }

  /** A condition that is always evaluated. */
  public static SqlPremise of(String condition) {
    return new SqlPremise(condition, null, null, true);
  }

  /**
   * A table's.
   *
   * @param table its quoted name
   * @param meant a condition for whether the program's name means it
   * @param same a condition for whether it is unchanged
   */
  public static SqlPremise ofTable(
      String table, String meant, String same, boolean showsAllChanges) {
    return new SqlPremise(meant, same, table, showsAllChanges);
  }

  @Override
  public boolean showsAllChanges() {
    return showsAllChanges;
  }

  /** The whole of it as a condition. */
  public String condition() {
    return slow == null ? quick : quick + " AND " + slow;
  }

  String quick() {
    return quick;
  }

  @Nullable String slow() {
    return slow;
  }

  @Nullable String table() {
    return table;
  }

  long heldAtMicros() {
    return heldAtMicros;
  }

  long learntAtNanos() {
    return learntAtNanos;
  }

  void held(long transactionStartMicros) {
    heldAtMicros = transactionStartMicros;
    learntAtNanos = System.nanoTime();
  }
}
