package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.parse.EngineToken;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the columns of a table get a value that a statement doesn't give, as the engine's SQL.
 *
 * @param formulas of the generated columns
 */
public record ColumnSources(Map<Name, String> defaults, Map<Name, String> formulas) {
  public static final ColumnSources NONE = new ColumnSources(Map.of(), Map.of());

  /** Gives the value of a column that a formula uses. */
  interface Operands {
    Expression of(Table.Column column) throws SQLException;
  }

  /** The default, which is NULL if there is none. */
  Expression usual(Name column) {
    String text = defaults.get(column);
    return text == null
        ? new Expression.Literal(null, DataType.UNKNOWN)
        : new Expression.Opaque(List.of(text), List.of());
  }

  /** What a generated column is going to hold. Null for any other column. */
  @Nullable Expression generated(Table table, Name column, Operands operands) throws SQLException {
    String formula = formulas.get(column);
    if (formula == null) {
      return null;
    }
    Set<Name> named =
        EngineToken.allOf(formula).orElse(List.of()).stream()
            .flatMap(token -> Stream.ofNullable(token.name()))
            .collect(Collectors.toSet());
    List<String> text = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    String before = "(SELECT " + formula + " FROM (SELECT 0 AS rowhold_none";
    for (Table.Column used : table.columns()) {
      if (named.contains(used.name()) && !used.name().equals(column)) {
        text.add(before + ", ");
        values.add(new Expression.Cast(operands.of(used), used.type()));
        before = " AS \"" + used.name().folded().replace("\"", "\"\"") + "\"";
      }
    }
    text.add(before + ") rowhold_new)");
    return new Expression.Opaque(text, values);
  }
}
