package io.rowhold.internal.feature.job.batch;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.OnConflict;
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
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one row of a table that a statement uses, if its text gives a whole unique key.
 *
 * @param values a parameter or a literal for each column
 */
record KeyedUse(Table table, List<Name> columns, List<Expression> values) {
  /** Empty unless it uses that table alone, by a key. An INSERT may give several. */
  static List<KeyedUse> of(Statement written, Table table) {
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
      return plain(table, inserted(insert, table));
    }
    return plain(table, Stream.ofNullable(match));
  }

  private static List<KeyedUse> plain(Table table, Stream<KeyMatch> matches) {
    return matches
        .filter(
            match ->
                match.values().stream()
                    .allMatch(
                        value ->
                            value instanceof Expression.Parameter
                                || value instanceof Expression.Literal))
        .filter(
            match ->
                match.columns().stream()
                    .allMatch(column -> isComparable(table.column(column).orElseThrow().type())))
        .map(match -> new KeyedUse(table, match.columns(), match.values()))
        .toList();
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

  /** The row that an upsert updates may have other values in any key but that of the conflict. */
  private static Stream<KeyMatch> inserted(DataStatement.Insert insert, Table table) {
    List<Name> named =
        insert.columns().isEmpty()
            ? table.columns().stream().map(Table.Column::name).toList()
            : insert.columns();
    if (!(insert.rows().body() instanceof Query.Values rows)
        || rows.rows().size() != 1
        || rows.rows().get(0).size() != named.size()) {
      return Stream.empty();
    }
    OnConflict conflict = insert.onConflict();
    Stream<List<Name>> keys = table.uniqueKeys().stream().filter(named::containsAll);
    if (conflict != null && conflict.updates()) {
      Set<Name> tested =
          Set.copyOf(conflict.columns().isEmpty() ? table.primaryKey() : conflict.columns());
      keys = keys.filter(key -> tested.equals(Set.copyOf(key)));
    }
    return keys.map(
        key ->
            new KeyMatch(
                key,
                key.stream().map(column -> rows.rows().get(0).get(named.indexOf(column))).toList(),
                true));
  }

  private static boolean isComparable(DataType type) {
    return type.isExactNumber()
        || type.isText()
        || type.kind() == DataType.Kind.DATE
        || type.kind() == DataType.Kind.UUID;
  }
}
