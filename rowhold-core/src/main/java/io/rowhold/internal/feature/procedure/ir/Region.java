package io.rowhold.internal.feature.procedure.ir;

import io.rowhold.internal.sql.tree.Name;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stretch of a program with something to tidy up when control leaves it, by whatever way. */
public final class Region {
  /** What there is to tidy up. */
  public enum Kind {
    /** A block or a FOR loop, whose cursors close. */
    BLOCK,
    /** The inside of an atomic block, whose work is kept or undone. */
    ATOMIC,
    /** The action of a handler, after which the status is clear. */
    HANDLER
  }

  private final Kind kind;
  private final @Nullable Region outer;
  private final int entry;
  private final List<CursorDeclaration> cursors = new ArrayList<>();

  Region(Kind kind, @Nullable Region outer, int entry) {
    this.kind = kind;
    this.outer = outer;
    this.entry = entry;
  }

  public Kind kind() {
    return kind;
  }

  /** The one around it in the text. */
  public @Nullable Region outer() {
    return outer;
  }

  /** The address of its first step. */
  public int entry() {
    return entry;
  }

  public List<CursorDeclaration> cursors() {
    return Collections.unmodifiableList(cursors);
  }

  /** The cursor that a name means here, or null if it is none of the program's. */
  public @Nullable CursorDeclaration cursor(Name name) {
    for (CursorDeclaration cursor : cursors) {
      if (cursor.isNamed() && cursor.statement().cursor().equals(name)) {
        return cursor;
      }
    }
    return outer == null ? null : outer.cursor(name);
  }

  public boolean isWithin(Region other) {
    return equals(other) || (outer != null && outer.isWithin(other));
  }

  public boolean isInHandler() {
    return kind == Kind.HANDLER || (outer != null && outer.isInHandler());
  }

  void declare(CursorDeclaration cursor) {
    cursors.add(cursor);
  }
}
