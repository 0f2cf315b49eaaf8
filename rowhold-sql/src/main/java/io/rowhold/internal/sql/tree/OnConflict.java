package io.rowhold.internal.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an INSERT does with a row whose key the table has already.
 *
 * @param columns a unique key; empty for any key, or for DO UPDATE the primary one
 * @param assignments of DO UPDATE, which see the new row as {@link #EXCLUDED}; empty for DO NOTHING
 */
public record OnConflict(
    List<Name> columns, List<Assignment> assignments, @Nullable Expression where) {
  public static final Name EXCLUDED = Name.unquoted("excluded");

  /** ON CONFLICT DO NOTHING, on any key. */
  public static final OnConflict SKIP_ROW = new OnConflict(List.of(), List.of(), null);

  public boolean updates() {
    return !assignments.isEmpty();
  }
}
