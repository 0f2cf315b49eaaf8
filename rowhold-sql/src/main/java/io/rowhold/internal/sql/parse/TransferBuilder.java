package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser;
import io.rowhold.internal.sql.grammar.SqlParser.FileOptionContext;
import io.rowhold.internal.sql.grammar.SqlParser.LoadContext;
import io.rowhold.internal.sql.grammar.SqlParser.UnloadContext;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.FileOptions;
import io.rowhold.internal.sql.tree.Load;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Unload;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds LOAD and UNLOAD. */
final class TransferBuilder {
  private TransferBuilder() {}

  static Load load(LoadContext load) {
    return new Load(
        LiteralBuilder.simpleValue(load.simpleValue()),
        Names.qualified(load.qualifiedName()),
        options(load.fileOption()),
        LoadOptionsBuilder.build(load.loadOption()));
  }

  static Unload unload(UnloadContext unload) {
    Query rows =
        unload.subquery() == null
            ? allOf(Names.qualified(unload.qualifiedName()))
            : QueryBuilder.query(unload.subquery().query());
    return new Unload(
        LiteralBuilder.simpleValue(unload.simpleValue()),
        DataStatement.Select.of(rows),
        options(unload.fileOption()));
  }

  private static Query allOf(QualifiedName table) {
    return Query.of(
        Query.Select.of(
            List.of(new Query.Star(List.of())), List.of(new Source.Named(table, null)), null));
  }

  private static FileOptions options(List<FileOptionContext> given) {
    return new FileOptions(
        text(given, SqlParser.DELIMITER),
        text(given, SqlParser.DECIMAL),
        text(given, SqlParser.DATE),
        text(given, SqlParser.ENCODING),
        given.stream().noneMatch(option -> option.HEADER() != null),
        given.stream().anyMatch(option -> option.SPREADSHEET() != null),
        given.stream().anyMatch(option -> option.VERBATIM() != null));
  }

  private static @Nullable String text(List<FileOptionContext> given, int keyword) {
    return Clauses.once(
        given.stream().filter(option -> option.kind.getType() == keyword).toList(),
        option -> Quotes.content(option.stop));
  }
}
