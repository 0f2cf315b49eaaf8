package io.rowhold.internal.feature.counter.definition;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Traits;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * The columns that a counter's scope values belong to. Values that they take for equal share a
 * series.
 */
public final class Scopes {
  private Scopes() {}

  /** The columns whose types the scope values have, or none. */
  public static List<Table.Column> columns(CounterDefinition counter, Connection connection)
      throws SQLException {
    if (counter.scopes().isEmpty()) {
      return List.of();
    }
    List<Table.Column> own =
        counter.target() == null ? storedKey(counter, connection) : inTarget(counter, connection);
    return agreeing(own, storedKey(counter, connection));
  }

  /** The key by which a COLUMN counter finds the parent row of a scope. */
  public static List<Table.Column> parentKey(CounterDefinition counter, Connection connection)
      throws SQLException {
    List<Table.Column> key = storedKey(counter, connection);
    return key.stream().anyMatch(Table.Column::ignoresCase)
        ? agreeing(key, inTarget(counter, connection))
        : key;
  }

  /** A value as its series spells it. Beyond ASCII, only the engine knows its own upper case. */
  public static String folded(String value, Table.Column column, Connection connection)
      throws SQLException {
    if (!column.ignoresCase()) {
      return value;
    }
    int end = value.length();
    while (end > 0 && value.charAt(end - 1) == ' ') {
      end--;
    }
    return upper(value.substring(0, end), connection);
  }

  /** The SQL for the same, of a column's own values. */
  public static String folded(Table.Column column, Supplier<SqlWriter> writer) {
    String name = StoredNumbers.quote(column.name(), writer);
    return column.ignoresCase() ? "UPPER(RTRIM(" + name + "))" : name;
  }

  static String upper(String value, Connection connection) throws SQLException {
    return value.chars().allMatch(character -> character < 0x80)
        ? value.toUpperCase(Locale.ROOT)
        : String.valueOf(
            connection
                .engine()
                .ownSchema()
                .list("SELECT UPPER(CAST(? AS VARCHAR))", value)
                .get(0)[0]);
  }

  private static List<Table.Column> inTarget(CounterDefinition counter, Connection connection)
      throws SQLException {
    return counter.target() == null
        ? List.of()
        : Columns.of(connection.tables().get(counter.target().table()), counter.scopes());
  }

  private static List<Table.Column> storedKey(CounterDefinition counter, Connection connection)
      throws SQLException {
    return counter.method() instanceof CounterStatement.UsingColumn using
        ? Columns.parentKey(counter, connection.tables().get(using.column().table()))
        : List.of();
  }

  /** Case is ignored only where both tables of a COLUMN counter do so. */
  private static List<Table.Column> agreeing(
      List<Table.Column> columns, List<Table.Column> others) {
    List<Table.Column> agreed = new ArrayList<>();
    for (Table.Column column : columns) {
      boolean overruled =
          column.ignoresCase() && !others.isEmpty() && !others.get(agreed.size()).ignoresCase();
      agreed.add(
          overruled
              ? new Table.Column(
                  column.name(),
                  column.type(),
                  column.notNull(),
                  column.hasDefault(),
                  column.partitions(),
                  column.guarded(),
                  column.traits().without(Traits.Trait.NOT_CASESPECIFIC))
              : column);
    }
    return agreed;
  }
}
