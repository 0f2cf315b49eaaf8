package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.tree.Statement;

/**
 * A statement and the text that it was read from.
 *
 * @param text as written, without its closing semicolon
 * @param placeholderCount how many {@code ?} it has
 */
public record ParsedStatement(Statement statement, String text, int placeholderCount) {
  /** Leaves out the text, which may hold a password. */
  @Override
  public String toString() {
    return statement.getClass().getSimpleName();
  }
}
