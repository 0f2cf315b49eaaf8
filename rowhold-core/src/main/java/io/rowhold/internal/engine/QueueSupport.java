package io.rowhold.internal.engine;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What queue tables need of an engine. It marks them with {@link Table.Hook#QUEUE}. */
public interface QueueSupport {
  /**
   * The default of a queue's first column: the time, but later than any that a row of the queue has
   * been given before. Call it inside a statement.
   */
  Expression clock(DataType type) throws SQLException;

  /** Finishes a new table whose first column has that default and an index. */
  void equip(Table table) throws SQLException;

  Head head(Table table, List<Table.Column> wanted);

  /** The SQL with which such a head finds its row. */
  String headSql(Table table, List<Table.Column> wanted) throws SQLException;

  /** Where the rows of one queue leave it. It needs no closing. */
  interface Head {
    /**
     * Deletes the oldest row that no other transaction has locked, and gives the wanted columns.
     */
    Optional<@Nullable Object[]> take() throws SQLException;
  }

  /**
   * Reports the rows that other processes commit, for as long as that is wanted. Call it on a side
   * connection. It returns at once where no other process can write.
   *
   * @param arrivals takes the name of a queue; or null when any may have got rows unannounced
   */
  void listen(BooleanSupplier wanted, Consumer<@Nullable String> arrivals) throws SQLException;
}
