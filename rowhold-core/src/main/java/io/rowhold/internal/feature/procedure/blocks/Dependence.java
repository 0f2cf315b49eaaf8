package io.rowhold.internal.feature.procedure.blocks;

import io.rowhold.internal.feature.procedure.translate.Footprint;
import io.rowhold.internal.feature.procedure.translate.Remark;

/** Says why the turns of a loop can't be run as a block. */
final class Dependence extends Exception {
  private static final long serialVersionUID = 1;

  private final transient Remark remark;

  /** The reason completes "line 7 ...". */
  Dependence(Remark line, String reason) {
    super(reason, null, false, false);
    this.remark = line.because(reason);
  }

  static void when(boolean inTheWay, Footprint of, String reason) throws Dependence {
    if (inTheWay) {
      throw new Dependence(of.line(), reason);
    }
  }

  Remark remark() {
    return remark;
  }
}
