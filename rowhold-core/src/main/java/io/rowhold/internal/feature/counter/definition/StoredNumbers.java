package io.rowhold.internal.feature.counter.definition;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Binding;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes the SQL that reads the series and the number of each row in a counter's FOR column. */
public final class StoredNumbers {
  private static final String NO_TEXT = "CAST('' AS VARCHAR)";

  private final CounterDefinition counter;
  private final Supplier<SqlWriter> writer;
  private final String table;
  private final String column;
  private final boolean parsed;
  private final String number;
  private final String period;
  private final List<String> scopes;

  /**
   * Prepares the expressions.
   *
   * @param parsed whether the column's values are read as text
   * @param scopes the SQL for each value of a row's series
   * @param day the SQL for the day in the BY column, if there is one
   */
  public StoredNumbers(
      CounterDefinition counter,
      Supplier<SqlWriter> writer,
      boolean parsed,
      List<String> scopes,
      @Nullable String day) {
    this.scopes = scopes;
    CounterStatement.TableColumn target = requireNonNull(counter.target());
    this.counter = counter;
    this.writer = writer;
    this.table = writer.get().name(target.table()).toSql().text();
    this.column = quote(target.column(), writer);
    this.parsed = parsed;
    FormatSql text = new FormatSql(counter, column, writer);
    this.number = parsed ? text.number() : "CAST(" + column + " AS BIGINT)";
    if (counter.period() == null) {
      this.period = NO_TEXT;
    } else if (counter.format() != null) {
      this.period = text.period(counter.period());
    } else {
      this.period =
          "LEFT(TO_CHAR(" + day + ", 'YYYY-MM-DD'), " + Series.periodLength(counter.period()) + ")";
    }
  }

  public static StoredNumbers of(CounterDefinition counter, Connection connection)
      throws SQLException {
    CounterStatement.TableColumn target = requireNonNull(counter.target());
    Table table = connection.tables().get(target.table());
    Supplier<SqlWriter> writer = connection.engine().ownSchema()::writer;
    Name date = counter.dateColumn();
    return new StoredNumbers(
        counter,
        writer,
        counter.format() != null || Binding.column(table, target.column()).type().isText(),
        Scopes.columns(counter, connection).stream()
            .map(scope -> Scopes.folded(scope, writer))
            .toList(),
        date == null
            ? null
            : connection
                .engine()
                .counters()
                .day(quote(date, writer), Binding.column(table, date).type(), counter.zone()));
  }

  /** Spells the values of these expressions as {@link Series#key} does. */
  public static String scopeKey(List<String> values) {
    return values.stream()
        .map(
            value ->
                "REPLACE(REPLACE(CAST("
                    + value
                    + " AS VARCHAR), CHR(92), REPEAT(CHR(92), 2)), ',', CHR(92) || ',')")
        .reduce((left, right) -> left + " || ',' || " + right)
        .orElse(NO_TEXT);
  }

  public static String quote(Name name, Supplier<SqlWriter> writer) {
    return writer.get().name(name).toSql().text();
  }

  /**
   * Each row's scope, period and number. Where the text doesn't fit, that is in {@code unparsed}.
   */
  public String all() {
    return """
        SELECT scope, CASE WHEN number IS NULL THEN '' ELSE period END AS period, number,
          CASE WHEN number IS NULL THEN printed END AS unparsed
        FROM (
          SELECT %s AS scope, %s AS period, %s AS number, CAST(%s AS VARCHAR) AS printed
          FROM %s) parts
        WHERE scope IS NOT NULL AND printed IS NOT NULL
          AND (number IS NULL OR (number >= %s AND period IS NOT NULL))\
        """
        .formatted(scopeKey(scopes), period, number, column, table, counter.start());
  }

  /** The SQL for a row's number. */
  String number() {
    return number;
  }

  /** The SQL for a row's period. */
  String period() {
    return period;
  }

  /** The scope of the rows that pass a test, and how many there are of each. */
  public String countOfEach(String test) {
    return "SELECT scope, COUNT(*) FROM (SELECT "
        + scopeKey(scopes)
        + " AS scope FROM "
        + table
        + " WHERE "
        + test
        + ") found GROUP BY scope ORDER BY scope NULLS FIRST";
  }

  /** The scope, period and highest number of each series. */
  public String highestOfEach() {
    return "SELECT scope, period, MAX(number) AS last_value FROM (\n"
        + all()
        + ") numbers\nWHERE number IS NOT NULL GROUP BY scope, period";
  }

  /**
   * The highest number of one series, in at most one row. It adds the query's values to the list.
   */
  public String highestOf(Series series, List<Table.Column> scope, List<Object> values)
      throws SQLException {
    SqlWriter out = select(parsed ? "MAX(" + number + ")" : column, series, scope, values);
    if (!parsed) {
      // In the order of an index, both engines read one entry. For MAX, one reads the whole scope.
      out.text(" ORDER BY ");
      scope.stream()
          .filter(each -> !each.ignoresCase())
          .forEach(each -> out.name(each.name()).text(" DESC, "));
      out.text(column + " DESC FETCH FIRST 1 ROW ONLY");
    }
    return out.toSql().text();
  }

  /** Whether a row has that number in that series. */
  public static boolean holds(
      CounterDefinition counter, Connection connection, Series series, long number)
      throws SQLException {
    StoredNumbers stored = of(counter, connection);
    List<Object> values = new ArrayList<>();
    SqlWriter out = stored.select("1", series, Scopes.columns(counter, connection), values);
    out.text(
        " AND "
            + (stored.parsed ? stored.number : stored.column)
            + " = "
            + number
            + " FETCH FIRST 1 ROW ONLY");
    return !connection.engine().ownSchema().list(out.toSql().text(), values.toArray()).isEmpty();
  }

  private SqlWriter select(
      String what, Series series, List<Table.Column> scope, List<Object> values)
      throws SQLException {
    SqlWriter out = writer.get().text("SELECT " + what + " FROM " + table);
    Columns.matching(scope, series, out.text(" WHERE " + column + " IS NOT NULL"), writer, values);
    if (counter.period() != null) {
      out.text(" AND " + period + " = ?");
      values.add(series.period());
    }
    return out;
  }
}
