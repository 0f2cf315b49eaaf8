package io.rowhold.internal.feature.trigger;

import io.rowhold.internal.feature.macro.Macro;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CodeStatement;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.LockRequest;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Returning;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.TransactionStatement;
import io.rowhold.internal.statement.bind.Functions;
import io.rowhold.internal.statement.bind.ModeWords;
import io.rowhold.internal.statement.text.StoredCode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a trigger does, with the statements of each macro in the place of its EXEC.
 *
 * @param mode that of the session which made it. It holds whoever sets the trigger off
 */
record TriggerBody(
    QualifiedName name,
    SessionMode mode,
    Name home,
    CodeStatement.CreateTrigger tree,
    List<Action> actions) {
  private static final int MOST_ACTIONS = 1_000;

  /**
   * A searched write, a SET or an ABORT, with the schema where its bare names are looked up first.
   */
  record Action(Statement statement, Name home) {}

  static CodeStatement.CreateTrigger treeOf(StoredCode code) {
    return (CodeStatement.CreateTrigger) ModeWords.inMode(code.definitions().get(0), code.mode());
  }

  /** Call it inside a statement. */
  static TriggerBody of(StoredCode code, Connection connection) throws SQLException {
    TriggerBody body =
        new TriggerBody(code.name(), code.mode(), code.home(), treeOf(code), new ArrayList<>());
    return connection
        .caller()
        .inMode(
            code.mode(),
            () -> {
              for (ControlStatement.Step step : body.tree.actions()) {
                body.add(step.statement(), code.home(), 0, connection);
              }
              return body;
            });
  }

  /** The same, with the transition tables under other names. */
  TriggerBody reading(QualifiedName oldTable, QualifiedName newTable) {
    if (tree.occasion().eachRow()) {
      return this;
    }
    Function<Object, @Nullable Object> renaming =
        node -> {
          if (!(node instanceof Source.Named table)
              || table.name().schema() != null
              || !isTransition(table.name().name())) {
            return null;
          }
          return new Source.Named(
              table.name().name().equals(tree.oldName()) ? oldTable : newTable,
              table.exposedName());
        };
    return new TriggerBody(
        name,
        mode,
        home,
        (CodeStatement.CreateTrigger) Nodes.rewrite(tree, renaming),
        actions.stream()
            .map(
                action ->
                    new Action(
                        (Statement) Nodes.rewrite(action.statement(), renaming), action.home()))
            .toList());
  }

  SQLException abortion(TransactionStatement.Abort abort) {
    return abort.reason() == null
        ? Condition.ABORTED.error("The trigger " + name + " has aborted the transaction.")
        : Condition.ABORTED_WITH_TEXT.error("ABORT: " + abort.reason() + ".");
  }

  SQLException refusal(String problem) {
    return Condition.NOT_SUPPORTED.error(
        "Not supported in the trigger " + name + ": " + problem + ".");
  }

  private boolean isTransition(Name table) {
    return table.equals(tree.oldName()) || table.equals(tree.newName());
  }

  private void add(Statement statement, Name schema, int level, Connection connection)
      throws SQLException {
    if (statement instanceof CodeStatement.Exec exec) {
      Macro macro =
          connection
              .caller()
              .atHome(schema, () -> Macro.find(exec.name(), connection))
              .orElseThrow(() -> Macro.missing(exec.name()));
      if (level == Macro.MOST_LEVELS || actions.size() > MOST_ACTIONS) {
        throw macro.tooDeep();
      }
      Map<Object, Expression> arguments = arguments(macro, exec);
      for (ControlStatement.Step step : macro.tree().body()) {
        add(
            (Statement)
                Nodes.rewrite(
                    step.statement(),
                    node -> node instanceof Expression.HostVariable ? arguments.get(node) : null),
            macro.code().home(),
            level + 1,
            connection);
      }
      return;
    }
    boolean writes =
        (statement instanceof DataStatement.Write || statement instanceof DataStatement.Merge)
            && Returning.of(statement) == null
            && !((DataStatement) statement).locks().contains(LockRequest.CONSUME);
    if (statement instanceof ProcedureStatement.Call) {
      throw refusal(
          "CALL, since the server runs a trigger by itself. Write the procedure's statements in the trigger, or in a macro");
    } else if (writes && tree.occasion().before()) {
      throw refusal("a write before the row's own. Make it an AFTER trigger");
    } else if (!writes
        && !(statement instanceof TransactionStatement.Abort)
        && !(statement instanceof ControlStatement.SetVariable)) {
      throw refusal("a statement other than INSERT, UPDATE, DELETE, MERGE, ABORT, SET and EXEC");
    }
    actions.add(new Action(statement, schema));
  }

  /** A column of the row becomes a variable, so that no table in the macro can take its name. */
  private Map<Object, Expression> arguments(Macro macro, CodeStatement.Exec exec)
      throws SQLException {
    Map<Object, Expression> arguments = new HashMap<>();
    List<Expression> given = macro.argumentsOf(exec);
    for (CodeStatement.Parameter parameter : macro.tree().parameters()) {
      Expression value =
          (Expression)
              Nodes.rewrite(
                  given.get(arguments.size()),
                  node ->
                      node instanceof Expression.Reference column
                              && column.path().size() == 2
                              && isTransition(column.path().get(0))
                          ? new Expression.HostVariable(column.path())
                          : null);
      if (!Nodes.find(value, Query.class).isEmpty()
          || Nodes.functions(value).stream().anyMatch(Functions::mayVary)) {
        throw refusal(
            "an argument of EXEC that may change while the macro runs. Pass a column of the row, or a constant");
      }
      arguments.put(
          parameter.variable(), new Expression.Stored(value, parameter.type(), parameter.traits()));
      if (parameter.notNull()) {
        actions.add(
            new Action(
                new TransactionStatement.Abort(
                    "the parameter " + parameter.name() + " of " + macro.code().name() + " is NULL",
                    new Expression.IsNull(value)),
                home));
      }
    }
    return arguments;
  }
}
