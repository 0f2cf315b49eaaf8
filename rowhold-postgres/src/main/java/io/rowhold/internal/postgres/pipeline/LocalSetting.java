package io.rowhold.internal.postgres.pipeline;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * A setting of the server that is changed for one transaction at a time, so that nothing stays
 * behind on a pooled server connection. Its values are SQL.
 */
public final class LocalSetting {
  private static final String DEFAULT = "DEFAULT";

  private final String name;
  private @Nullable String atStart = DEFAULT;
  private @Nullable String applied = DEFAULT;
  private String wanted = DEFAULT;
  private boolean setInThisTransaction;

  LocalSetting(String name) {
    this.name = name;
  }

  /** Null asks for the server's default. */
  public void want(@Nullable String value) {
    wanted = requireNonNullElse(value, DEFAULT);
  }

  /** Notes the value that the session has been given, null being one that is unknown. */
  public void noteSessionValue(@Nullable String value) {
    atStart = value;
    applied = value;
  }

  void noteWantedForSession() {
    noteSessionValue(wanted);
  }

  boolean wantsDefault() {
    return wanted.equals(DEFAULT);
  }

  boolean isApplied() {
    return wanted.equals(applied);
  }

  /** What follows the word SET. */
  String assignment() {
    return name + " = " + wanted;
  }

  void markSent() {
    setInThisTransaction |= !isApplied();
    applied = wanted;
  }

  /** A rollback to a savepoint, or a native statement, may have changed it. */
  void doubt() {
    if (setInThisTransaction) {
      applied = null;
    }
  }

  void endTransaction() {
    applied = atStart;
    setInThisTransaction = false;
  }
}
