package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The cursors that a session or a block has declared. A block's hide those outside it. */
public final class Declarations implements AutoCloseable {
  private final @Nullable Declarations outer;
  private final Map<Name, Declaration> byName = new LinkedHashMap<>();

  public Declarations(@Nullable Declarations outer) {
    this.outer = outer;
  }

  /** Replaces a closed cursor of the same name. */
  public void add(Declaration declaration) throws SQLException {
    Name name = declaration.name();
    Declaration old = byName.get(name);
    if (old != null && !old.openCursors().isEmpty()) {
      throw name.mark(
          Condition.CURSOR_ALREADY_OPEN.error(
              "The cursor "
                  + name
                  + " is open, so it can't be declared again. CLOSE it first, or choose another"
                  + " name."));
    }
    if (outer == null) {
      declaration.markOutlastingRequests();
    }
    byName.put(name, declaration);
  }

  public void remove(Declaration declaration) {
    byName.remove(declaration.name(), declaration);
  }

  public Declaration get(Name name) throws SQLException {
    for (Declarations scope = this; scope != null; scope = scope.outer) {
      Declaration found = scope.byName.get(name);
      if (found != null) {
        return found;
      }
    }
    throw name.mark(
        Condition.CURSOR_NOT_DECLARED.error(
            "There is no cursor " + name + ". Check its spelling, or DECLARE it first."));
  }

  /** Looks in this scope alone. */
  public Optional<Declaration> find(Name name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** Forgets the cursors, which have been closed. */
  public void clear() {
    byName.clear();
  }

  Collection<Declaration> all() {
    return byName.values();
  }

  /** Closes the cursors, as when their block ends. */
  @Override
  public void close() throws SQLException {
    for (Declaration declaration : byName.values()) {
      declaration.close();
    }
  }
}
