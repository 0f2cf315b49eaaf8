package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlLexer;
import io.rowhold.internal.sql.grammar.SqlParser;
import io.rowhold.internal.sql.grammar.SqlParser.NativeStepContext;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;

/** Decides whether a statement that the grammar doesn't cover may go to the engine as written. */
final class NativeStatements {
  private static final String TRANSACTION_SETTINGS =
      "AUTOCOMMIT|CHARACTERISTICS|LOCK_MODE|TRANSACTION_ISOLATION|DEFAULT_TRANSACTION_ISOLATION";

  /** An engine's own ways to steer a transaction, behind Rowhold's back. */
  private static final List<Phrase> FOREIGN_TRANSACTION_CONTROL =
      Phrase.all(
          "END",
          "PREPARE TRANSACTION|COMMIT",
          "PREPARE _ AS BEGIN|COMMIT|ROLLBACK|SAVEPOINT|SET",
          "SET " + TRANSACTION_SETTINGS,
          "SET SESSION|LOCAL " + TRANSACTION_SETTINGS,
          "SET LOCAL TRANSACTION",
          "SET SESSION|LOCAL SESSION CHARACTERISTICS");

  private static final List<Phrase> TRANSACTION_CONTROL =
      Phrase.all(
          "BEGIN|START|COMMIT|ROLLBACK|SAVEPOINT|RELEASE|ABORT",
          "SET TRANSACTION",
          "SET SESSION TRANSACTION");

  private static final List<Phrase> OWN_BEGINNINGS =
      Phrase.all(
          "BEGIN|START|COMMIT|ROLLBACK|SAVEPOINT|RELEASE|BT|ET|ABORT",
          "SET SESSION MODE|TRANSACTION|USER|ISOLATION|PRIORITY|LABEL|ON",
          "SET USER TIMEOUT",
          "SET TRANSACTION|CONNECTION|MULTITRANSACTION|CURSOR",
          "CONNECT|DISCONNECT|STOP|LOAD|UNLOAD|LOCKING",
          "OPEN|FETCH|REFETCH|CLOSE",
          "CREATE|ALTER|DROP COUNTER",
          "DROP JOB",
          "EXEC",
          "DROP|RENAME|SHOW MACRO",
          "SHOW JOBS",
          "CHECK|RESYNC|NEXT|VOID",
          "EXPLAIN CALL|BEGIN",
          "EXPLAIN _ :",
          "SHOW CONNECTIONS|CURSORS|LOCKS|COUNTERS|SERIES|VOIDS|PROCEDURE",
          "_ :");

  private static final List<Phrase> ONLY_IN_BLOCKS =
      Phrase.all(
          "IF|WHILE|LOOP|REPEAT|FOR|LEAVE|ITERATE|CASE|SIGNAL|RESIGNAL",
          "GET DIAGNOSTICS",
          "EXECUTE IMMEDIATE",
          "PREPARE _ FROM");

  private static final List<Phrase> OWN_STEPS =
      Phrase.all("DECLARE|SET|BEGIN|CALL|OPEN|SAVEPOINT|NATIVE", "_ :");

  private static final List<Phrase> PROCEDURE =
      Phrase.all("CREATE|REPLACE PROCEDURE", "CREATE OR REPLACE PROCEDURE");

  private static final List<Phrase> OWN_CLAUSES =
      Phrase.all(
          "SELECT|SEL AND CONSUME",
          "WHERE CURRENT OF",
          "NEXT VALUE FOR",
          "LOCKING TABLE|ROW|VIEW|DATABASE");

  /** It ends another transaction than the connection's own. */
  private static final Phrase SECOND_PHASE = Phrase.of("COMMIT|ROLLBACK PREPARED");

  static final Phrase QUERY = Phrase.of("SELECT|SEL|WITH|VALUES|TABLE|(");

  private NativeStatements() {}

  static Statement orRefuse(Tokens tokens, Refusal refusal) {
    if (SECOND_PHASE.standsAt(tokens, 0) && tokens.size() == 3) {
      return unread(tokens, 0, refusal);
    } else if (Phrase.anyAt(FOREIGN_TRANSACTION_CONTROL, tokens, 0)) {
      throw refusal.withAdvice(
          "Transaction control never goes to the engine as typed."
              + " Use BEGIN WORK, COMMIT, ROLLBACK and SET TRANSACTION.");
    } else if (Phrase.anyAt(ONLY_IN_BLOCKS, tokens, 0)) {
      throw refusal.withAdvice("Put it inside BEGIN ... END.");
    } else if (tokens.size() == 0
        || tokens.areSeveralStatements()
        || Phrase.anyAt(OWN_BEGINNINGS, tokens, 0)
        || createsOwnProcedure(tokens)
        || createsOwnCode(tokens)
        || hasOwnClause(tokens)) {
      throw UnsupportedConstructs.namingClause(tokens, refusal);
    }
    return tokens.get(0).is(SqlLexer.DECLARE)
        ? cursorOverNativeQuery(tokens, refusal)
        : unread(tokens, 0, refusal);
  }

