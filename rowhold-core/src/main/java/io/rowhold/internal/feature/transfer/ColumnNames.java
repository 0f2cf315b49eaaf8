package io.rowhold.internal.feature.transfer;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.LoadOptions;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.support.text.TextFiles;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells which column a header, or a name in the COLUMNS option, stands for. */
final class ColumnNames {
  private static final Pattern IGNORED = Pattern.compile("[\\s_.\\-\\p{Cf}]");

  private final DataFile file;
  private final Table table;
  private final LoadOptions options;
  private final Map<String, List<Table.Column>> columnsByKey;
  private final Map<String, Layout.Field> named = new HashMap<>();

  ColumnNames(DataFile file, Table table, LoadOptions options) throws SQLException {
    this.file = file;
    this.table = table;
    this.options = options;
    columnsByKey =
        table.columns().stream()
            .collect(Collectors.groupingBy(column -> key(column.name().text())));
    for (LoadOptions.Header header : options.headers()) {
      if (named.put(key(header.text()), field(header.column(), header.text())) != null) {
        throw Condition.INVALID_VALUE.error(
            "COLUMNS names the header " + ValueText.quote(header.text()) + " twice. Remove one.");
      }
    }
    if (!file.header() && (!named.isEmpty() || options.skipsOtherColumns())) {
      throw Condition.INVALID_VALUE.error(
          "With NO HEADER, columns go by position. List them, as in COLUMNS (name, SKIP, price).");
    }
  }

  /** How many of some cells are the headers of columns. */
  long known(List<String> cells) {
    return cells.stream()
        .map(ColumnNames::key)
        .distinct()
        .filter(key -> named.containsKey(key) || columnsByKey.containsKey(key))
        .count();
  }

  /** The fields that COLUMNS lists, or else one for each column. */
  List<Layout.Field> byPosition() throws SQLException {
    if (options.positions().isEmpty()) {
      return table.columns().stream().map(Layout.Field::of).toList();
    }
    List<Layout.Field> fields = new ArrayList<>();
    for (LoadOptions.Position position : options.positions()) {
      Layout.Field field = field(position.column(), "");
      if (!field.skipped() && fields.contains(field)) {
        throw Condition.INVALID_VALUE.error(
            "COLUMNS names " + field.title() + " twice. Remove one.");
      }
      fields.add(field);
    }
    return fields;
  }

  /** The fields of a header, up to the last that has a name. */
  List<Layout.Field> byHeader(List<String> cells, long line) throws SQLException {
    int end = cells.size();
    while (cells.get(end - 1).isBlank() && !named.containsKey("")) {
      end--;
    }
    List<Layout.Field> fields = new ArrayList<>();
    for (String cell : cells.subList(0, end)) {
      Layout.Field field = find(cell, line);
      if (field.column() != null && fields.contains(field)) {
        throw file.origin()
            .unreadable(
                line,
                "The header names column "
                    + field.column().name()
                    + " twice. Remove one of them, or list the fields in their order, as in COLUMNS (name, SKIP, price).");
      }
      fields.add(field);
    }
    List<String> keys = cells.stream().map(ColumnNames::key).toList();
    for (LoadOptions.Header header : options.headers()) {
      if (header.column() != null && !keys.contains(key(header.text()))) {
        throw file.origin()
            .unreadable(
                line,
                "There is no header "
                    + ValueText.quote(header.text())
                    + ". Check its spelling in COLUMNS.");
      }
    }
    return fields;
  }

  String described() {
    return table.name()
        + table.columns().stream()
            .map(column -> column.name().text())
            .collect(Collectors.joining(", ", " (", ")"));
  }

  private Layout.Field find(String cell, long line) throws SQLException {
    Layout.Field mapped = named.get(key(cell));
    if (mapped != null) {
      return mapped;
    }
    if (cell.isBlank()) {
      return new Layout.Field(null, options.skipsOtherColumns(), "");
    }
    if (TextFiles.isDamaged(cell)) {
      throw file.origin().unreadable(line, file.wrongEncoding());
    }
    List<Table.Column> alike = columnsByKey.getOrDefault(key(cell), List.of());
    Optional<Layout.Field> own =
        (alike.size() == 1
                ? Optional.of(alike.get(0))
                : table
                    .column(Name.exact(cell.strip()))
                    .or(() -> table.column(Name.unquoted(cell.strip()))))
            .map(Layout.Field::of);
    if (options.skipsOtherColumns()
        && (alike.isEmpty() || own.filter(named::containsValue).isPresent())) {
      return Layout.Field.skip(cell);
    }
    if (own.isPresent()) {
      return own.get();
    }
    String quoted = ValueText.quote(cell);
    throw file.origin()
        .unreadable(
            line,
            "The header "
                + quoted
                + (alike.isEmpty() ? " is no column of " : " fits several columns of ")
                + described()
                + ". Add COLUMNS ("
                + quoted
                + " TO column), or SKIP COLUMNS ("
                + quoted
                + "), or SKIP OTHER COLUMNS.");
  }

  private Layout.Field field(@Nullable Name column, String title) throws SQLException {
    if (column == null) {
      return Layout.Field.skip(title);
    }
    return Layout.Field.of(
        table
            .column(column)
            .orElseThrow(
                () ->
                    Condition.NO_SUCH_COLUMN.error(
                        "There is no column "
                            + column
                            + " in "
                            + described()
                            + ". Check its spelling in COLUMNS.")));
  }

  private static String key(String name) {
    return IGNORED
        .matcher(Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT))
        .replaceAll("");
  }
}
