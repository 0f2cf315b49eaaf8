package io.rowhold.internal.feature.job.batch;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.KeyMatch;
import io.rowhold.internal.support.value.Conversions;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The one row of a table that a statement uses, if its text gives a whole unique key.
 *
 * @param values a parameter or a literal for each column
 */
record KeyedUse(Table table, List<Name> columns, List<Expression> values) {
  /** Null unless it reads or writes that table alone, by one key that it leaves as it is. */
  static @Nullable KeyedUse of(Statement written, Table table) {
    Object statement =
        Nodes.rewrite(
            written,
            node ->
                node instanceof Expression.Placeholder given
                    ? new Expression.Parameter(given.index(), DataType.UNKNOWN)
                    : null);
    KeyMatch match = null;
    if (statement instanceof DataStatement.Select select
        && Nodes.find(select, Source.class).size() == 1
        && select.query().body() instanceof Query.Select body
        && body.from().size() == 1
        && body.from().get(0) instanceof Source.Named named) {
      match = KeyMatch.find(table, named.exposedName(), body.where());
    } else if (statement instanceof DataStatement.Update update) {
      match = KeyMatch.find(table, update.table().exposedName(), update.where());
    } else if (statement instanceof DataStatement.Delete delete) {
      match = KeyMatch.find(table, delete.table().exposedName(), delete.where());
    } else if (statement instanceof DataStatement.Insert insert) {
      match = inserted(insert, table);
    }
    boolean plain =
        match != null
            && match.values().stream()
                .allMatch(
                    value ->
                        value instanceof Expression.Parameter
                            || value instanceof Expression.Literal)
            && match.columns().stream()
                .allMatch(column -> isComparable(table.column(column).orElseThrow().type()));
    return plain ? new KeyedUse(table, requireNonNull(match).columns(), match.values()) : null;
  }

  /**
   * Equal for all values that may mean the same row, and perhaps for some more. Null if that can't
   * be told.
   */
  @Nullable List<Object> key(@Nullable Object[] given) {
    List<Object> key = new ArrayList<>();
    for (Expression part : values) {
      Object value =
          part instanceof Expression.Parameter parameter
              ? given[parameter.index()]
              : ((Expression.Literal) part).value();
      DataType type = table.column(columns.get(key.size())).orElseThrow().type();
      if (value == null || (type.isText() && !(value instanceof String))) {
        return null;
      }
      try {
        Object fitted =
            type.isText()
                ? ((String) value).strip().toUpperCase(Locale.ROOT)
                : Conversions.convert(value, type);
        key.add(fitted instanceof BigDecimal number ? number.stripTrailingZeros() : fitted);
      } catch (SQLException unfit) {
        return null;
      }
    }
    return key;
  }

  /** With a second unique key, an upsert might update another row. */
  private static @Nullable KeyMatch inserted(DataStatement.Insert insert, Table table) {
    List<Name> named =
        insert.columns().isEmpty()
            ? table.columns().stream().map(Table.Column::name).toList()
            : insert.columns();
    List<Name> key = table.primaryKey();
    if (!(insert.rows().body() instanceof Query.Values rows)
        || rows.rows().size() != 1
        || rows.rows().get(0).size() != named.size()
        || key.isEmpty()
        || !named.containsAll(key)
        || (insert.onConflict() != null && table.uniqueKeys().size() > 1)) {
      return null;
    }
    return new KeyMatch(
        key,
        key.stream().map(column -> rows.rows().get(0).get(named.indexOf(column))).toList(),
        true);
  }

  private static boolean isComparable(DataType type) {
    return type.isExactNumber()
        || type.isText()
        || type.kind() == DataType.Kind.DATE
        || type.kind() == DataType.Kind.UUID;
  }
}
