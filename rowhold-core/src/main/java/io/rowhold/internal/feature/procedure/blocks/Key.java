package io.rowhold.internal.feature.procedure.blocks;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.eval.Computation;
import io.rowhold.internal.statement.eval.Evaluator;
import io.rowhold.internal.support.value.Conversions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes the values that a statement gives some columns, such that those which the engine takes
 * for equal are.
 */
final class Key {
  private static final Object[] NO_ROW = {};

  private final List<Computation> parts;
  private final List<DataType> types;

  private Key(List<Computation> parts, List<DataType> types) {
    this.parts = parts;
    this.types = types;
  }

  /**
   * Null unless Java can compute and compare each.
   *
   * @param values bound, over the statement's own list of values
   * @param types those of the columns
   */
  static @Nullable Key of(List<Expression> values, List<DataType> types) {
    List<Computation> parts = new ArrayList<>();
    for (Expression value : values) {
      Computation part = Evaluator.compileForUsualValues(value, column -> null).orElse(null);
      if (part == null || !isComparable(DataType.of(part.kind()), types.get(parts.size()))) {
        return null;
      }
      parts.add(part);
    }
    return new Key(parts, types);
  }

  static List<DataType> typesOf(Table table, List<Name> columns) {
    return columns.stream().map(column -> table.column(column).orElseThrow().type()).toList();
  }

  /** A statement whose key has a NULL finds no row, and is left to the routine. */
  RowId of(@Nullable Object[] values) throws Halt {
    try {
      RowId key = compute(values);
      if (key == null) {
        throw Halt.forRoutine();
      }
      return key;
    } catch (SQLException e) {
      throw Halt.forRoutine();
    }
  }

  /** Null if one of the values is. */
  @Nullable RowId compute(@Nullable Object[] values) throws SQLException {
    Object[] key = new Object[parts.size()];
    for (int i = 0; i < key.length; i++) {
      Object value = parts.get(i).compute(NO_ROW, values);
      if (value == null) {
        return null;
      }
      key[i] =
          value instanceof String text
              ? comparable(text, types.get(i))
              : Conversions.convert(value, types.get(i));
    }
    return new RowId(key);
  }

  /** Whether the blanks that end other text count depends on the types on both sides. */
  private static String comparable(String text, DataType column) throws GiveUp {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    GiveUp.when(
        end < text.length() && column.kind() != DataType.Kind.CHAR, "a key ends in a blank");
    return text.substring(0, end);
  }

  private static boolean isComparable(DataType value, DataType column) {
    return value.kind() == DataType.Kind.UNKNOWN
        || (value.isExactNumber() && column.isExactNumber())
        || (value.isText() && column.isText())
        || (value.kind() == column.kind()
            && (column.isDateOrTime()
                || column.kind() == DataType.Kind.UUID
                || column.kind() == DataType.Kind.BOOLEAN));
  }
}