  /**
   * Whether the body is a string, or BEGIN ATOMIC with plain SQL alone, as PostgreSQL's own have.
   */
  private static boolean hasPostgresBody(Tokens tokens) {
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).is(SqlLexer.BEGIN)) {
        return tokens.get(0).word.equals("CREATE")
            && tokens.get(i + 1).word.equals("ATOMIC")
            && !hasOwnStep(tokens, i + 2);
      } else if (tokens.get(i).is(SqlLexer.AS) && tokens.get(i + 1).is(SqlLexer.STRING)) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasOwnStep(Tokens tokens, int first) {
    return hasOwnClause(tokens)
        || IntStream.range(first, tokens.size())
            .filter(index -> index == first || tokens.get(index - 1).is(SqlLexer.SEMICOLON))
            .anyMatch(
                index ->
                    Phrase.anyAt(ONLY_IN_BLOCKS, tokens, index)
                        || Phrase.anyAt(OWN_STEPS, tokens, index));
  }

  static boolean namesLanguage(Tokens tokens) {
    return Phrase.of("LANGUAGE SQL").standsIn(tokens);
  }

  private static boolean hasOwnClause(Tokens tokens) {
    return OWN_CLAUSES.stream().anyMatch(phrase -> phrase.standsIn(tokens))
        || IntStream.range(0, tokens.size()).anyMatch(index -> drawsAt(tokens, index));
  }

  /** Tells {@code counter.NEXTVAL} from a call of {@code pg_catalog.nextval}. */
  private static boolean drawsAt(Tokens tokens, int index) {
    String word = tokens.get(index + 1).word;
    return tokens.get(index).is(SqlLexer.DOT)
        && (word.equals("NEXTVAL") || word.equals("CURRVAL"))
        && !tokens.get(index + 2).is(SqlLexer.OPEN_PARENTHESIS);
  }

  private static Statement cursorOverNativeQuery(Tokens tokens, Refusal refusal) {
    SqlParser.CursorHeadContext head = new Grammar(tokens).read(SqlParser::cursorHead);
    int start = head.stop.getTokenIndex() + 1;
    if (QUERY.standsAt(tokens, start)) {
      return CursorBuilder.declare(head, unread(tokens, start, refusal));
    } else if (tokens.get(start).is(SqlLexer.NATIVE) && QUERY.standsAt(tokens, start + 1)) {
      return CursorBuilder.declare(head, onPurpose(tokens, start));
    } else if (tokens.get(start).isName() && start + 1 == tokens.size()) {
      throw Refusal.unsupported(
          tokens.get(start), "a cursor over a prepared statement, outside a procedure or a block");
    }
    throw refusal;
  }

  private static NativeStatement unread(Tokens tokens, int first, Refusal refusal) {
    return NativeBuilder.unread(
        tokens, first, refusal, UnreadStatements.of(tokens, first, refusal));
  }

  /** A statement of the grammar, for where it turns out to be about an object of the engine's. */
  static NativeStatement unread(ParserRuleContext statement) {
    return unread(Tokens.of(statement));
  }

  static NativeStatement unread(Tokens tokens) {
    return unread(
        tokens,
        0,
        Refusal.syntax(
            tokens.get(0), "neither Rowhold nor the engine has what this statement names"));
  }

  /** The rest of a text, after the word NATIVE at the index. */
  static NativeStatement onPurpose(Tokens tokens, int word) {
    if (word + 1 == tokens.size() || tokens.areSeveralStatements()) {
      throw Refusal.syntax(tokens.get(word), "NATIVE goes before one statement");
    } else if (!SECOND_PHASE.standsAt(tokens, word + 1)
        && (Phrase.anyAt(FOREIGN_TRANSACTION_CONTROL, tokens, word + 1)
            || Phrase.anyAt(TRANSACTION_CONTROL, tokens, word + 1))) {
      throw Refusal.unsupported(
          tokens.get(word),
          "NATIVE before transaction control, which Rowhold must see. Leave the word out");
    }
    return NativeBuilder.onPurpose(tokens, word);
  }

  /** The same for a statement of a block. */
  static NativeStatement onPurpose(NativeStepContext step) {
    return onPurpose(Tokens.of(step), 0);
  }

  static boolean createsOwnProcedure(Tokens tokens) {
    return Phrase.anyAt(PROCEDURE, tokens, 0) && !hasPostgresBody(tokens);
  }

  /** An engine's trigger calls a function, and an engine's function has none of these clauses. */
  static boolean createsOwnCode(Tokens tokens) {
    int kind = Phrase.of("CREATE OR REPLACE").standsAt(tokens, 0) ? 3 : 1;
    if (!Phrase.of("CREATE|REPLACE").standsAt(tokens, 0)
        || !Phrase.of("MACRO|TRIGGER|FUNCTION").standsAt(tokens, kind)) {
      return false;
    } else if (tokens.get(0).is(SqlLexer.REPLACE) || tokens.get(kind).is(SqlLexer.MACRO)) {
      return true;
    }
    return tokens.get(kind).is(SqlLexer.TRIGGER)
        ? !holdsAny(tokens, "EXECUTE FUNCTION|PROCEDURE")
            && (holdsAny(tokens, "REFERENCING") || !holdsAny(tokens, "CALL", "AS"))
        : holdsAny(tokens, "INLINE TYPE", "COLLATION INVOKER", "EXTERNAL NAME", "CONTAINS SQL");
  }

  private static boolean holdsAny(Tokens tokens, String... phrases) {
    return Phrase.all(phrases).stream().anyMatch(phrase -> phrase.standsIn(tokens));
  }
}
