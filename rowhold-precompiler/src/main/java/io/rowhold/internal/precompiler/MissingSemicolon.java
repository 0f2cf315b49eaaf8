package io.rowhold.internal.precompiler;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.VariableTree;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.parse.ExecSqlParser;
import io.rowhold.internal.sql.tree.NativeStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/**
 * Finds where a statement that lacks its semicolon was meant to end. Otherwise it would take in the
 * Java below it, and where that still reads as SQL, or is left to an engine, nobody would be told.
 */
final class MissingSemicolon {
  private static final Set<String> ALSO_ALIASES = Set.of("break;", "continue;", "return;");

  private MissingSemicolon() {}

  /**
   * The offset of the line break that should follow the semicolon, or -1 if none seems to be
   * missing.
   */
  static int in(String text, ExecSqlSite statement) {
    boolean understood =
        statement.parsed() != null && !(statement.sqlStatement() instanceof NativeStatement);
    int indent =
        indent(text.substring(text.lastIndexOf('\n', statement.start()) + 1, statement.sqlStart()));
    for (int at = text.indexOf('\n', statement.sqlStart());
        at >= 0 && at < statement.end();
        at = text.indexOf('\n', at + 1)) {
      int lineEnd = text.indexOf('\n', at + 1);
      String line = text.substring(at + 1, lineEnd < 0 ? text.length() : lineEnd);
      boolean isJava =
          understood
              ? ALSO_ALIASES.contains(line.strip()) && at + line.length() + 1 >= statement.end()
              : Scanner.startsStatement(line.strip())
                  || (indent(line) <= indent && isJava(line.strip()));
      if (isJava && isWholeSql(text.substring(statement.sqlStart(), at))) {
        return at;
      }
    }
    return -1;
  }

  private static int indent(String line) {
    return line.length() - line.stripLeading().length();
  }

  /** A declaration with no value doesn't count, since {@code TO clerk;} reads as one. */
  private static boolean isJava(String line) {
    if (line.startsWith("}") || line.isEmpty() || line.equals(";")) {
      return line.startsWith("}");
    }
    JavaSyntax parsed =
        JavaSyntax.of("class C { void m() {\n" + line + (line.endsWith("{") ? "}" : "") + "\n} }");
    List<JavaNode> statements =
        parsed
            .root()
            .all()
            .filter(node -> node.is(StatementTree.class) && node.parent().is(BlockTree.class))
            .toList();
    return parsed.mistakes().isEmpty()
        && !statements.isEmpty()
        && statements.stream()
            .noneMatch(
                node ->
                    node.tree() instanceof VariableTree variable
                        && variable.getInitializer() == null);
  }

  private static boolean isWholeSql(String sql) {
    try {
      ExecSqlParser.parse(sql, Position.START);
      return true;
    } catch (SQLException e) {
      return false;
    }
  }
}
