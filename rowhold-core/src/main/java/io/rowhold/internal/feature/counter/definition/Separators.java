package io.rowhold.internal.feature.counter.definition;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.DrawErrors;
import io.rowhold.internal.engine.routine.Drawing;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.ArrayList;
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
    for (Drawing.Piece piece : format.pieces()) {
      if (piece instanceof Drawing.ScopeValue
          || (piece instanceof Drawing.Digits digits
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

  /**
   * Those that a scope's value must not hold, or its end couldn't be told. A date or a UUID has a
   * fixed width.
   */
  static List<Drawing.Separator> of(CounterDefinition counter, List<Table.Column> columns) {
    List<Drawing.Separator> separators = new ArrayList<>();
    int earlier = NONE;
    int separator = NONE;
    for (Drawing.Piece piece : counter.readFormats().get(0).pieces()) {
      if (piece instanceof Drawing.ScopeValue value) {
        if (earlier != NONE
            && separator != NONE
            && counter.scopes().size() > 1
            && (counter.target() == null || !hasFixedWidth(columns.get(earlier)))) {
          separators.add(new Drawing.Separator(earlier, Character.toString(separator)));
        }
        earlier = value.index();
        separator = NONE;
      } else if (separator == NONE) {
        separator = separatorIn(piece);
      }
    }
    return separators;
  }

  static void check(CounterDefinition counter, List<String> scope, List<Table.Column> columns)
      throws SQLException {
    for (Drawing.Separator separator : of(counter, columns)) {
      String value = scope.get(separator.scope());
      if (value.contains(separator.text())) {
        throw DrawErrors.holdsSeparator(counter.name(), ValueText.quote(value), separator.text());
      }
    }
  }

  private static boolean hasFixedWidth(Table.Column column) {
    return column.type().kind() == DataType.Kind.DATE || column.type().kind() == DataType.Kind.UUID;
  }

  private static int separatorIn(Drawing.Piece piece) {
    return piece instanceof Drawing.Text literal
        ? literal.text().codePoints().filter(c -> c < '0' || c > '9').findFirst().orElse(NONE)
        : NONE;
  }
}
