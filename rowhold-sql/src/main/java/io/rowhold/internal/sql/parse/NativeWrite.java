package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlLexer;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A write in a statement that has no tree, as far as its tokens tell. It may name too many columns.
 *
 * @param inserts whether it may insert rows
 * @param searched whether it may update or delete rows, and not only insert them
 * @param columns those that its SET lists name
 */
public record NativeWrite(
    QualifiedName table, boolean inserts, boolean searched, List<Name> columns) {
  private static final List<Phrase> WITH_TARGET = Phrase.all("INSERT|MERGE INTO", "DELETE FROM");
  private static final Set<String> BEFORE_OTHER_UPDATES =
      Set.of("FOR", "KEY", "ON", "DO", "THEN", "SHARE");

  private static final Set<String> AFTER_SET_LIST = Set.of("FROM", "WHERE", "RETURNING");

  static List<NativeWrite> in(Tokens tokens) {
    List<NativeWrite> writes = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      String word = tokens.get(i).word;
      boolean update =
          word.equals("UPDATE")
              && (i == 0 || !BEFORE_OTHER_UPDATES.contains(tokens.get(i - 1).word));
      if (update || Phrase.anyAt(WITH_TARGET, tokens, i)) {
        target(tokens, update ? i + 1 : i + 2)
            .ifPresent(
                table ->
                    writes.add(
                        new NativeWrite(
                            table,
                            word.equals("INSERT") || word.equals("MERGE"),
                            !word.equals("INSERT"),
                            List.of())));
      } else if (word.equals("SET") && !writes.isEmpty()) {
        NativeWrite write = writes.remove(writes.size() - 1);
        writes.add(
            new NativeWrite(
                write.table,
                write.inserts,
                true,
                Stream.concat(write.columns.stream(), assigned(tokens, i).stream()).toList()));
      }
    }
    return writes;
  }

  private static Optional<QualifiedName> target(Tokens tokens, int start) {
    int at = tokens.get(start).word.equals("ONLY") ? start + 1 : start;
    QualifiedName name = null;
    for (boolean more = true; more && tokens.get(at).isName(); at += 2) {
      name = new QualifiedName(name == null ? null : name.name(), Names.name(tokens.get(at)));
      more = tokens.get(at + 1).is(SqlLexer.DOT);
    }
    return Optional.ofNullable(name);
  }

  /** The names before each equals sign of a SET list. */
  private static List<Name> assigned(Tokens tokens, int set) {
    int depth = tokens.get(set).depth;
    List<Name> names = new ArrayList<>();
    boolean beforeSign = true;
    for (int i = set + 1; i < tokens.size() && tokens.get(i).depth >= depth; i++) {
      SqlToken token = tokens.get(i);
      if (token.depth == depth
          && AFTER_SET_LIST.contains(token.word)
          && !tokens.get(i - 1).word.equals("DISTINCT")) {
        break;
      } else if (token.depth == depth && token.is(SqlLexer.COMMA)) {
        beforeSign = true;
      } else if (beforeSign && token.isName()) {
        names.add(Names.name(token));
      } else if (token.getText().startsWith("=")) {
        beforeSign = false;
      }
    }
    return names;
  }
}
