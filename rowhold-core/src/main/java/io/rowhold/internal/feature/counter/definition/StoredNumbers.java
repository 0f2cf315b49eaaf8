package io.rowhold.internal.feature.counter.definition;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.engine.ScopeKeys;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Binding;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
  private final String scope;
  private final String day;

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
    this.counter = counter;
    this.writer = writer;
    this.table = writer.get().name(counter.table()).toSql().text();
    this.column = quote(requireNonNull(counter.target()).column(), writer);
    this.parsed = parsed;
    this.scope = ScopeKeys.sql(scopes);
    this.day = requireNonNullElse(day, "CAST(NULL AS DATE)");
    List<FormatSql> texts =
        counter.readFormats().stream()
            .map(format -> new FormatSql(format, counter.scopes(), column, writer))
            .toList();
    this.number =
        parsed ? firstThatFits(texts, FormatSql::number, "") : "CAST(" + column + " AS BIGINT)";
    if (counter.period() == null) {
      this.period = NO_TEXT;
    } else {
      String last = texts.get(texts.size() - 1).period(counter.reset(), this.day);
      this.period =
          texts.size() == 1
              ? last
              : firstThatFits(
                  texts.subList(0, texts.size() - 1),
                  text -> text.period(counter.reset(), this.day),
                  " ELSE " + last);
    }
  }

  public static StoredNumbers of(CounterDefinition counter, Connection connection)
      throws SQLException {
    Table table = connection.tables().get(counter.table());
    Supplier<SqlWriter> writer = connection.engine().ownSchema()::writer;
    Name date = counter.dateColumn();
    return new StoredNumbers(
        counter,
        writer,
        counter.format() != null || Columns.numbered(counter, connection).type().isText(),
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

  public static String quote(Name name, Supplier<SqlWriter> writer) {
    return writer.get().name(name).toSql().text();
  }

  public String table() {
    return table;
  }

  /**
   * Each row's scope, period and number. Where the text doesn't fit, that is in {@code unparsed}.
   */
  public String all() {
    return """
        SELECT scope, CASE WHEN number IS NULL THEN '' ELSE period END AS period, number,
          CASE WHEN number IS NULL THEN printed END AS unparsed FROM (
        SELECT %s AS scope, %s AS period, %s AS number, CAST(%s AS VARCHAR) AS printed FROM %s OFFSET 0 ROWS) parts
        WHERE scope IS NOT NULL AND printed IS NOT NULL AND (number IS NULL OR (number >= %s AND period IS NOT NULL))\
        """
        .formatted(scope, period, number, column, table, counter.start());
  }

  /**
   * The scope, period, number and day of each row that is in a series, and further values as
   * field_0 and so on.
   *
   * @param rows what follows FROM
   */
  public String numbered(String rows, List<String> fields) {
    String more =
        IntStream.range(0, fields.size())
            .mapToObj(i -> ", " + fields.get(i) + " AS field_" + i)
            .collect(Collectors.joining());
    return "SELECT * FROM (SELECT %s AS scope, %s AS period, %s AS number, %s AS dated%s FROM %s OFFSET 0 ROWS) parts WHERE scope IS NOT NULL AND period IS NOT NULL AND number >= %s"
        .formatted(scope, period, number, day, more, rows, counter.start());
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
        + scope
        + " AS scope FROM "
        + table
        + " WHERE "
        + test
        + ") found GROUP BY scope ORDER BY scope NULLS FIRST";
  }

  /** The scope, period and highest number of each series. */
  public String highestOfEach() {
    return "SELECT scope, period, MAX(number) AS last_value FROM (\n"
        + numbered(table, List.of())
        + ") numbers GROUP BY scope, period";
  }

  /** A stored value that another definition would read otherwise, in at most one row. */
  public String misreadBy(StoredNumbers other) {
    return "SELECT %s FROM %s WHERE %s IS NOT NULL AND (%3$s <> %s OR %s <> %s) FETCH FIRST 1 ROW ONLY"
        .formatted(column, table, number, other.number, period, other.period);
  }

  /**
   * The highest number of one series, in at most one row. It adds the query's values to the list.
   */
  public String highestOf(Series series, List<Table.Column> columns, List<Object> values)
      throws SQLException {
    SqlWriter out = select(parsed ? "MAX(" + number + ")" : column, series, columns, values);
    if (!parsed) {
      // In the order of an index, both engines read one entry. For MAX, one reads the whole scope.
      out.text(" ORDER BY ");
      columns.stream()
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
      String what, Series series, List<Table.Column> columns, List<Object> values)
      throws SQLException {
    SqlWriter out = writer.get().text("SELECT " + what + " FROM " + table);
    Columns.matching(
        columns, series, out.text(" WHERE " + column + " IS NOT NULL"), writer, values);
    if (counter.period() != null) {
      out.text(" AND " + period + " = ?");
      values.add(series.period());
    }
    return out;
  }

  private static String firstThatFits(
      List<FormatSql> texts, Function<FormatSql, String> part, String otherwise) {
    return texts.stream()
        .map(text -> " WHEN " + text.fits() + " THEN " + part.apply(text))
        .collect(Collectors.joining("", "CASE", otherwise + " END"));
  }
}
