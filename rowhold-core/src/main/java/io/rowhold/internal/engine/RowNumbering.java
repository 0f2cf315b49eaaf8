package io.rowhold.internal.engine;

import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How an engine takes part in ASSIGN, CHRONOLOGICAL and SEALED. */
public sealed interface RowNumbering {
  /** An engine with other clients sees to each row by itself, as the stored definition says. */
  non-sealed interface ByTriggers extends RowNumbering {
    /** Whether a counter's triggers all exist and would fire on this connection. */
    boolean work(CounterKey counter, QualifiedName table) throws SQLException;

    /** Makes the next statement fail with 55000 unless they work, at no round trip. */
    void requireAtNextStatement(CounterKey counter, QualifiedName table);

    /**
     * Whether an administrator has switched all triggers off for this session, as for a restore.
     */
    boolean areBypassed() throws SQLException;

    /** Whether they come after another trigger, which may change or drop a new row. */
    boolean followOtherTriggers(CounterKey counter, QualifiedName table) throws SQLException;

    /** Whether such a trigger may set one of some columns. */
    boolean othersMaySet(QualifiedName table, List<Name> columns) throws SQLException;

    /** SQL that tells the rows which the open transaction may have written. */
    String ownRowTest();

    /** Whether {@link #lastDraw} still knows of a draw once its transaction has ended. */
    boolean rememberDraws();

    /** Makes {@link #rememberDraws} hold again, after the program has reset the session. */
    void sessionWasReset();

    /**
     * The SQL of a call that draws and gives text, in two pieces. Between them goes what {@link
     * #argumentOf} gives.
     */
    List<String> drawingCall(CounterKey counter);

    /** The values are those of the scope, and then perhaps a date. */
    String argumentOf(List<String> values);

    /** Does now what the commit would do. */
    void numberNow() throws SQLException;

    UnstoredDraws unstoredDraws(
        CounterKey counter, QualifiedName table, String scope, String period);

    /** The last draw that the engine made by itself on this connection, or null. */
    @Nullable Draw lastDraw(CounterKey counter) throws SQLException;
  }

  /** An engine that only Rowhold writes to tells it of the rows, and leaves the rest to it. */
  non-sealed interface ByCaller extends RowNumbering {
    /** The name of a hidden BIGINT column that tells a table's rows apart. */
    String rowNumberColumn();

    void tell(Listener listener);
  }

  /**
   * Hears, as part of each statement, of those of its writes that may concern a counter. It may run
   * SQL.
   */
  interface Listener {
    void written(List<Write> writes) throws SQLException;
  }

  /**
   * A write to a counter's FOR table.
   *
   * @param oldRow the row's number before; null for an insert
   * @param newRow null for a delete
   * @param before the texts that the FOR column, the scopes and the BY column had; empty for an
   *     insert
   * @param changesSealed whether a sealed column has a new value
   */
  record Write(
      QualifiedName table,
      long origin,
      @Nullable Long oldRow,
      @Nullable Long newRow,
      List<@Nullable String> before,
      boolean changesSealed) {}

  /** A drawn value as text. A later draw has a higher stamp. */
  record Draw(BigDecimal stamp, String value) {}
}
