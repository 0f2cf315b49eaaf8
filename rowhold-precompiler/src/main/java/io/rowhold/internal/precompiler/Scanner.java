package io.rowhold.internal.precompiler;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.parse.ExecSqlParser;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds each EXEC SQL that is outside Java's strings and comments. */
final class Scanner {
  /** What follows is a word, unlike in {@code Exec sql = ...}. */
  private static final Pattern EXEC_SQL =
      Pattern.compile(
          "EXEC[\\s\\h]+SQL\\b[\\s\\h]*+|(?i:exec[\\s\\h]+sql)[\\s\\h]++(?=\\p{Alpha})");

  private final SourceFile file;
  private final String text;
  private final Report report;
  private final List<ExecSqlSite> found = new ArrayList<>();
  private final char[] java;
  private int depth;

  private Scanner(SourceFile file, Report report) {
    this.file = file;
    this.text = file.text();
    this.report = report;
    this.java = text.toCharArray();
  }

  /**
   * A file's statements.
   *
   * @param java the file with an empty statement or block in the place of each, and all else where
   *     it was
   */
  record Scan(List<ExecSqlSite> statements, String java) {}

  static Scan scan(SourceFile file, Report report) {
    Scanner scanner = new Scanner(file, report);
    int at = 0;
    while (at < file.text().length()) {
      at = scanner.skipToken(at);
    }
    return new Scan(List.copyOf(scanner.found), new String(scanner.java));
  }

  static boolean startsStatement(String line) {
    return EXEC_SQL.matcher(line).lookingAt();
  }

  /** Outside all classes nothing stands in, since Java allows no semicolon among its imports. */
  private void standInFor(ExecSqlSite statement) {
    for (int i = statement.start(); i < statement.end(); i++) {
      java[i] = java[i] == '\n' ? '\n' : ' ';
    }
    String standIn = depth == 0 ? "" : statement.runs() ? "{}" : ";";
    standIn.getChars(0, standIn.length(), java, statement.start());
  }

  private int skipToken(int at) {
    char first = text.charAt(at);
    if (text.startsWith("//", at)) {
      return after("\n", at);
    } else if (text.startsWith("/*", at)) {
      return after("*/", at + 2);
    } else if (first == '"' || first == '\'') {
      return afterQuoted(text.startsWith("\"\"\"", at) ? "\"\"\"" : String.valueOf(first), at);
    } else if (!Character.isJavaIdentifierPart(first)) {
      depth += first == '{' ? 1 : first == '}' ? -1 : 0;
      return at + 1;
    }
    Matcher start = EXEC_SQL.matcher(text).region(at, text.length());
    if (start.lookingAt()) {
      return statement(at, start.end());
    }
    int end = at;
    while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private int after(String closer, int from) {
    int index = text.indexOf(closer, from);
    return index < 0 ? text.length() : index + closer.length();
  }

  private int afterQuoted(String quote, int start) {
    int at = start + quote.length();
    while (at < text.length()
        && !text.startsWith(quote, at)
        && (quote.length() > 1 || text.charAt(at) != '\n')) {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    return at + quote.length();
  }

  private int statement(int start, int sqlStart) {
    Position position = file.position(start);
    // With no end, go on at the likeliest one, to find the mistakes below it too.
    ExecSqlSite statement =
        new ExecSqlSite(start, sqlStart, after(";", sqlStart), position, "", null);
    SQLException mistake = null;
    try {
      int end = endOf(sqlStart);
      String sql = text.substring(sqlStart, end - 1);
      statement = new ExecSqlSite(start, sqlStart, end, position, sql, null);
      statement =
          new ExecSqlSite(
              start,
              sqlStart,
              end,
              position,
              sql,
              ExecSqlParser.parse(sql, file.position(sqlStart)));
    } catch (SQLException e) {
      mistake = e;
    }
    int meantEnd = MissingSemicolon.in(text, statement);
    if (meantEnd >= 0) {
      int afterLastWord = text.substring(0, meantEnd).stripTrailing().length();
      report.error(
          file.position(afterLastWord),
          "A semicolon is missing here. Add it or, if the next line is more of this statement, indent that line.");
      statement = new ExecSqlSite(start, sqlStart, meantEnd, position, "", null);
    } else if (mistake != null) {
      report.add(mistake, position);
    }
    found.add(statement);
    standInFor(statement);
    return statement.end();
  }

  private int endOf(int sqlStart) throws SQLException {
    try (Reader rest = new StringReader(text)) {
      int offset = (int) rest.skip(sqlStart);
      int length = ExecSqlParser.length(rest, file.position(sqlStart));
      if (length < 0) {
        throw new SQLException(
            "This EXEC SQL never ends. Look for a missing semicolon, closing quote or END.");
      }
      return offset + length + 1;
    } catch (IOException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
