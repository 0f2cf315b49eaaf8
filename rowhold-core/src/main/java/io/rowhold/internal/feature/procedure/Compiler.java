package io.rowhold.internal.feature.procedure;

import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.feature.data.Formula;
import io.rowhold.internal.feature.procedure.Action.Jump;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.ControlStatement.Branch;
import io.rowhold.internal.sql.tree.ControlStatement.Step;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.util.List;

/**
 * Turns statements into actions on the variables of one run, so that a loop looks no name up twice.
 * What binding makes of each expression and SQL statement is kept across runs.
 */
record Compiler(Activation run, Frame frame, Handlers handlers) {
  private static final Action NOTHING = () -> null;

  Action steps(List<Step> steps) {
    return new Steps(steps, this);
  }

  Formula formula(Expression expression) throws SQLException {
    return run.formula(expression, frame);
  }

  Action compile(Statement statement) throws SQLException {
    if (statement instanceof ControlStatement.SetVariable set) {
      Variable target = frame.target(set.target());
      return assignment(run.formula(set.value(), set.target(), frame), target);
    } else if (statement instanceof ControlStatement.If choice) {
      return firstTrue(choice.branches(), frame, steps(choice.otherwise()));
    } else if (statement instanceof ControlStatement.Case choice) {
      return choice(choice);
    } else if (statement instanceof ControlStatement.Loop loop) {
      return Loops.loop(loop, this);
    } else if (statement instanceof ControlStatement.For loop) {
      return new CursorLoop(loop, this);
    } else if (statement instanceof ControlStatement.Block block) {
      return block(block);
    } else if (statement instanceof ControlStatement.Leave leave) {
      return jump(new Jump(leave.label(), false));
    } else if (statement instanceof ControlStatement.Iterate iterate) {
      return jump(new Jump(iterate.label(), true));
    } else if (statement instanceof ConditionStatement.Signal signal) {
      return () -> {
        throw new Signals(this).condition(signal);
      };
    } else if (statement instanceof ConditionStatement.GetDiagnostics get) {
      return () -> {
        new Diagnostics(this).read(get);
        return null;
      };
    }
    return declarationOrSql(statement);
  }

  private Action declarationOrSql(Statement statement) throws SQLException {
    if (statement instanceof ControlStatement.DeclareVariables declare) {
      return variables(declare);
    } else if (statement instanceof ConditionStatement.DeclareCondition condition) {
      frame.declare(condition);
    } else if (statement instanceof ConditionStatement.DeclareHandler handler) {
      handlers.add(
          handler,
          frame,
          new Compiler(run, frame, handlers.beyond()).steps(List.of(handler.action())));
    } else if (statement instanceof CursorStatement.Declare cursor) {
      frame.declareCursor(cursor.cursor(), null);
      frame.cursors().add(new Declaration(cursor, frame, false, false));
    } else if (statement instanceof ControlStatement.DeclareCursor cursor) {
      SqlStep.declare(cursor, frame);
    } else {
      return new SqlStep(statement, this);
    }
    return NOTHING;
  }

  private static Action assignment(Formula formula, Variable target) {
    return () -> {
      formula.assignTo(target);
      return null;
    };
  }

  private Action variables(ControlStatement.DeclareVariables declare) throws SQLException {
    Formula initial = declare.initial() == null ? () -> null : formula(declare.initial());
    List<Variable> variables =
        declare.names().stream()
            .map(name -> frame.declare(name, declare.type(), declare.traits(), null))
            .toList();
    return () -> {
      Object value = variables.get(0).fit(initial.compute());
      variables.forEach(variable -> variable.set(value));
      return null;
    };
  }

  private Action block(ControlStatement.Block block) {
    Frame own = frame.inner(block.label());
    Handlers ownHandlers = new Handlers(handlers, run);
    Action body = new Compiler(run, own, ownHandlers).steps(block.steps());
    return () -> {
      try (Declarations unused = own.cursors()) {
        Jump jump = body.run();
        run.resultSets().collect(own);
        boolean ends =
            jump != null
                && (jump.target().equals(ownHandlers) || jump.target().equals(block.label()));
        return ends ? null : jump;
      }
    };
  }

  private Action choice(ControlStatement.Case choice) throws SQLException {
    Action otherwise =
        choice.otherwise() != null
            ? steps(choice.otherwise())
            : () -> {
              throw Condition.CASE_NOT_FOUND.error(
                  "No WHEN of this CASE statement matches. Give it an ELSE.");
            };
    if (choice.operand() == null) {
      return firstTrue(choice.branches(), frame, otherwise);
    }
    // The operand may draw a number or read a table, so it is computed once.
    Formula operand = formula(choice.operand());
    Variable declared = frame.find(choice.operand());
    Variable value = declared == null ? Variable.untyped(null) : declared;
    Variables withOperand =
        name -> name.equals(ControlStatement.Case.OPERAND) ? value : frame.find(name);
    Action chosen = firstTrue(choice.branches(), withOperand, otherwise);
    return () -> {
      value.set(operand.compute());
      return chosen.run();
    };
  }

  private Action firstTrue(List<Branch> branches, Variables variables, Action otherwise)
      throws SQLException {
    Formula[] tests = new Formula[branches.size()];
    for (int i = 0; i < tests.length; i++) {
      tests[i] = run.formula(branches.get(i).condition(), variables);
    }
    Action[] bodies = branches.stream().map(branch -> steps(branch.steps())).toArray(Action[]::new);
    return () -> {
      for (int i = 0; i < tests.length; i++) {
        if (tests[i].holds()) {
          return bodies[i].run();
        }
      }
      return otherwise.run();
    };
  }

  private static Action jump(Jump jump) {
    return () -> jump;
  }
}
