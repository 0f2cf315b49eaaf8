package io.rowhold.agreement;

import java.util.List;

/**
 * What an engine made of a statement.
 *
 * @param state its SQLSTATE
 * @param lines its rows or count, and what the written tables then held; or an error's message
 */
record Answer(String state, List<String> lines) {
  static final String SUCCESS = "00000";

  boolean succeeded() {
    return state.equals(SUCCESS);
  }

  /** Of what the engine lacks, or of what is over one of its limits. */
  boolean isRefusal() {
    return state.equals("42T09") || state.equals("54000");
  }

  /**
   * Whether a write's rows were at fault: too many for one target, too large, or against a
   * constraint.
   */
  boolean blamesRows() {
    return state.equals("21000")
        || state.equals("22003")
        || state.startsWith("23")
        || state.equals("44000");
  }
}
