package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlLexer;
import io.rowhold.internal.sql.parse.NativeText.Effect;
import java.util.List;

/**
 * Reads what a statement that goes to the engine as written may do. In doubt, it may do anything.
 */
final class NativeEffects {
  private static final Phrase INNER_WRITE = Phrase.of("(|) INSERT|UPDATE|DELETE|MERGE");

  /** A setting with a prefix is the application's own, and changes no name's meaning. */
  private static final List<Phrase> HARMLESS_SETTINGS =
      Phrase.all("SET _ .", "SET LOCAL|SESSION _ .", "SET CONSTRAINTS");

  private NativeEffects() {}

  static NativeText of(Tokens tokens) {
    String second = tokens.get(1).word;
    return switch (tokens.get(0).word) {
      case "", "SELECT", "WITH", "VALUES", "TABLE", "SHOW", "MOVE" ->
          NativeText.engines(ofQuery(tokens));
      case "INSERT", "MERGE", "COPY", "LOCK", "NOTIFY", "EXECUTE", "EXPLAIN" ->
          NativeText.engines(Effect.WRITE);
      case "SET" -> NativeText.engines(ofSetting(tokens));
      case "BEGIN", "START" -> NativeText.engines(Effect.BEGIN);
      case "COMMIT", "END" ->
          NativeText.engines(second.equals("PREPARED") ? Effect.DEFINITION : Effect.COMMIT);
      case "PREPARE" ->
          NativeText.engines(tokens.get(2).is(SqlLexer.STRING) ? Effect.COMMIT : Effect.WRITE);
      case "ROLLBACK", "ABORT" ->
          second.equals("TO") || tokens.get(2).word.equals("TO")
              ? ofSavepoint(Effect.ROLLBACK_TO, tokens)
              : NativeText.engines(second.equals("PREPARED") ? Effect.DEFINITION : Effect.ROLLBACK);
      case "SAVEPOINT" -> ofSavepoint(Effect.SAVEPOINT, tokens);
      case "RELEASE" -> ofSavepoint(Effect.RELEASE, tokens);
      default -> NativeText.engines(Effect.DEFINITION);
    };
  }

  private static Effect ofSetting(Tokens tokens) {
    if (Phrase.anyAt(HARMLESS_SETTINGS, tokens, 0)) {
      return Effect.WRITE;
    }
    return tokens.get(1).word.equals("TRANSACTION") ? Effect.CHARACTERISTICS : Effect.DEFINITION;
  }

  private static Effect ofQuery(Tokens tokens) {
    // JDBC's {? = call ...} may write, like any call.
    Effect effect = tokens.get(0).getText().equals("{") ? Effect.WRITE : Effect.QUERY;
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).word.equals("SET_CONFIG") && !tokens.get(i + 2).getText().contains(".")) {
        return Effect.DEFINITION;
      } else if (INNER_WRITE.standsAt(tokens, i)) {
        effect = Effect.WRITE;
      }
    }
    return effect;
  }

  private static NativeText ofSavepoint(Effect effect, Tokens tokens) {
    SqlToken last = tokens.get(tokens.size() - 1);
    return last.isName()
        ? NativeText.engines(effect, Names.name(last))
        : NativeText.engines(Effect.DEFINITION);
  }
}
