package io.rowhold.internal.h2;

import io.rowhold.internal.engine.CounterRow;
import io.rowhold.internal.engine.ScopeKeys;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings Rowhold's own tables from format version 1 to 2. Its DDL only adds, and the rows change in
 * one transaction. So after a crash it starts again.
 */
final class FormatUpgrade {
  private static final String OLD_COUNTERS =
      "SELECT "
          + String.join(", ", CounterRow.COLUMNS)
          + " FROM rowhold.counters WHERE origin IS NULL";

  private final EmbeddedConnection connection;
  private final EmbeddedOwnSchema sql;

  FormatUpgrade(EmbeddedConnection connection, EmbeddedOwnSchema sql) {
    this.connection = connection;
    this.sql = sql;
  }

  /** Before any other connection is made. */
  void run() throws SQLException {
    if (connection.catalog().find(QualifiedName.exact("rowhold", "counters")).isEmpty()) {
      return;
    }
    if (!sql.isInstalled()) {
      sql.runScript("upgrade.sql");
      sql.install();
    }
    for (@Nullable Object[] row : sql.list(OLD_COUNTERS)) {
      upgrade(CounterRow.of(row));
    }
  }

  private void upgrade(CounterRow counter) throws SQLException {
    long id = counter.number("id");
    String scopes = counter.text("scopes").replace(",", CounterRow.SEPARATOR);
    sql.write(
        "UPDATE rowhold.counters SET origin = id, scopes = ?, labels = ? WHERE id = ?",
        scopes,
        scopes,
        id);
    QualifiedName name = counter.table();
    if (name == null) {
      return;
    }
    Table table = connection.catalog().find(name).orElse(null);
    // If only its column is missing, as after a rename, the counter goes on refusing rows.
    if (table == null) {
      // A counter has outlasted its table. It keeps its values, as one with no FOR.
      sql.write("DELETE FROM rowhold.counters WHERE id = ? AND method = 'MAX'", id);
      sql.write(
          "UPDATE rowhold.counters SET table_schema = NULL, table_name = NULL, column_name = NULL, date_column = NULL, assign_on = NULL WHERE id = ?",
          id);
      return;
    }
    List<Boolean> caseBlind =
        Stream.of(scopes.split(CounterRow.SEPARATOR, -1))
            .map(
                scope ->
                    table.column(Name.exact(scope)).filter(Table.Column::ignoresCase).isPresent())
            .toList();
    if (caseBlind.contains(true)) {
      joinSpellings(id, caseBlind);
    }
  }

  /** Spellings that the table takes for one scope had a series each. The highest goes on. */
  private void joinSpellings(long id, List<Boolean> caseBlind) throws SQLException {
    List<@Nullable Object[]> rows =
        sql.list(
            "SELECT scope, period, last_value FROM rowhold.counter_values WHERE counter_id = ? ORDER BY last_value",
            id);
    sql.write("DELETE FROM rowhold.counter_values WHERE counter_id = ?", id);
    for (@Nullable Object[] row : rows) {
      List<String> scope = new ArrayList<>();
      for (String value : ScopeKeys.valuesIn(String.valueOf(row[0]))) {
        scope.add(
            caseBlind.get(scope.size())
                ? String.valueOf(
                    sql.list("SELECT UPPER(RTRIM(CAST(? AS VARCHAR)))", value).get(0)[0])
                : value);
      }
      sql.write(
          "MERGE INTO rowhold.counter_values KEY (counter_id, scope, period) VALUES (?, ?, ?, ?)",
          id,
          ScopeKeys.of(scope),
          row[1],
          row[2]);
    }
  }
}
