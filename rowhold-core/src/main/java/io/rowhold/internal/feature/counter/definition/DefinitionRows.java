package io.rowhold.internal.feature.counter.definition;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.CounterRow;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a counter into what an engine stores, and back. */
public final class DefinitionRows {
  private final Map<String, Object> fields = new LinkedHashMap<>();

  private DefinitionRows() {}

  public static CounterRow write(CounterDefinition counter) {
    List<String> scopes = counter.scopes().stream().map(Name::folded).toList();
    // A renamed column may have a name that a FORMAT can't hold, or that is one of its fields.
    List<String> labels =
        scopes.stream()
            .map(
                name ->
                    name.chars().anyMatch(c -> c == '{' || c == '}' || Character.isUpperCase(c))
                            || name.length() <= 3
                        ? "#" + (scopes.indexOf(name) + 1)
                        : name)
            .toList();
    List<String> formats = counter.formats().stream().map(format -> format.text(labels)).toList();
    DefinitionRows row = new DefinitionRows();
    row.put("id", counter.id())
        .put("origin", counter.key().origin())
        .put("schema_name", counter.name().schema())
        .put("name", counter.name().name());
    if (counter.target() != null) {
      row.put("table_schema", counter.table().schema())
          .put("table_name", counter.table().name())
          .put("column_name", counter.target().column());
    }
    row.list("scopes", scopes)
        .list("labels", labels)
        .put("method", counter.methodName())
        .method(counter.method());
    row.put("start_with", counter.start())
        .put("increment_by", counter.increment())
        .put("max_value", counter.maximum());
    row.put("format", formats.isEmpty() ? null : formats.get(0))
        .list("earlier_formats", formats.stream().skip(1).toList());
    row.put("reset_period", counter.period()).put("first_month", counter.reset().firstMonth());
    row.put("date_column", counter.dateColumn()).put("time_zone", counter.zone().getId());
    RowRules rules = counter.rules();
    row.put("assign_on", rules.assign())
        .put("assign_when", rules.condition())
        .put("chronological", rules.chronological());
    return new CounterRow(
        row.list("sealed", rules.sealed().stream().map(Name::folded).toList()).fields);
  }

  public static CounterDefinition read(CounterRow row) throws SQLException {
    int firstMonth = (int) row.number("first_month");
    List<Format> formats = new ArrayList<>();
    if (row.has("format")) {
      for (String text :
          Stream.concat(Stream.of(row.text("format")), row.list("earlier_formats").stream())
              .toList()) {
        formats.add(Format.parse(text, row.names("labels"), firstMonth));
      }
    }
    QualifiedName table = row.table();
    return new CounterDefinition(
        row.key(),
        table == null ? null : column(row, table, "column_name"),
        row.names("scopes"),
        methodOf(row),
        row.number("start_with"),
        row.number("increment_by"),
        row.number("max_value"),
        List.copyOf(formats),
        new Reset(
            row.has("reset_period")
                ? CounterStatement.Period.valueOf(row.text("reset_period"))
                : null,
            firstMonth,
            row.has("date_column") ? Name.exact(row.text("date_column")) : null,
            ZoneId.of(row.text("time_zone"))),
        new RowRules(
            row.has("assign_on") ? CounterStatement.Assign.valueOf(row.text("assign_on")) : null,
            row.has("assign_when") ? row.text("assign_when") : null,
            row.is("chronological"),
            row.names("sealed")));
  }

  private void method(CounterStatement.Method method) {
    put("cache_size", 1);
    if (method instanceof CounterStatement.UsingColumn using) {
      source(using.column().table()).put("source_column", using.column().column());
    } else if (method instanceof CounterStatement.UsingSequence using) {
      source(using.existing()).put("cache_size", using.cache());
    } else if (method instanceof CounterStatement.UsingAutonomous using) {
      put("locator", using.locator()).put("cache_size", using.cache());
    } else if (method instanceof CounterStatement.UsingProcedure using) {
      source(using.procedure());
    }
  }

  private DefinitionRows put(String column, @Nullable Object value) {
    if (value instanceof Name name) {
      fields.put(column, name.folded());
    } else if (value != null) {
      fields.put(column, value instanceof Enum<?> constant ? constant.name() : value);
    }
    return this;
  }

  private DefinitionRows list(String column, List<String> items) {
    return put(column, String.join(CounterRow.SEPARATOR, items));
  }

  private DefinitionRows source(@Nullable QualifiedName source) {
    return source == null
        ? this
        : put("source_schema", source.schema()).put("source_name", source.name());
  }

  private static CounterStatement.Method methodOf(CounterRow row) {
    int cache = (int) row.number("cache_size");
    QualifiedName source =
        row.has("source_name")
            ? QualifiedName.exact(row.text("source_schema"), row.text("source_name"))
            : null;
    return switch (row.text("method")) {
      case "ROW" -> new CounterStatement.UsingRow();
      case "COLUMN" ->
          new CounterStatement.UsingColumn(column(row, requireNonNull(source), "source_column"));
      case "MAX" -> new CounterStatement.UsingMax();
      case "SEQUENCE" -> new CounterStatement.UsingSequence(source, cache);
      case "AUTONOMOUS" ->
          new CounterStatement.UsingAutonomous(
              row.has("locator") ? row.text("locator") : null, cache);
      default -> new CounterStatement.UsingProcedure(requireNonNull(source));
    };
  }

  private static CounterStatement.TableColumn column(
      CounterRow row, QualifiedName table, String field) {
    return new CounterStatement.TableColumn(table, Name.exact(row.text(field)));
  }
}
