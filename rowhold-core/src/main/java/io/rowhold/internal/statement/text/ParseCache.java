package io.rowhold.internal.statement.text;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.parse.Parser;
import java.sql.SQLException;
import java.util.List;

/**
 * Parses the texts of requests for all sessions. A tree is also the key of its plans, so a
 * statement that is sent again is neither parsed nor bound again.
 */
public final class ParseCache {
  private static final int MOST_CACHED_CHARACTERS = 1_000_000;
  private static final Cache<String, List<ParsedStatement>> PARSED =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MOST_CACHED_CHARACTERS)
          .weigher((String text, List<ParsedStatement> trees) -> text.length())
          .build();

  private ParseCache() {}

  /** The statements of a request. */
  public static List<ParsedStatement> parse(String sql) throws SQLException {
    List<ParsedStatement> statements = PARSED.getIfPresent(sql);
    if (statements == null) {
      statements = Parser.request(sql);
      PARSED.put(sql, statements);
    }
    return statements;
  }
}
