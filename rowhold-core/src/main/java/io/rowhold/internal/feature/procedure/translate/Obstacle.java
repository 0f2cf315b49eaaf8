package io.rowhold.internal.feature.procedure.translate;

/** Says why a routine can't do a step. The reason completes "line 7 ...". */
public final class Obstacle extends Exception {
  private static final long serialVersionUID = 1;

  Obstacle(String reason) {
    super(reason, null, false, false);
  }

  static void when(boolean inTheWay, String reason) throws Obstacle {
    if (inTheWay) {
      throw new Obstacle(reason);
    }
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
