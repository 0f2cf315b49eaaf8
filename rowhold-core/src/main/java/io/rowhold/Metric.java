package io.rowhold;

import io.rowhold.internal.support.observe.Topic;
import java.util.Locale;

/**
 * Totals of all sessions since Rowhold was loaded. Each only grows, and any thread may read it. For
 * Micrometer:
 *
 * <pre>{@code
 * for (Metric metric : Metric.values()) {
 *   FunctionCounter.builder(metric.meterName(), metric, Metric::total).register(registry);
 * }
 * }</pre>
 */
public enum Metric {
  /** Statements that programs have run, with those that failed. */
  STATEMENTS,
  /** Statements that have failed. */
  STATEMENT_FAILURES,
  /** The time in statements. */
  STATEMENT_SECONDS,
  /** Blocks of rows that cursors, loops and jobs have read or written. */
  BLOCKS,
  /** The rows in those blocks. */
  BLOCK_ROWS,
  /** The time in those blocks. */
  BLOCK_SECONDS,
  /** Numbers that Rowhold has drawn from counters, with those that a rollback gave back. */
  NUMBERS_DRAWN,
  /** The time in draws. */
  DRAW_SECONDS,
  /** Waits for a lock or for a queue's row that have ended. */
  WAITS,
  /** The time in those waits. */
  WAIT_SECONDS,
  /** Times that Rowhold has undone work and done it again. */
  RETRIES;

  /** Returns a name such as {@code rowhold.statement.failures}. */
  public String meterName() {
    return "rowhold." + name().toLowerCase(Locale.ROOT).replace('_', '.');
  }

  /** Returns the total so far. */
  public double total() {
    return switch (this) {
      case STATEMENTS -> Topic.STATEMENT.totals().count();
      case STATEMENT_FAILURES -> Topic.STATEMENT.totals().failures();
      case STATEMENT_SECONDS -> Topic.STATEMENT.totals().seconds();
      case BLOCKS -> Topic.BLOCK.totals().count();
      case BLOCK_ROWS -> Topic.BLOCK.totals().amount();
      case BLOCK_SECONDS -> Topic.BLOCK.totals().seconds();
      case NUMBERS_DRAWN -> Topic.DRAW.totals().amount();
      case DRAW_SECONDS -> Topic.DRAW.totals().seconds();
      case WAITS -> Topic.WAIT.totals().count();
      case WAIT_SECONDS -> Topic.WAIT.totals().seconds();
      case RETRIES -> Topic.RETRY.totals().count();
    };
  }
}
