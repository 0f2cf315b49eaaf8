package io.rowhold.internal.feature.procedure.ir;

import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables that a step can name: those of one block or FOR loop, before those outside it. */
public final class Scope {
  private final @Nullable Scope outer;
  private final @Nullable Name label;
  private final Map<Name, Local> locals;
  private final int firstHidden;
  private final @Nullable CursorDeclaration row;

  /**
   * The locals are all of a block's. Those from an index on are declared later, and so are hidden.
   */
  Scope(
      @Nullable Scope outer,
      @Nullable Name label,
      Map<Name, Local> locals,
      int firstHidden,
      @Nullable CursorDeclaration row) {
    this.outer = outer;
    this.label = label;
    this.locals = locals;
    this.firstHidden = firstHidden;
    this.row = row;
  }

  public @Nullable Scope outer() {
    return outer;
  }

  /** The FOR loop whose columns these variables are. Only its open cursor knows them. */
  public @Nullable CursorDeclaration row() {
    return row;
  }

  /** The bare name, if the expression is one or has this scope's label before it. */
  public @Nullable Name ownName(Expression name) {
    List<Name> path =
        name instanceof Expression.Reference reference
            ? reference.path()
            : name instanceof Expression.HostVariable host ? host.path() : List.of();
    return path.size() == 1 || (path.size() == 2 && path.get(0).equals(label))
        ? path.get(path.size() - 1)
        : null;
  }

  public @Nullable Local local(Name name) {
    Local local = locals.get(name);
    return local != null && local.index() < firstHidden ? local : null;
  }

  /** This scope with more variables, which have the highest indexes so far. */
  Scope with(List<Local> declared) {
    declared.forEach(local -> locals.put(local.name(), local));
    return new Scope(outer, label, locals, declared.get(declared.size() - 1).index() + 1, row);
  }

  /** This scope with all that its block declares, as its handlers and cursors see it. */
  Scope whole() {
    return new Scope(outer, label, locals, Integer.MAX_VALUE, row);
  }
}
