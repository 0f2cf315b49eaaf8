package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Catalog;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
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
import java.util.ArrayList;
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
  DATABASES(
      "DatabaseName OwnerName DBKind CommentString CreatorName= AccountName= ProtectionType='N' JournalFlag='NN'"
          + " PermSpace%={unlimited} SpoolSpace%={unlimited} TempSpace%={unlimited} CreateTimeStamp@= LastAlterName= LastAlterTimeStamp@="),
  TABLES(
      "DataBaseName TableName TableKind CheckOpt CreatorName CommentString RequestText CreateTimeStamp@ LastAlterTimeStamp@"
          + " Version#=1 ProtectionType='N' JournalFlag='NN' LastAlterName= AccessCount%= LastAccessTimeStamp@= RequestTxtOverFlow= PartitioningLevels#=0 TemporalProperty='N'"),
  COLUMNS(
      "DatabaseName TableName ColumnName ColumnId# ColumnType ColumnLength# DecimalTotalDigits# DecimalFractionalDigits#"
          + " Nullable DefaultValue UpperCaseFlag CharType# IdColType ColumnFormat ColumnTitle CommentString"
          + " Compressible='N' CompressValue= ColumnUDTName= SPParameterType= StorageFormat= CompressValueList= PartitioningColumn='N' CreatorName= CreateTimeStamp@= LastAlterName= LastAlterTimeStamp@="),
  INDICES(
      "DatabaseName TableName IndexNumber# IndexType UniqueFlag IndexName ColumnName ColumnPosition#"),
  TABLESIZE("DataBaseName TableName CurrentPerm% PeakPerm% Vproc#=0 AccountName="),
  DISKSPACE(
      "DatabaseName CurrentPerm% PeakPerm% MaxPerm%={unlimited} MaxSpool%={unlimited} MaxTemp%={unlimited}"
          + " CurrentSpool%=0 CurrentTemp%=0 PeakSpool%=0 PeakTemp%=0 Vproc#=0 AccountName="),
  ALLSPACE(
      "DatabaseName TableName CurrentPerm% PeakPerm% MaxPerm% MaxSpool% MaxTemp%"
          + " CurrentSpool%=0 CurrentTemp%=0 PeakSpool%=0 PeakTemp%=0 Vproc#=0 AccountName="),
  ALL_RI_CHILDREN(
      "IndexName ChildDB ChildTable ChildKeyColumn ParentDB ParentTable ParentKeyColumn InconsistencyFlag='N' CreatorName= CreateTimeStamp@="),
  ALL_RI_PARENTS(
      "IndexName ParentDB ParentTable ParentKeyColumn ChildDB ChildTable ChildKeyColumn InconsistencyFlag='N' CreatorName= CreateTimeStamp@="),
  ROLEMEMBERS("RoleName Grantee GranteeKind Grantor WithAdmin WhenGranted@= DefaultRole="),
  ALLRIGHTS(
      "UserName DatabaseName TableName ColumnName AccessRight GrantAuthority GrantorName AllnessFlag='N' CreatorName= CreateTimeStamp@="),
  ALLROLERIGHTS(
      "RoleName DatabaseName TableName ColumnName AccessRight GrantorName CreateTimeStamp@="),
  USERS(
      "UserName OwnerName= CreatorName= CommentString= DefaultDataBase= DefaultAccount= ProfileName= RoleName= PermSpace%={unlimited} SpoolSpace%={unlimited}"
          + " TempSpace%={unlimited} CreateTimeStamp@= LastAlterName= LastAlterTimeStamp@="),
  ROLEINFO("RoleName CreatorName= CommentString= ExtRole='N' CreateTimeStamp@="),
  TRIGGERS("DatabaseName TriggerName RequestText TriggerComment= CreatorName= CreateTimeStamp@="),
  FUNCTIONS("DatabaseName FunctionName"),
  TABLETEXT("DataBaseName TableName TableKind RequestText LineNo#=1"),
  DBCINFO("InfoKey InfoData"),
  STATS(
      "DatabaseName= TableName= ColumnName= StatsId#= StatsName= StatsType= IndexNumber#= SampleSizePct%= RowCount%= UniqueValueCount%= NullCount%= LastCollectTimeStamp@="),
  PARTITIONINGCONSTRAINTS(
      "DatabaseName= TableName= IndexName= IndexNumber#= ConstraintType= ConstraintText="),
  ERRORMSGS("ErrorCode# ErrorText"),
  CALENDAR(
      "calendar_date! day_of_week# day_of_month# day_of_year# day_of_calendar# weekday_of_month# week_of_month# week_of_year#"
          + " week_of_calendar# month_of_quarter# month_of_year# month_of_calendar# quarter_of_year# quarter_of_calendar# year_of_calendar#");

  private static final Name DBC = Name.exact("dbc");
  private static final Name SYS_CALENDAR = Name.exact("sys_calendar");

  /** Views that have the same rows here. */
  private static final Map<String, DbcView> SYNONYMS =
      Map.of(
          "COLUMNSTATS",
          STATS,
          "INDEXSTATS",
          STATS,
          "MULTICOLUMNSTATS",
          STATS,
          "TABLESTATS",
          STATS,
          "INDEXCONSTRAINTS",
          PARTITIONINGCONSTRAINTS,
          "COLUMNSQ",
          COLUMNS);

  /** No space is allotted here, so each limit is a petabyte. */
  private static final String UNLIMITED = Long.toString(1L << 50);

  /**
   * After a name, # marks an integer, % a BIGINT, ! a date and @ a timestamp. The last columns may
   * have = and a constant, or just = for NULL. A view with only such columns has no rows.
   */
  private final String columns;

  DbcView(String columns) {
    this.columns = columns;
  }

  static @Nullable DbcView named(QualifiedName name) {
    String written = name.name().folded().toUpperCase(Locale.ROOT);
    String word =
        SYNONYMS.entrySet().stream()
            .filter(other -> written.startsWith(other.getKey()))
            .findFirst()
            .map(other -> other.getValue() + written.substring(other.getKey().length()))
            .orElse(written);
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
    List<String> all = List.of(columns.replace("{unlimited}", UNLIMITED).split(" "));
    List<Name> listed =
        all.stream()
            .filter(column -> !column.contains("="))
            .map(column -> field(column).name())
            .toList();
    List<Query.Item> items =
        new ArrayList<>(listed.isEmpty() ? List.of() : List.of(new Query.Star(List.of())));
    for (String column : all.subList(listed.size(), all.size())) {
      String value = column.substring(column.indexOf('=') + 1);
      items.add(
          new Query.Single(
              new Expression.Cast(
                  Parser.expression(value.isEmpty() ? "NULL" : value), field(column).type()),
              field(column).name(),
              ""));
    }
    return Query.of(
        listed.isEmpty()
            ? Query.Select.of(items, List.of(), new Expression.Literal(false, DataType.BOOLEAN))
            : Query.Select.of(
                items,
                List.of(new Source.Derived(Parser.query(rows(binding)), DBC, listed)),
                null));
  }

  private String rows(Binding binding) {
    Catalog.Listings engine = binding.dictionary().listings();
    String rows = this == ERRORMSGS ? messages() : resource(name());
    for (DbcView part : List.of(DISKSPACE, TABLESIZE, DATABASES)) {
      rows = rows.replace("{" + part.name().toLowerCase(Locale.ROOT) + "}", resource(part.name()));
    }
    rows =
        rows.replace("{granted}", resource("granted"))
            .replace("{grantees}", resource("grantees"))
            .replace("{unlimited}", UNLIMITED)
            .replace("{tables}", engine.tables())
            .replace("{columns}", engine.columns())
            .replace("{indexes}", engine.indexes())
            .replace("{sizes}", engine.sizes())
            .replace("{references}", engine.references())
            .replace("{members}", engine.members())
            .replace("{rights}", engine.rights())
            .replace("{roles}", engine.roles());
    if (rows.contains("{objects}")) {
      return rows.replace("{objects}", TABLES.rows(binding));
    } else if (this == TABLES) {
      String procedures = engine.procedures();
      rows +=
          procedures == null
              ? ""
              : " UNION ALL " + resource("procedures").replace("{procedures}", procedures);
      binding.usage().noteCatalogRead();
    }
    return rows;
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

  private static Relation.Field field(String written) {
    String column = written.contains("=") ? written.substring(0, written.indexOf('=')) : written;
    DataType type =
        switch (column.charAt(column.length() - 1)) {
          case '#' -> DataType.INTEGER;
          case '%' -> DataType.BIGINT;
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
