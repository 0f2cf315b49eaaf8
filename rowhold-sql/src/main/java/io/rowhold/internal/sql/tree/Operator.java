package io.rowhold.internal.sql.tree;

/** The binary operators whose meaning Rowhold knows. */
public enum Operator {
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  DIVIDE("/"),
  MODULO("%"),
  CONCATENATE("||"),
  EQUAL("="),
  NOT_EQUAL("<>"),
  LESS("<"),
  LESS_OR_EQUAL("<="),
  GREATER(">"),
  GREATER_OR_EQUAL(">="),
  DISTINCT_FROM("IS DISTINCT FROM"),
  /** Of two rows, each a start with an end or a length. Binding turns it into comparisons. */
  OVERLAPS("OVERLAPS");

  private final String sql;

  Operator(String sql) {
    this.sql = sql;
  }

  public String sql() {
    return sql;
  }

  public boolean isComparison() {
    return compareTo(EQUAL) >= 0;
  }

  public boolean isArithmetic() {
    return compareTo(MODULO) <= 0;
  }
}
