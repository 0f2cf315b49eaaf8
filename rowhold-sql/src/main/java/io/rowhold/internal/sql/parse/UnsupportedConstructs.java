package io.rowhold.internal.sql.parse;

import java.util.List;
import java.util.Optional;

/** Names the statements of Teradata and ALLBASE that have no tree, and that no engine can run. */
final class UnsupportedConstructs {
  private static final String ECHO = "ECHO. Put the command in the BTEQ script";

  private record Construct(String name, List<Phrase> beginnings) {
    Construct(String name, String... beginnings) {
      this(name, Phrase.all(beginnings));
    }
  }

  private static final List<Construct> ANYWHERE =
      List.of(
          new Construct(
              "this form of HELP or SHOW. The manual's page on the dictionary lists the forms",
              "HELP",
              "SHOW TABLE|VIEW|SELECT|SEL|STATISTICS|STATS|QUALIFIED"),
          new Construct("error tables", "CREATE|DROP ERROR TABLE"),
          new Construct(ECHO, "ECHO"),
          new Construct(
              "RENAME of a trigger, a function or a procedure. Drop it, and create it anew",
              "RENAME TRIGGER|FUNCTION|SPECIFIC|PROCEDURE"),
          new Construct(
              "a session's COLLATION, and another DATEFORM than ANSIDATE",
              "SET SESSION DATEFORM|COLLATION"),
          new Construct(
              "Teradata's profiles, logging, and rights to log on or to make roles",
              "CREATE|MODIFY|DROP PROFILE",
              "LOGGING ON|WITH|DENIALS",
              "END LOGGING",
              "GRANT|REVOKE LOGON",
              "GRANT|REVOKE ROLE TO|FROM",
              "GRANT|REVOKE CREATE|DROP ROLE|PROFILE"));

  /** Outside a block an engine has statements of its own that begin with some of these words. */
  private static final List<Construct> IN_BLOCKS =
      List.of(
          new Construct("ALLOCATE ... CURSOR FOR PROCEDURE. Pass the rows in a table", "ALLOCATE"),
          new Construct(
              "CREATE PROCEDURE in a block. Run it as dynamic SQL", "CREATE|REPLACE PROCEDURE"));

  /** Each begins at the token where the grammar stops. Some engine may run it, as native SQL. */
  private static final List<Construct> CLAUSES =
      List.of(
          new Construct(ECHO, "ECHO"),
          new Construct("a binary STORAGE FORMAT of JSON. Leave it out", "STORAGE FORMAT"),
          new Construct(
              "the subtotals of WITH ... BY. Use ROLLUP",
              "WITH SUM|COUNT|AVG|AVERAGE|MIN|MINIMUM|MAX|MAXIMUM ("),
          new Construct(
              "OLD_NEW_TABLE. Join the OLD_TABLE and the NEW_TABLE by a key", "OLD_NEW_TABLE"),
          new Construct(
              "SAMPLE with WHEN or WITH REPLACEMENT", "WITH REPLACEMENT", "SAMPLE WHEN|WITH"),
          new Construct(
              "external procedures", "LANGUAGE C|CPP|JAVA", "C|CPP|JAVA", "EXTERNAL", "NO SQL"));

  /** The grammar may stop at any of their words, or later, since it takes them for names. */
  private static final List<Construct> WITHIN =
      List.of(
          new Construct("error tables", "LOGGING ERRORS", "LOGGING ALL ERRORS"),
          new Construct("EXPAND ON", "EXPAND ON"),
          new Construct(
              "NORMALIZE", "SELECT|SEL NORMALIZE ON|*|DISTINCT|ALL", "NORMALIZE ON OVERLAPS|MEETS"),
          new Construct(
              "temporal tables",
              "CURRENT|SEQUENCED|NONSEQUENCED|AS VALIDTIME|TRANSACTIONTIME",
              "VALIDTIME|TRANSACTIONTIME AS OF",
              "NONTEMPORAL INSERT|INS|UPDATE|UPD|DELETE|DEL|MERGE|ALTER|CREATE"),
          new Construct("object stores", "CREATE|REPLACE AUTHORIZATION", "EXTERNAL SECURITY"));

  private UnsupportedConstructs() {}

  /** Refuses the statement that starts at this token if it is one of the known ones. */
  static void refuseAt(Tokens tokens, int start) {
    for (int at = 0; at < tokens.size(); at++) {
      refuse(WITHIN, tokens, at);
    }
    refuse(ANYWHERE, tokens, start);
    if (NativeStatements.createsOwnCode(tokens) && Phrase.of("EXTERNAL").standsIn(tokens)) {
      throw Refusal.unsupported(tokens.get(0), "external functions");
    }
    if (start > 0) {
      refuse(IN_BLOCKS, tokens, start);
    }
  }

  /** For a statement that can't go to the engine: names the clause that stopped it, if known. */
  static Refusal namingClause(Tokens tokens, Refusal syntaxError) {
    return clauseAt(tokens, syntaxError)
        .map(clause -> Refusal.unsupported(tokens.get(syntaxError.tokenIndex()), clause))
        .orElse(syntaxError);
  }

  static Optional<String> clauseAt(Tokens tokens, Refusal syntaxError) {
    int at = syntaxError.tokenIndex();

    return CLAUSES.stream()
        .filter(clause -> at > 0 && Phrase.anyAt(clause.beginnings(), tokens, at))
        .map(Construct::name)
        .findFirst();
  }

  private static void refuse(List<Construct> constructs, Tokens tokens, int start) {
    for (Construct construct : constructs) {
      if (Phrase.anyAt(construct.beginnings(), tokens, start)) {
        throw Refusal.unsupported(tokens.get(start), construct.name());
      }
    }
  }
}
