package io.rowhold.internal.feature.procedure.ir;

import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.Name;
import org.jspecify.annotations.Nullable;

/** A cursor of a block or a FOR loop. Two are the same only if they are one object. */
public final class CursorDeclaration {
  private final CursorStatement.Declare statement;
  private final Scope scope;
  private final Region owner;
  private final Use use;

  /**
   * What the program does with it.
   *
   * @param named false for a FOR loop with no CURSOR clause
   * @param writtenThrough whether the body of its FOR loop writes through it
   * @param prepared the statement that it reads, if it is dynamic
   * @param receiver of the rows that are left when its block ends, if it is WITH RETURN
   */
  public record Use(
      boolean named,
      boolean writtenThrough,
      @Nullable Name prepared,
      ControlStatement.@Nullable Receiver receiver) {}

  CursorDeclaration(CursorStatement.Declare statement, Scope scope, Region owner, Use use) {
    this.statement = statement;
    this.scope = scope;
    this.owner = owner;
    this.use = use;
  }

  public CursorStatement.Declare statement() {
    return statement;
  }

  /** What its query sees. */
  public Scope scope() {
    return scope;
  }

  /** The region whose end closes it. */
  public Region owner() {
    return owner;
  }

  public Use use() {
    return use;
  }

  boolean isNamed() {
    return use.named();
  }
}
