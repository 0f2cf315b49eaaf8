package io.rowhold.internal.sql.parse;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.grammar.SqlLexer;
import io.rowhold.internal.sql.tree.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * A token of text in an engine's own language, which the grammar doesn't cover.
 *
 * @param text an unquoted word in upper case, and anything else as it is written
 * @param name null unless it is a word or a quoted name
 */
public record EngineToken(String text, @Nullable Name name) {
  private static final Set<String> SIGNS_THAT_MATTER = Set.of("(", ")", ",", ".", ";");

  /** The tokens of a text, without its comments. Empty if the text can't be read. */
  public static Optional<List<EngineToken>> allOf(String text) {
    List<EngineToken> tokens = new ArrayList<>();
    try {
      Tokenizer tokenizer = new Tokenizer(SourceText.ofStatement(text, Position.START));
      for (SqlToken each = tokenizer.nextToken();
          !each.is(Token.EOF);
          each = tokenizer.nextToken()) {
        if (each.is(SqlLexer.UNCLOSED)) {
          return Optional.empty();
        } else if (each.getChannel() == Token.DEFAULT_CHANNEL) {
          tokens.add(
              new EngineToken(
                  each.word.isEmpty() ? each.getText() : each.word,
                  each.isName() ? Names.name(each) : null));
        }
      }
    } catch (Refusal unreadable) {
      return Optional.empty();
    }
    return Optional.of(tokens);
  }

  /** What statements have in common that differ only in their constants and operators. */
  public static List<String> shapeOf(List<EngineToken> tokens) {
    return tokens.stream()
        .map(
            token ->
                token.name != null || SIGNS_THAT_MATTER.contains(token.text) ? token.text : "?")
        .toList();
  }

  /**
   * The text with some of its quoted names replaced. The function gives null for one that stays.
   */
  public static String replacingNames(String text, Function<Name, @Nullable String> replacements) {
    StringBuilder out = new StringBuilder();
    Tokenizer tokenizer = new Tokenizer(SourceText.ofStatement(text, Position.START));
    for (SqlToken each = tokenizer.nextToken(); !each.is(Token.EOF); each = tokenizer.nextToken()) {
      out.append(
          requireNonNullElse(
              each.is(SqlLexer.QUOTED_NAME) ? replacements.apply(Names.name(each)) : null,
              each.getText()));
    }
    return out.toString();
  }
}
