package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Catalog;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Traits;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The views of Teradata's dictionary, as queries over what an engine lists of its catalog, and its
 * calendar.
 */
enum DbcView {
  DATABASES("DatabaseName OwnerName DBKind CommentString"),
  TABLES(
      "DataBaseName TableName TableKind CheckOpt CreatorName CommentString RequestText CreateTimeStamp@ LastAlterTimeStamp@"),
  COLUMNS(
      "DatabaseName TableName ColumnName ColumnId# ColumnType ColumnLength# DecimalTotalDigits# DecimalFractionalDigits#"
          + " Nullable DefaultValue UpperCaseFlag CharType# IdColType ColumnFormat ColumnTitle CommentString"),
  INDICES(
      "DatabaseName TableName IndexNumber# IndexType UniqueFlag IndexName ColumnName ColumnPosition#"),
  ERRORMSGS("ErrorCode# ErrorText"),
  CALENDAR(
      "calendar_date! day_of_week# day_of_month# day_of_year# day_of_calendar# weekday_of_month# week_of_month# week_of_year#"
          + " week_of_calendar# month_of_quarter# month_of_year# month_of_calendar# quarter_of_year# quarter_of_calendar# year_of_calendar#");

  private static final Name DBC = Name.exact("dbc");
  private static final Name SYS_CALENDAR = Name.exact("sys_calendar");

  /** After a name, # marks an integer, ! a date and @ a timestamp. */
  private final String columns;

  DbcView(String columns) {
    this.columns = columns;
  }

  static @Nullable DbcView named(QualifiedName name) {
    String word = name.name().folded().toUpperCase(Locale.ROOT);
    return (word.startsWith(CALENDAR.name()) ? SYS_CALENDAR : DBC).equals(name.schema())
        ? Stream.of(values())
            .filter(view -> Stream.of("", "V", "X", "VX").anyMatch(end -> word.equals(view + end)))
            .findFirst()
            .orElse(null)
        : null;
  }

  Relation relation(Name alias) {
    return new Relation(alias, Stream.of(columns.split(" ")).map(DbcView::field).toList(), true);
  }

  Query query(Binding binding) throws SQLException {
    Catalog.Listings engine = binding.dictionary().listings();
    String rows =
        this == ERRORMSGS
            ? messages()
            : resource(name())
                .replace("{tables}", engine.tables())
                .replace("{columns}", engine.columns())
                .replace("{indexes}", engine.indexes());
    if (this == TABLES) {
      String procedures = engine.procedures();
      rows +=
          procedures == null
              ? ""
              : " UNION ALL " + resource("procedures").replace("{procedures}", procedures);
      binding.usage().noteCatalogRead();
    }
    List<Name> names = relation(DBC).fields().stream().map(Relation.Field::name).toList();
    return Query.of(
        Query.Select.of(
            List.of(new Query.Star(List.of())),
            List.of(new Source.Derived(Parser.query(rows), DBC, names)),
            null));
  }

  /** A message's own words depend on its case, so each number has its condition's name. */
  private static String messages() {
    Map<Integer, String> texts = new TreeMap<>();
    for (Condition condition : Condition.values()) {
      texts.merge(
          condition.number(),
          condition.name().toLowerCase(Locale.ROOT).replace('_', ' '),
          (first, second) -> first + " or " + second);
    }
    return texts.entrySet().stream()
        .map(each -> "(" + each.getKey() + ", '" + each.getValue() + "')")
        .collect(Collectors.joining(", ", "VALUES ", ""));
  }

  private static Relation.Field field(String column) {
    DataType type =
        switch (column.charAt(column.length() - 1)) {
          case '#' -> DataType.INTEGER;
          case '!' -> DataType.DATE;
          case '@' -> DataType.TIMESTAMP;
          default -> DataType.TEXT;
        };
    return type.isText()
        ? new Relation.Field(
            Name.unquoted(column),
            type,
            null,
            Traits.NONE.with(Traits.Trait.NOT_CASESPECIFIC),
            false)
        : new Relation.Field(
            Name.unquoted(column.substring(0, column.length() - 1)),
            type,
            null,
            Traits.NONE,
            false);
  }

  private static String resource(String view) {
    try (InputStream text =
        Objects.requireNonNull(
            DbcView.class.getResourceAsStream("dbc-" + view.toLowerCase(Locale.ROOT) + ".sql"))) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
