package io.rowhold.internal.engine;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;

/** What counters need of an engine beyond standard SQL. A counter is known by its id. */
public interface CounterSupport {
  /** The schemas in which a bare name is looked for, in order. */
  List<Name> searchPath() throws SQLException;

  /**
   * Keeps a counter from being altered or dropped until the transaction ends.
   *
   * @return false if that has happened already
   */
  boolean holdDefinition(long counter) throws SQLException;

  /** Waits for every other transaction that holds the definition, and keeps new ones out. */
  void lockDefinition(long counter) throws SQLException;

  /** Locks one scope and period of a counter that has no row to lock. */
  void lockSeries(long counter, String scope, String period) throws SQLException;

  /** Whether an index of the table starts with these columns, in any order, and then the last. */
  boolean hasIndex(QualifiedName table, List<Name> leading, Name last) throws SQLException;

  /** Runs a query that reads only the numbers and the series of a FOR table. */
  void searchNumbers(String query, RowSink sink, Object... values) throws SQLException;

  /** Whether the role may read these columns. */
  default boolean mayRead(QualifiedName table, List<Name> columns) throws SQLException {
    return true;
  }

  /** Whether each statement sees all that has been committed before it. */
  default boolean readsLatestRows() throws SQLException {
    return true;
  }

  /** Whether a row policy may hide rows of the table from this role. */
  default boolean hidesRows(QualifiedName table) throws SQLException {
    return false;
  }

  /** Whether a collation makes the column take different texts for equal. */
  default boolean equatesByCollation(QualifiedName table, Name column) throws SQLException {
    return false;
  }

  /** False while the engine's own draws keep a series for each spelling of a case-blind scope. */
  default boolean foldsScopes() throws SQLException {
    return true;
  }

  /** The SQL for a column's calendar day. An instant is read in the zone. */
  String day(String column, DataType type, ZoneId zone);

  /** Whether the engine computes window functions over any number of rows in bounded memory. */
  boolean spillsWindows();

  Sequences sequences();

  default SeriesMoves seriesMoves() {
    return SeriesMoves.NONE;
  }

  RowNumbering rowNumbering();
}
