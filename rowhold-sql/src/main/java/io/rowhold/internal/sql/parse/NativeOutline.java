package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.grammar.SqlLexer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a text that has no tree may do to tables, as far as its tokens tell.
 *
 * @param plainQuery whether it is one query with no write in it
 * @param namesAllWrites whether it holds only queries and writes, and calls no function that might
 *     write
 * @param mayRedefine whether it holds DDL, or may end the transaction
 * @param alteredNames every name after an ALTER or DROP, folded
 * @param setsRights whether it may change the role, or make the transaction read-only
 */
public record NativeOutline(
    List<NativeWrite> writes,
    boolean plainQuery,
    boolean namesAllWrites,
    boolean mayRedefine,
    Set<String> alteredNames,
    boolean setsRights) {
  private static final Phrase QUERY = Phrase.of("SELECT|WITH|VALUES|TABLE|SHOW");
  private static final Phrase WRITE = Phrase.of("INSERT|UPDATE|DELETE|MERGE");
  private static final List<Phrase> REDEFINING =
      Phrase.all(
          "CREATE|ALTER|DROP|RENAME|TRUNCATE|CLUSTER|REINDEX|VACUUM|REFRESH",
          "BEGIN|START|COMMIT|END|ROLLBACK|ABORT|PREPARE");

  private static final Phrase ALTERING = Phrase.of("ALTER|DROP");
  private static final List<Phrase> SETTING_RIGHTS =
      Phrase.all(
          "SET|RESET ROLE",
          "SET|RESET LOCAL|SESSION ROLE|AUTHORIZATION|SESSION",
          "SET TRANSACTION READ ONLY");

  /** Keywords, and built-in functions that writes often call. */
  private static final Phrase HARMLESS_BEFORE_PARENTHESIS =
      Phrase.of(
          "VALUES|IN|ANY|ALL|EXISTS|AND|OR|NOT|WHERE|CONFLICT|AS|ON|USING|SET|SELECT|FROM|JOIN|INSERT"
              + "|WHEN|THEN|ELSE|CAST|COALESCE|NULLIF|NOW|NEXTVAL|ROUND|COUNT|SUM|MIN|MAX");

  /** Text that can't be split into tokens may do anything. */
  public static NativeOutline of(String text) {
    try {
      return of(new Tokens(text, Position.START));
    } catch (Refusal e) {
      return new NativeOutline(List.of(), false, false, true, Set.of(), false);
    }
  }

  private static NativeOutline of(Tokens tokens) {
    boolean namesAllWrites = tokens.size() > 0;
    boolean mayRedefine = false;
    boolean alters = false;
    boolean setsRights = false;
    Set<String> altered = new HashSet<>();
    for (int i = 0; i < tokens.size(); i++) {
      boolean startsStatement = i == 0 || tokens.get(i - 1).is(SqlLexer.SEMICOLON);
      if (startsStatement && !tokens.get(i).is(SqlLexer.SEMICOLON)) {
        namesAllWrites &= QUERY.standsAt(tokens, i) || WRITE.standsAt(tokens, i);
        mayRedefine |= Phrase.anyAt(REDEFINING, tokens, i);
        setsRights |= Phrase.anyAt(SETTING_RIGHTS, tokens, i);
        alters = ALTERING.standsAt(tokens, i);
      }
      if (alters && tokens.get(i).isName()) {
        altered.add(Names.name(tokens.get(i)).folded());
      }
      namesAllWrites &= !callsFunction(tokens, i);
    }
    List<NativeWrite> writes = List.copyOf(NativeWrite.in(tokens));
    boolean plainQuery =
        QUERY.standsAt(tokens, 0) && !tokens.areSeveralStatements() && writes.isEmpty();
    return new NativeOutline(
        writes, plainQuery, namesAllWrites, mayRedefine, Set.copyOf(altered), setsRights);
  }

  /** In doubt a name before a parenthesis is a function. After INTO it is a table. */
  private static boolean callsFunction(Tokens tokens, int index) {
    SqlToken token = tokens.get(index);
    if (!(token.isName() || SqlToken.isKeyword(token.getType()))
        || !tokens.get(index + 1).getText().equals("(")) {
      return false;
    }
    int first = index;
    while (first >= 2 && tokens.get(first - 1).is(SqlLexer.DOT)) {
      first -= 2;
    }
    boolean isTable = first > 0 && tokens.get(first - 1).word.equals("INTO");
    return !isTable && !(first == index && HARMLESS_BEFORE_PARENTHESIS.standsAt(tokens, index));
  }
}
