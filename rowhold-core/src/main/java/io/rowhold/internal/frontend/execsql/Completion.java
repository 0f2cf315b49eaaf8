package io.rowhold.internal.frontend.execsql;

import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an EXEC SQL statement ended.
 *
 * @param rows how many it stored or wrote; a BULK FETCH may have stored some before its error
 * @param rolledBack whether its error undid the whole transaction
 */
public record Completion(
    long rows,
    boolean noData,
    @Nullable SQLException error,
    boolean rolledBack,
    List<SQLWarning> warnings) {
  public static Completion failed(SQLException error) {
    return new Completion(0, false, error, false, List.of());
  }
}
