package io.rowhold.internal.feature.counter.definition;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.List;

/**
 * Keeps a FORMAT from printing one text in two scopes, as {@code {shop}{N}} would for shop 1 and
 * shop 11. The pieces of varying width need a separator between them, which is the first literal
 * character that is no digit. Only the last scope may hold its own separator.
 */
final class Separators {
  private static final int NONE = -1;

  private Separators() {}

  /** Whether each piece of varying width is set apart from the one before. */
  static boolean suffice(Format format, long maximum) {
    boolean open = false;
    for (Format.Piece piece : format.pieces()) {
      if (piece instanceof Format.ScopeValue
          || (piece instanceof Format.Digits digits
              && Long.toString(maximum).length() > digits.width())) {
        if (open) {
          return false;
        }
        open = true;
      } else if (separatorIn(piece) != NONE) {
        open = false;
      }
    }
    return true;
  }

  /** Refuses a scope value whose end couldn't be told. A date or a UUID has a fixed width. */
  static void check(
      CounterDefinition counter, Format format, List<String> scope, List<Table.Column> columns)
      throws SQLException {
    int earlier = NONE;
    int separator = NONE;
    for (Format.Piece piece : format.pieces()) {
      if (piece instanceof Format.ScopeValue value) {
        if (earlier != NONE
            && separator != NONE
            && scope.get(earlier).indexOf(separator) >= 0
            && (counter.target() == null || !hasFixedWidth(columns.get(earlier)))) {
          throw Condition.INVALID_VALUE.error(
              "The counter "
                  + counter.name()
                  + " could print the same value in two scopes, since "
                  + ValueText.quote(scope.get(earlier))
                  + " holds the "
                  + ValueText.quote(Character.toString(separator))
                  + " that follows it in the FORMAT. Use another value or separator.");
        }
        earlier = value.index();
        separator = NONE;
      } else if (separator == NONE) {
        separator = separatorIn(piece);
      }
    }
  }

  private static boolean hasFixedWidth(Table.Column column) {
    return column.type().kind() == DataType.Kind.DATE || column.type().kind() == DataType.Kind.UUID;
  }

  private static int separatorIn(Format.Piece piece) {
    return piece instanceof Format.Literal literal
        ? literal.text().codePoints().filter(c -> c < '0' || c > '9').findFirst().orElse(NONE)
        : NONE;
  }
}
