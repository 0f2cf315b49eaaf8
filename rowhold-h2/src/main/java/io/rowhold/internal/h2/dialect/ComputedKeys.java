package io.rowhold.internal.h2.dialect;

import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Unique keys on computed values. H2 has no index on an expression, so each has a hidden column.
 */
public final class ComputedKeys {
  private ComputedKeys() {}

  public static SqlWriter caseBlind(Definition.AddCaseBlindKey key) {
    // Otherwise a NULL in any column makes the whole value NULL, which is like no other.
    return add(
        key.object(),
        key.name(),
        key.columns().stream()
            .map(column -> key.nullsAlike() ? textOrEmpty(column) : text(column)));
  }

  public static SqlWriter wholeRow(Definition.RequireDistinctRows rule, Name name) {
    return add(rule.object(), name, rule.columns().stream().map(ComputedKeys::textOrEmpty));
  }

  private static String textOrEmpty(Definition.ColumnDefinition column) {
    return "COALESCE(" + text(column) + ", '')";
  }

  private static SqlWriter add(QualifiedName table, Name name, Stream<String> parts) {
    SqlWriter out =
        H2Dialect.writer().text("ALTER TABLE ").name(table).text(" ADD COLUMN ").name(name);
    out.text(" VARBINARY INVISIBLE GENERATED ALWAYS AS (HASH('SHA-256', ");
    return out.text(parts.collect(Collectors.joining(" || ',' || "))).text(")) UNIQUE");
  }

  /** The same quoted text for equal values. */
  private static String text(Definition.ColumnDefinition column) {
    String name = H2Dialect.writer().name(column.name()).toSql().text();
    String value =
        switch (column.type().kind()) {
          case BINARY -> "RAWTOHEX(" + name + ")";
          case TIMESTAMP_WITH_ZONE -> "EXTRACT(EPOCH FROM " + name + ")";
          default ->
              column.ignoresCase()
                  ? "UPPER(RTRIM(" + name + "))"
                  : column.ignoresEndBlanks() ? "RTRIM(" + name + ")" : name;
        };
    return "QUOTE_IDENT(CAST(" + value + " AS VARCHAR))";
  }
}
