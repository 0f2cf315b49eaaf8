package io.rowhold.internal.sql.tree;

import org.jspecify.annotations.Nullable;

/** Teradata's settings that belong to no transaction. */
public sealed interface SessionSetting extends Statement {
  /** Names the schema where bare names are made, and looked for first. */
  record Database(Name schema) implements SessionSetting {}

  /**
   * SET TIME ZONE, as the engine is told it in each mode.
   *
   * @param inTeradata null if Teradata mode knows no such zone
   */
  record TimeZone(NativeStatement inAnsi, @Nullable NativeStatement inTeradata)
      implements SessionSetting {}

  /** A query band, an account, a space limit or the like. It has no effect. */
  record Tuning() implements SessionSetting {}
}
