package io.rowhold.internal.feature.procedure.blocks;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Nodes;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The slots that a bound tree reads, as a list of values of its own.
 *
 * @param tree with each parameter's index pointing into that list
 */
@SuppressWarnings("ArrayRecordComponent") // None is compared.
public record Operands<T>(T tree, int[] slots, List<DataType> types) {
  @SuppressWarnings("unchecked") // Only parameters are replaced, and by parameters.
  public static <T> Operands<T> of(T bound) {
    List<Expression.Parameter> read =
        Nodes.find(bound, Expression.Parameter.class).stream().distinct().toList();
    T tree =
        (T)
            Nodes.rewrite(
                bound,
                node ->
                    node instanceof Expression.Parameter parameter
                        ? new Expression.Parameter(read.indexOf(parameter), parameter.type())
                        : null);
    return new Operands<>(
        tree,
        read.stream().mapToInt(Expression.Parameter::index).toArray(),
        read.stream()
            .map(
                parameter ->
                    parameter.type().kind() == DataType.Kind.UNKNOWN
                        ? DataType.TEXT
                        : parameter.type())
            .toList());
  }

  /** Picks them from all the values that the bound tree's parameters point into. */
  public @Nullable Object[] from(@Nullable Object[] all) {
    return Arrays.stream(slots).mapToObj(slot -> all[slot]).toArray();
  }

  /** Null if one of them is not known yet. */
  @Nullable Object @Nullable [] in(Pass pass) {
    @Nullable Object[] values = new Object[slots.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = pass.values[slots[i]];
      if (Pass.isUnknown(values[i])) {
        return null;
      }
    }
    return values;
  }

  boolean areKnownIn(Pass pass) {
    for (int slot : slots) {
      if (Pass.isUnknown(pass.values[slot])) {
        return false;
      }
    }
    return true;
  }
}
