package io.rowhold.internal.engine;

import io.rowhold.internal.sql.tree.QualifiedName;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How an engine takes part in ASSIGN ON INSERT and ASSIGN ON COMMIT. */
public sealed interface RowNumbering {
  /** An engine with other clients numbers rows by itself, as the stored definition says. */
  non-sealed interface ByTriggers extends RowNumbering {
    /** Makes a counter's triggers, or makes them anew. */
    void install(long counter) throws SQLException;

    void remove(long counter) throws SQLException;

    /** Whether they all exist and would fire on this connection. */
    boolean work(long counter) throws SQLException;

    /** Whether they come after another trigger, which may change or drop a new row. */
    boolean followOtherTriggers(long counter) throws SQLException;

    /** SQL that tells the rows which the open transaction may have written. */
    String ownRowTest();

    /** Whether {@link #lastDraw} still knows of a draw once its transaction has ended. */
    boolean rememberDraws();

    /** Makes {@link #rememberDraws} hold again, after the program has reset the session. */
    void sessionWasReset();

    /** Does now what the commit would do. */
    void numberNow() throws SQLException;

    UnstoredDraws unstoredDraws(long counter, String scope, String period);

    /** The last draw that the engine made by itself on this connection, or null. */
    @Nullable Draw lastDraw(long counter) throws SQLException;
  }

  /** An engine that only Rowhold writes to leaves the numbering to it. */
  non-sealed interface ByCaller extends RowNumbering {
    /** The name of a hidden BIGINT column that tells a table's rows apart. */
    String rowNumberColumn();

    /**
     * Whether the table's primary key is its row number. Otherwise that follows the order of
     * insertion.
     */
    boolean isNumberedByKey(QualifiedName table);

    /** The updates that have changed row numbers since the last call, in order. */
    List<Moves> takeMoves();

    /** Whether the open transaction has inserted the row. */
    boolean isNew(QualifiedName table, long rowNumber) throws SQLException;
  }

  /** A drawn value as text. A later draw has a higher stamp. */
  record Draw(BigDecimal stamp, String value) {}

  /** One update's changes of row numbers: the new one for each old one. */
  record Moves(QualifiedName table, Map<Long, Long> rowNumbers) {}
}
