package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.sql.tree.QualifiedName;
import org.jspecify.annotations.Nullable;

/**
 * What keeps a line from a quicker way.
 *
 * @param procedure the one that the line is in, unless that is the loop's own
 * @param reason completes "line 7 ..."
 */
public record Remark(@Nullable QualifiedName procedure, int line, String reason) {
  public Remark because(String other) {
    return new Remark(procedure, line, other);
  }

  @Override
  public String toString() {
    return "line " + line + (procedure == null ? "" : " of " + procedure) + " " + reason;
  }
}
