package io.rowhold.internal.feature.counter.definition;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.OwnSchema;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.render.SqlWriter;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of a counter's table, as its series has it.
 *
 * @param day null without BY
 * @param fields whatever else was asked for
 */
public record NumberedRow(
    Series series, long number, @Nullable LocalDate day, List<@Nullable Object> fields) {
  /** From a row of {@link StoredNumbers#numbered}. */
  public static NumberedRow of(CounterDefinition counter, @Nullable Object[] row) {
    return new NumberedRow(
        Series.of(counter, row),
        requireNonNull(Columns.number(row[2])),
        (LocalDate) row[3],
        Arrays.asList(row).subList(4, row.length));
  }

  /**
   * What a row with these values would be, or null if it would be in no series.
   *
   * @param texts for the FOR column, the scopes and the BY column
   */
  public static @Nullable NumberedRow read(
      CounterDefinition counter, Connection connection, List<@Nullable String> texts)
      throws SQLException {
    OwnSchema sql = connection.engine().ownSchema();
    Table.Column numbered = Columns.numbered(counter, connection);
    SqlWriter row = sql.writer().text("(SELECT CAST(? AS VARCHAR) AS ").name(numbered.name());
    for (Table.Column column :
        Columns.of(
            connection.tables().get(counter.table()),
            counter.argumentColumns().stream().distinct().toList())) {
      row.text(", CAST(CAST(? AS VARCHAR) AS ")
          .type(column.type())
          .text(") AS ")
          .name(column.name());
    }
    List<@Nullable Object[]> found =
        sql.list(
            StoredNumbers.of(counter, connection)
                .numbered(row.text(") given").toSql().text(), List.of()),
            texts
                .subList(0, 1 + (int) counter.argumentColumns().stream().distinct().count())
                .toArray());
    return found.isEmpty() ? null : of(counter, found.get(0));
  }

  public boolean hasPlaceOf(NumberedRow other) {
    return series.equals(other.series) && number == other.number;
  }
}
