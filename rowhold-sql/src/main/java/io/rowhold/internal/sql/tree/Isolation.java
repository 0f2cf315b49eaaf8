package io.rowhold.internal.sql.tree;

/** The isolation levels. REPEATABLE READ is RR. */
public enum Isolation {
  /** RR, and a key that is found absent stays so. */
  SERIALIZABLE,
  RR,
  CS,
  RC,
  RU;

  /** Whether what a transaction has read stays as it is until the transaction ends. */
  public boolean repeatsReads() {
    return this == SERIALIZABLE || this == RR;
  }
}
