package io.rowhold.internal.engine;

import io.rowhold.internal.sql.tree.CounterStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An engine's own way to move the series of ROW and COLUMN counters, for when a plain UPDATE for
 * each would cost too much. Every later statement sees the rows as after those UPDATEs.
 */
public interface SeriesMoves {
  /** For an engine on which the plain UPDATE is always the best way. */
  SeriesMoves NONE = (home, moves) -> Collections.nCopies(moves.size(), null);

  /**
   * Where a counter keeps its values.
   *
   * @param column null for the rows of the counter's own table
   * @param key the columns that find a series' row in the column's table
   * @param drawnAtCommit whether the counter has ASSIGN ON COMMIT
   */
  record Home(
      CounterKey counter,
      long start,
      long beforeStart,
      long maximum,
      CounterStatement.@Nullable TableColumn column,
      List<Table.Column> key,
      boolean drawnAtCommit) {}

  /**
   * How far one series moves, for how many numbers.
   *
   * @param key the scope as one text or, with a column, the values of its table's key. A row has
   *     only one spelling
   */
  record Move(List<String> key, String period, int count, long span) {}

  /**
   * Makes the moves in order, and gives the last number of each. With a column, that may be above
   * the maximum, and the caller holds the definition.
   *
   * @return null for each move that is left to the plain UPDATE, such as one that will fail
   */
  List<@Nullable Long> advance(Home home, List<Move> moves) throws SQLException;
}
