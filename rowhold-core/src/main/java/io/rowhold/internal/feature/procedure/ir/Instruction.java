package io.rowhold.internal.feature.procedure.ir;

import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that a program does. Unless it says otherwise, the next step follows. */
public sealed interface Instruction {
  record Enter(Region region) implements Instruction {}

  /** Leaves every region inside {@code into}, and goes on at the target. */
  record Jump(Label target, Region into) implements Instruction {}

  /** The end of a handler's action. */
  record EndHandler(Handlers.Handler handler, Label afterBlock) implements Instruction {}

  /** Goes to {@code otherwise} unless the condition is true. */
  record Test(Expression condition, Label otherwise) implements Instruction {}

  /** Gives declared variables their first value, which is NULL if there is no expression. */
  record Initialize(List<Local> variables, @Nullable Expression value) implements Instruction {}

  /** The target is left a name, since it may be a FOR loop's column or a script's variable. */
  record Assign(Expression target, Expression value) implements Instruction {}

  /** Computes the operand of a CASE statement once, since it may draw a number or read a table. */
  record Operand(Local holder, Expression value) implements Instruction {}

  record CaseNotFound() implements Instruction {}

  /** The start of each turn of a loop. */
  record Turn(Loop loop) implements Instruction {}

  /** Opens the cursor of a FOR loop. */
  record OpenRows(CursorDeclaration cursor) implements Instruction {}

  /** Fetches for a FOR loop. Its end is no condition, and it leaves the status alone. */
  record NextRow(CursorDeclaration cursor, Label atEnd) implements Instruction {}

  /** A statement that sets the status: SQL, whether static or dynamic, and CALL. */
  record Execute(Statement statement) implements Instruction {}

  /** OPEN of a cursor that the program has declared. */
  record Open(CursorStatement.Open statement, CursorDeclaration cursor) implements Instruction {}

  /** The declaration is that of the name that is signalled, if one is. */
  record Signal(
      ConditionStatement.Signal statement, ConditionStatement.@Nullable DeclareCondition declared)
      implements Instruction {}

  record GetDiagnostics(ConditionStatement.GetDiagnostics statement) implements Instruction {}
}
