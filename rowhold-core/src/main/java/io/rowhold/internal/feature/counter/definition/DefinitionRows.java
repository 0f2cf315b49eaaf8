package io.rowhold.internal.feature.counter.definition;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.OwnSchema;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counters as the rows of {@code rowhold.counters}. */
public final class DefinitionRows {
  static final List<String> COLUMNS =
      List.of(
          "id",
          "schema_name",
          "name",
          "table_schema",
          "table_name",
          "column_name",
          "scopes",
          "method",
          "source_schema",
          "source_name",
          "source_column",
          "locator",
          "cache_size",
          "start_with",
          "increment_by",
          "max_value",
          "format",
          "reset_period",
          "date_column",
          "time_zone",
          "assign_on");

  private DefinitionRows() {}

  /** The counters that pass a test. */
  public static List<CounterDefinition> where(OwnSchema sql, String test, Object... values)
      throws SQLException {
    List<CounterDefinition> found = new ArrayList<>();
    String query =
        "SELECT "
            + String.join(", ", COLUMNS)
            + " FROM rowhold.counters WHERE "
            + test
            + " ORDER BY schema_name, name";
    sql.query(query, row -> found.add(new Reader(row).counter()), values);
    return found;
  }

  /** False if the name or the column is taken. */
  public static boolean insert(OwnSchema sql, CounterDefinition counter) throws SQLException {
    Map<String, Object> fields = fields(counter);
    return sql.insertUnlessPresent(
            insertion(fields.keySet(), Collections.nCopies(fields.size(), "?")),
            fields.values().toArray())
        > 0;
  }

  public static String insertion(Collection<String> columns, List<String> values) {
    return "INSERT INTO rowhold.counters ("
        + String.join(", ", columns)
        + ")\nVALUES ("
        + String.join(", ", values)
        + ")";
  }

  public static void delete(OwnSchema sql, CounterDefinition counter) throws SQLException {
    sql.write("DELETE FROM rowhold.counters WHERE id = ?", counter.id());
  }

  /** The columns that are not NULL. */
  public static Map<String, Object> fields(CounterDefinition counter) {
    Writer row = new Writer(new LinkedHashMap<>());
    row.put("id", counter.id())
        .put("schema_name", counter.name().schema())
        .put("name", counter.name().name());
    if (counter.target() != null) {
      row.put("table_schema", counter.target().table().schema())
          .put("table_name", counter.target().table().name());
      row.put("column_name", counter.target().column());
    }
    row.put("scopes", counter.scopes().stream().map(Name::folded).collect(Collectors.joining(",")));
    row.put("method", counter.methodName()).put("cache_size", 1);
    CounterStatement.Method method = counter.method();
    if (method instanceof CounterStatement.UsingColumn using) {
      row.source(using.column().table()).put("source_column", using.column().column());
    } else if (method instanceof CounterStatement.UsingSequence using) {
      row.source(using.existing()).put("cache_size", using.cache());
    } else if (method instanceof CounterStatement.UsingAutonomous using) {
      row.put("locator", using.locator()).put("cache_size", using.cache());
    } else if (method instanceof CounterStatement.UsingProcedure using) {
      row.source(using.procedure());
    }
    row.put("start_with", counter.start())
        .put("increment_by", counter.increment())
        .put("max_value", counter.maximum());
    row.put("format", counter.format() == null ? null : counter.format().text());
    row.put("reset_period", counter.period()).put("date_column", counter.dateColumn());
    return row.put("time_zone", counter.zone().getId()).put("assign_on", counter.assign()).fields();
  }

  private record Writer(Map<String, Object> fields) {
    Writer put(String column, @Nullable Object value) {
      if (value instanceof Name name) {
        fields.put(column, name.folded());
      } else if (value != null) {
        fields.put(column, value instanceof Enum<?> constant ? constant.name() : value);
      }
      return this;
    }

    Writer source(@Nullable QualifiedName source) {
      return source == null
          ? this
          : put("source_schema", source.schema()).put("source_name", source.name());
    }
  }

  private static final class Reader {
    private final @Nullable Object[] row;

    Reader(@Nullable Object[] row) {
      this.row = row;
    }

    CounterDefinition counter() throws SQLException {
      List<Name> scopes =
          text("scopes").isEmpty()
              ? List.of()
              : Stream.of(text("scopes").split(",", -1)).map(Name::exact).toList();
      return new CounterDefinition(
          number("id"),
          QualifiedName.exact(text("schema_name"), text("name")),
          has("table_name")
              ? column(QualifiedName.exact(text("table_schema"), text("table_name")), "column_name")
              : null,
          scopes,
          method(),
          number("start_with"),
          number("increment_by"),
          number("max_value"),
          has("format") ? Format.parse(text("format"), scopes) : null,
          has("reset_period") ? CounterStatement.Period.valueOf(text("reset_period")) : null,
          has("date_column") ? Name.exact(text("date_column")) : null,
          ZoneId.of(text("time_zone")),
          has("assign_on") ? CounterStatement.Assign.valueOf(text("assign_on")) : null);
    }

    private CounterStatement.Method method() {
      int cache = (int) number("cache_size");
      return switch (text("method")) {
        case "ROW" -> new CounterStatement.UsingRow();
        case "COLUMN" -> new CounterStatement.UsingColumn(column(source(), "source_column"));
        case "MAX" -> new CounterStatement.UsingMax();
        case "SEQUENCE" ->
            new CounterStatement.UsingSequence(has("source_name") ? source() : null, cache);
        case "AUTONOMOUS" ->
            new CounterStatement.UsingAutonomous(has("locator") ? text("locator") : null, cache);
        default -> new CounterStatement.UsingProcedure(source());
      };
    }

    private QualifiedName source() {
      return QualifiedName.exact(text("source_schema"), text("source_name"));
    }

    private CounterStatement.TableColumn column(QualifiedName table, String field) {
      return new CounterStatement.TableColumn(table, Name.exact(text(field)));
    }

    private boolean has(String field) {
      return row[COLUMNS.indexOf(field)] != null;
    }

    private String text(String field) {
      return (String) requireNonNull(row[COLUMNS.indexOf(field)]);
    }

    private long number(String field) {
      return ((Number) requireNonNull(row[COLUMNS.indexOf(field)])).longValue();
    }
  }
}
