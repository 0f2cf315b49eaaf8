package io.rowhold.internal.feature.procedure.ir;

import io.rowhold.internal.sql.condition.Position;
import org.jspecify.annotations.Nullable;

/**
 * A loop, whose steps are those from its head to before its end.
 *
 * @param keyword FOR, WHILE, REPEAT or LOOP
 * @param rows the cursor of a FOR loop
 */
public record Loop(
    String keyword, Position position, Label head, Label end, @Nullable CursorDeclaration rows) {
  public boolean contains(int address) {
    return address >= head.address() && address < end.address();
  }
}
