package io.rowhold.internal.sql.tree;

/** The SHOW statements that Rowhold answers. */
public enum Show implements Statement {
  TABLES,
  PROCEDURES,
  CONNECTIONS,
  CURSORS,
  LOCKS,
  COUNTERS,
  JOBS
}
