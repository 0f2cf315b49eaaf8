package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser;
import io.rowhold.internal.sql.grammar.SqlParser.IdentifierContext;
import io.rowhold.internal.sql.grammar.SqlParser.LoadOptionContext;
import io.rowhold.internal.sql.grammar.SqlParser.MappedHeaderContext;
import io.rowhold.internal.sql.tree.LoadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds the options that only LOAD has. */
final class LoadOptionsBuilder {
  private static final int MOST_DIGITS = 9;

  private final List<LoadOptionContext> given;

  private LoadOptionsBuilder(List<LoadOptionContext> given) {
    this.given = given;
  }

  static LoadOptions build(List<LoadOptionContext> given) {
    for (LoadOptionContext option : given) {
      if (option.skip != null && !option.skip.getText().equalsIgnoreCase("SKIP")) {
        throw Refusal.syntax(option.skip, "expected SKIP or another option of LOAD");
      }
    }
    return new LoadOptionsBuilder(given).options();
  }

  private LoadOptions options() {
    return new LoadOptions(
        once(SqlParser.FIRST, LoadOptionsBuilder::count),
        once(SqlParser.LAST, LoadOptionsBuilder::count),
        has(SqlParser.FOOTER),
        positions(),
        headers(),
        has(SqlParser.OTHER),
        once(
            SqlParser.CURRENCY,
            option -> option.ANY() == null ? Quotes.content(option.stop) : null),
        given.stream().anyMatch(option -> option.ANY() != null),
        once(SqlParser.NEGATIVE, option -> Quotes.content(option.stop)),
        given.stream()
            .filter(option -> option.NULL() != null)
            .map(option -> Quotes.content(option.stop))
            .toList(),
        once(SqlParser.PERCENT, option -> Clauses.constant(LoadOptions.Percent.class, option.stop)),
        once(
            SqlParser.REJECTS,
            option ->
                new LoadOptions.Rejects(
                    LiteralBuilder.simpleValue(option.simpleValue()), count(option))));
  }

  private List<LoadOptions.Position> positions() {
    LoadOptionContext list =
        Clauses.once(
            given.stream().filter(option -> option.columnList() != null).toList(),
            option -> option);
    if (list == null) {
      return List.of();
    }
    if (has(SqlParser.OTHER) || !headers().isEmpty()) {
      throw Refusal.syntax(
          list.start, "columns go either by position or by header. Write SKIP in this list");
    }
    return list.columnList().identifier().stream().map(LoadOptionsBuilder::position).toList();
  }

  private static LoadOptions.Position position(IdentifierContext column) {
    return new LoadOptions.Position(
        column.getText().equalsIgnoreCase("SKIP") ? null : Names.name(column));
  }

  private List<LoadOptions.Header> headers() {
    List<LoadOptions.Header> headers = new ArrayList<>();
    for (LoadOptionContext option : given) {
      for (MappedHeaderContext header : option.mappedHeader()) {
        headers.add(
            new LoadOptions.Header(Quotes.content(header.start), Names.name(header.identifier())));
      }
      if (option.skippedHeaders() != null) {
        for (TerminalNode header : option.skippedHeaders().STRING()) {
          headers.add(new LoadOptions.Header(Quotes.content(header.getSymbol()), null));
        }
      }
    }
    return List.copyOf(headers);
  }

  private boolean has(int keyword) {
    return given.stream().anyMatch(option -> option.kind.getType() == keyword);
  }

  private <T> @Nullable T once(int keyword, Function<LoadOptionContext, @Nullable T> build) {
    return Clauses.once(
        given.stream().filter(option -> option.kind.getType() == keyword).toList(), build);
  }

  private static int count(LoadOptionContext option) {
    String digits = option.NUMBER().getText();
    if (digits.length() > MOST_DIGITS || !digits.chars().allMatch(Character::isDigit)) {
      throw Refusal.syntax(option.NUMBER().getSymbol(), "expected a whole number below a billion");
    }
    return Integer.parseInt(digits);
  }
}
