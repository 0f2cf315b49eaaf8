package io.rowhold.internal.engine;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A counter's definition as an engine stores it.
 *
 * @param fields those that are not NULL. A list is one text
 */
public record CounterRow(Map<String, Object> fields) {
  public static final List<String> COLUMNS =
      List.of(
          "id",
          "origin",
          "schema_name",
          "name",
          "table_schema",
          "table_name",
          "column_name",
          "scopes",
          "labels",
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
          "earlier_formats",
          "reset_period",
          "first_month",
          "date_column",
          "time_zone",
          "assign_on",
          "assign_when",
          "chronological",
          "sealed");

  public static final Set<String> LISTS = Set.of("scopes", "labels", "earlier_formats", "sealed");

  /** Stands between the items of a list. */
  public static final String SEPARATOR = "\u001f";

  /** The values are in the order of {@link #COLUMNS}. */
  public static CounterRow of(@Nullable Object[] values) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      if (value != null) {
        fields.put(COLUMNS.get(i), value);
      }
    }
    return new CounterRow(fields);
  }

  public boolean has(String field) {
    return fields.containsKey(field);
  }

  public String text(String field) {
    return requireNonNull(fields.get(field), field).toString();
  }

  public long number(String field) {
    return Long.parseLong(text(field));
  }

  public boolean is(String field) {
    return has(field) && Boolean.parseBoolean(text(field));
  }

  public List<String> list(String field) {
    return !has(field) || text(field).isEmpty()
        ? List.of()
        : List.of(text(field).split(SEPARATOR, -1));
  }

  public List<Name> names(String field) {
    return list(field).stream().map(Name::exact).toList();
  }

  public CounterKey key() {
    return new CounterKey(
        number("id"), number("origin"), QualifiedName.exact(text("schema_name"), text("name")));
  }

  /** Null without FOR. */
  public @Nullable QualifiedName table() {
    return has("table_name") ? QualifiedName.exact(text("table_schema"), text("table_name")) : null;
  }
}
