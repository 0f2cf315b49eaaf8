package io.rowhold.internal.feature.procedure.ir;

/** Where a run stands: before the step at an address. Past the last step, the run is over. */
public record Place(int address, Nest nest) {
  public Place at(int other) {
    return new Place(other, nest);
  }

  public Place next() {
    return at(address + 1);
  }
}
