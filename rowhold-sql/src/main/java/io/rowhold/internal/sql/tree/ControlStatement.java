package io.rowhold.internal.sql.tree;

import io.rowhold.internal.sql.condition.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Blocks and what steers them. Only a block and EXPLAIN may stand outside a block. */
public sealed interface ControlStatement extends Statement
    permits ControlStatement.Block,
        ControlStatement.Request,
        ControlStatement.DeclareVariables,
        ControlStatement.DeclareCursor,
        ControlStatement.SetVariable,
        ControlStatement.If,
        ControlStatement.Case,
        ControlStatement.For,
        ControlStatement.Loop,
        ControlStatement.Leave,
        ControlStatement.Iterate,
        ControlStatement.Return,
        ControlStatement.Explain,
        ConditionStatement,
        DynamicStatement {
  /** A statement in a block, with its place for messages. */
  record Step(Statement statement, Position position) {}

  /** Declarations are steps too. The work of an atomic block stands or falls as one. */
  record Block(@Nullable Name label, boolean atomic, List<Step> steps)
      implements ControlStatement {}

  /** EXPLAIN of a block, or else of a call of the procedure. Exactly one of the two is given. */
  record Explain(@Nullable Block block, @Nullable QualifiedName procedure)
      implements ControlStatement {}

  /** BEGIN REQUEST: statements that stand or fall together. */
  record Request(List<Step> steps) implements ControlStatement {}

  /** The attributes are those that change how a value compares or prints, such as a FORMAT. */
  record DeclareVariables(
      List<Name> names, DataType type, Traits traits, @Nullable Expression initial)
      implements ControlStatement {}

  /**
   * A cursor that only a block can have: one over a prepared statement, or one WITH RETURN.
   *
   * @param query null if the cursor reads the prepared statement
   * @param receiver of the rows that are left when its block ends; null without RETURN
   */
  record DeclareCursor(
      Name cursor,
      boolean scroll,
      boolean hold,
      DataStatement.@Nullable Select query,
      @Nullable Name prepared,
      @Nullable Receiver receiver)
      implements ControlStatement {}

  enum Receiver {
    CALLER,
    CLIENT
  }

  /** The target is a Reference or a HostVariable. */
  record SetVariable(Expression target, Expression value) implements ControlStatement {}

  record If(List<Branch> branches, List<Step> otherwise) implements ControlStatement {}

  /**
   * With an operand, each branch's condition compares {@link #OPERAND} with the value after WHEN.
   */
  record Case(@Nullable Expression operand, List<Branch> branches, @Nullable List<Step> otherwise)
      implements ControlStatement {
    /** Stands for the operand's value. No program can write this name. */
    public static final Expression OPERAND = Expression.Reference.to(Name.exact(""));
  }

  record Branch(Expression condition, List<Step> steps) {}

  record For(
      @Nullable Name label,
      Name row,
      @Nullable Name cursor,
      boolean hold,
      DataStatement.Select query,
      List<Step> steps)
      implements ControlStatement {}

  /**
   * WHILE has a test before each turn, REPEAT one that ends the loop after a turn, LOOP neither.
   */
  record Loop(
      @Nullable Name label,
      @Nullable Expression whileTrue,
      List<Step> steps,
      @Nullable Expression until)
      implements ControlStatement {}

  record Leave(Name label) implements ControlStatement {}

  record Iterate(Name label) implements ControlStatement {}

  /** Ends the procedure, or the outermost block. */
  record Return() implements ControlStatement {}
}
