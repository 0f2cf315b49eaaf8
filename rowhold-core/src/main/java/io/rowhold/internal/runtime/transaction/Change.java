package io.rowhold.internal.runtime.transaction;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a transaction does that may alter rows.
 *
 * @param table the table or view that is written; null for the kinds that name none
 * @param columns those that are set in existing rows
 * @param nativeSql the text of a native statement, else empty
 * @param deletesNothing true of a MERGE that is known to have no DELETE
 * @param callingSql the text of a bound statement whose functions or views may write, else empty
 */
public record Change(
    Kind kind,
    @Nullable Table table,
    List<Name> columns,
    String nativeSql,
    boolean deletesNothing,
    String callingSql) {
  public static final Change UNKNOWN = new Change(Kind.UNKNOWN, null, List.of());
  public static final Change DEFINITION = new Change(Kind.DEFINITION, null, List.of());

  public enum Kind {
    INSERT,
    UPDATE,
    DELETE,
    MERGE,
    /** A positioned write, or an update that Rowhold makes, as for a counter in a parent row. */
    INDIRECT,
    /** Native SQL or a function, which may write any row. */
    UNKNOWN,
    /** DDL, or whatever else may change what a name means or a role may do. */
    DEFINITION
  }

  public Change(Kind kind, @Nullable Table table, List<Name> columns) {
    this(kind, table, columns, "", false, "");
  }

  /** What the functions and views of a bound statement may do. */
  public static Change ofCalls(String sql) {
    return new Change(Kind.UNKNOWN, null, List.of(), "", false, sql);
  }

  /** A statement that goes to the engine as written. */
  public static Change ofNative(String text) {
    return ofNative(Kind.UNKNOWN, text);
  }

  public static Change ofNative(Kind kind, String text) {
    return new Change(kind, null, List.of(), text, false, "");
  }

  public boolean isSearched() {
    return kind == Kind.UPDATE || kind == Kind.DELETE || kind == Kind.MERGE;
  }

  public boolean mayDelete() {
    return kind == Kind.DELETE
        || (kind == Kind.MERGE && !deletesNothing)
        || (kind == Kind.INDIRECT && columns.isEmpty());
  }
}
