package io.rowhold.internal.feature.procedure.ir;

/** The address of a step. It is set once, since a jump may be compiled before its target. */
public final class Label {
  private int address = -1;

  public int address() {
    return address;
  }

  void placeAt(int step) {
    address = step;
  }

  @Override
  public String toString() {
    return "@" + address;
  }
}
