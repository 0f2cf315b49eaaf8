package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.tree.QualifiedName;
import org.jspecify.annotations.Nullable;

/** A statement that is for the {@code rowhold} command itself, and never reaches a session. */
public sealed interface ShellCommand {
  /** {@code START 'file'} */
  record Start(String file) implements ShellCommand {}

  /** {@code INFO table} */
  record Info(QualifiedName table) implements ShellCommand {}

  /** {@code HELP [topic]}. The topic is in upper case, or empty. */
  record Help(String topic) implements ShellCommand {}

  /** {@code EXIT} or {@code QUIT} */
  record Exit() implements ShellCommand {}

  /** {@code \dt} and its kin. The pattern is psql's, or empty. */
  record Listing(Kind kind, String pattern) implements ShellCommand {}

  /** {@code \x}. Null turns it on if it is off, and else off. */
  record Expand(@Nullable Expansion expansion) implements ShellCommand {}

  /** {@code \pset pager} */
  record Page(boolean on) implements ShellCommand {}

  /** {@code \e [file]} */
  record Edit(@Nullable String file) implements ShellCommand {}

  /** What a listing has. */
  enum Kind {
    TABLE_OR_VIEW,
    TABLE,
    VIEW,
    PROCEDURE
  }

  /** When a result has a line for each column. */
  enum Expansion {
    OFF,
    ON,
    AUTO
  }
}
