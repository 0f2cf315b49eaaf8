package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlLexer;
import io.rowhold.internal.sql.grammar.SqlParser;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.SessionSetting;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.Traits;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds the statements that only tune Teradata, and refuses their forms that do more. */
final class TuningBuilder {
  /**
   * Each option of a database or a user that only bears on space or speed has one of these words.
   */
  private static final Set<String> SPACE_WORDS =
      Set.of("PERM", "PERMANENT", "SPOOL", "TEMPORARY", "FALLBACK", "JOURNAL", "ACCOUNT", "MAP");

  private static final Query NO_ROWS =
      Query.of(
          Query.Select.of(
              List.of(new Query.Single(Terms.number(0), Name.exact("unused"), "")),
              List.of(),
              new Expression.Literal(false, DataType.BOOLEAN)));

  private TuningBuilder() {}

  static Statement statement(SqlParser.TuningContext tuning) {
    if (tuning instanceof SqlParser.CreateTuningIndexContext index) {
      requireWord(index.getChild(TerminalNode.class, 1), "JOIN", "HASH");
      Traits traits =
          Traits.ofSource(Clauses.asWritten(index))
              .with(
                  Traits.Trait.TUNING_INDEX,
                  Clauses.normalized(index.getChild(1)).equals("JOIN") ? "I" : "N");
      return new Definition.CreateView(
          Names.qualified(index.qualifiedName()), false, List.of(), NO_ROWS, null, traits);
    } else if (tuning instanceof SqlParser.DropTuningIndexContext index) {
      requireWord(index.WORD(), "HASH");
      return new Definition.DropTuningIndex(Names.qualified(index.qualifiedName()));
    } else if (tuning instanceof SqlParser.AlterStorageContext alter) {
      requireOnlyStorage(alter.storageChange());
      return new Definition.Alterations(Names.qualified(alter.qualifiedName()), List.of());
    } else if (tuning instanceof SqlParser.ReconcilePartitionsContext alter) {
      return new Definition.Alterations(Names.qualified(alter.qualifiedName()), List.of());
    }
    requireWords(tuning);
    return new SessionSetting.Tuning();
  }

  private static void requireWords(SqlParser.TuningContext tuning) {
    if (tuning instanceof SqlParser.LogQueriesContext logging) {
      requireWord(logging.WORD(), "LOGGING");
    } else if (tuning instanceof SqlParser.ReleaseUtilityLockContext release) {
      requireWord(release.getChild(TerminalNode.class, 1), "MLOAD", "LOCK");
    } else if (tuning instanceof SqlParser.SetAccountContext account) {
      requireWord(account.WORD(), "ACCOUNT");
    } else if (tuning instanceof SqlParser.SetDateFormContext form) {
      requireWord(form.WORD(0), "DATEFORM");
      requireWord(form.WORD(1), "ANSIDATE");
    } else if (tuning instanceof SqlParser.SetPassThroughContext unicode) {
      requireWord(unicode.WORD(0), "UNICODE");
      requireWord(unicode.WORD(1), "PASS");
      requireWord(unicode.WORD(2), "THROUGH");
    } else if (tuning instanceof SqlParser.RecompileContext recompile) {
      requireWord(recompile.WORD(), "COMPILE");
    } else if (tuning instanceof SqlParser.ModifyDatabaseContext
        && !eachOptionHas(Tokens.of(tuning), 4, SPACE_WORDS)) {
      throw Refusal.unsupported(
          tuning.start, "MODIFY of more than space, fallback, journals and accounts");
    }
  }

  /** A word that is no keyword. With another, the statement may be the engine's. */
  static void requireWord(@Nullable TerminalNode word, String... wanted) {
    if (word != null && !List.of(wanted).contains(Clauses.normalized(word))) {
      throw Refusal.syntax(word.getSymbol(), "expected " + String.join(" or ", wanted));
    }
  }

  private static void requireOnlyStorage(SqlParser.StorageChangeContext change) {
    Tokens tokens = Tokens.of(change);
    boolean repartitions =
        tokens.get(0).is(SqlLexer.MODIFY) || tokens.get(0).is(SqlLexer.REVALIDATE);
    if (!repartitions && !eachOptionHas(tokens, 0, TableBuilder.STORAGE_WORDS)) {
      throw Refusal.syntax(
          change.start, "expected ADD, DROP, ALTER, RENAME or an option such as FALLBACK");
    } else if (!repartitions && Phrase.of("ADD|DROP|RENAME").standsIn(tokens)) {
      throw Refusal.unsupported(
          change.start,
          "an option and a change of columns in one ALTER TABLE. Leave out the option, which has no effect");
    } else if (Phrase.of("UNIQUE").standsIn(tokens)) {
      throw Refusal.unsupported(
          change.start,
          "a change of whether the primary index is unique. Create or drop a unique index");
    } else if (Phrase.of("DROP").standsIn(tokens)
        && Phrase.of("WITH DELETE|INSERT").standsIn(tokens)) {
      throw Refusal.unsupported(
          change.start,
          "DROP RANGE with DELETE or INSERT, since a table has no partitions. DELETE the rows");
    }
  }

  /** Options have commas between them, or follow each other each with its own sign of equality. */
  private static boolean eachOptionHas(Tokens tokens, int start, Set<String> words) {
    boolean found = false;
    for (int at = start; at < tokens.size(); at++) {
      SqlToken token = tokens.get(at);
      boolean known = words.contains(token.word);
      boolean isSet =
          tokens.get(at + 1).is(SqlLexer.EQUAL)
              && !known
              && !Set.of("SKEW", "TABLE").contains(token.word);
      boolean ends = token.is(SqlLexer.COMMA) && token.depth == 0;
      if (isSet || (ends && !found)) {
        return false;
      }
      found = !ends && (found || known);
    }
    return found;
  }
}
