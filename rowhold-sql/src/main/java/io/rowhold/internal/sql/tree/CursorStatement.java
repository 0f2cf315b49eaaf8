package io.rowhold.internal.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements that name a cursor. A target is a Reference or a HostVariable. */
public sealed interface CursorStatement extends Statement {
  Name cursor();

  /**
   * The query is a {@link DataStatement.Select}, or a native one if the grammar doesn't cover it. A
   * program can also give a write with RETURNING, as text.
   */
  record Declare(Name cursor, boolean scroll, boolean hold, Statement query)
      implements CursorStatement {}

  record Open(Name cursor, boolean keep, List<Expression> using) implements CursorStatement {}

  /** The count is that of ABSOLUTE or RELATIVE: a literal or a variable. */
  record Fetch(Name cursor, Direction direction, @Nullable Expression count, List<Expression> into)
      implements CursorStatement {}

  /** Where a FETCH goes. All but NEXT need SCROLL. */
  enum Direction {
    NEXT,
    PRIOR,
    FIRST,
    LAST,
    ABSOLUTE,
    RELATIVE
  }

  record Refetch(Name cursor, List<Expression> into) implements CursorStatement {}

  record Close(Name cursor) implements CursorStatement {}

  /** A write with WHERE CURRENT OF. */
  sealed interface Write extends CursorStatement, Returning.Clause {
    Source.Named table();
  }

  record Update(
      Name cursor, Source.Named table, List<Assignment> assignments, @Nullable Returning returning)
      implements Write {}

  record Delete(Name cursor, Source.Named table, @Nullable Returning returning) implements Write {}
}
