package io.rowhold.internal.sql.check;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.ConnectionStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.LockRequest;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks the variables and cursors that one statement names. A bare name in a query is left to
 * binding, since only the database knows whether it is a column.
 *
 * @param closed whether all names must be the block's own, as in a procedure; a block that is run
 *     directly also sees those of its script or program
 */
record NameCheck(Findings findings, boolean closed) {
  /** Checks what is computed with no table, where a bare name can only be a variable. */
  void value(@Nullable Object tree, Declared scope) {
    if (tree != null) {
      Nodes.find(tree, Expression.Reference.class, node -> !(node instanceof Query)).stream()
          .filter(reference -> !reference.isBuiltInValue())
          .forEach(reference -> variable(reference.path(), scope));
      markedVariables(tree, scope);
    }
  }

  void sql(Statement statement, Declared scope) {
    if (statement instanceof ProcedureStatement.Call call) {
      value(call.arguments(), scope);
    } else if (statement instanceof CursorStatement.Write write) {
      markedVariables(write, scope);
      if (Boolean.FALSE.equals(cursor(write.cursor(), scope))) {
        findings.add(
            write
                .cursor()
                .mark(
                    Condition.CURSOR_READ_ONLY.warning(
                        "A write through the cursor "
                            + write.cursor()
                            + " will fail. Declare it FOR UPDATE.")));
      }
    } else if (statement instanceof CursorStatement use) {
      value(use, scope);
      cursor(use.cursor(), scope);
    } else {
      markedVariables(statement, scope);
    }
    if (statement instanceof DataStatement || statement instanceof CursorStatement.Write) {
      statement.into().stream()
          .filter(Expression.Reference.class::isInstance)
          .forEach(target -> value(target, scope));
    }
    refuseChecksum(statement);
    if (closed
        && statement instanceof ConnectionStatement.Connect connect
        && connect.password() instanceof Expression.Literal) {
      findings.add(
          Condition.NOT_SUPPORTED.error(
              "Every user can read a procedure's source, so it can't hold a password. Pass it as a parameter."));
    }
  }

  void query(Statement query, Declared scope) {
    markedVariables(query, scope);
    refuseChecksum(query);
  }

  private void markedVariables(Object tree, Declared scope) {
    if (!closed) {
      return;
    }
    Nodes.find(tree, Expression.HostVariable.class).forEach(host -> variable(host.path(), scope));
    if (!Nodes.find(tree, Expression.Placeholder.class).isEmpty()) {
      findings.add(
          Condition.SYNTAX_ERROR.error(
              "A procedure has no value for '?'. Name a parameter or a variable."));
    }
  }

  private void variable(List<Name> path, Declared scope) {
    if (!scope.seesVariable(path)) {
      findings.add(
          path.get(0)
              .mark(
                  Condition.NO_SUCH_COLUMN.error(
                      "There is no variable "
                          + new Expression.Reference(path)
                          + ". Check its spelling, or DECLARE it.")));
    }
  }

  private @Nullable Boolean cursor(Name name, Declared scope) {
    Boolean positioned = scope.isPositioned(name);
    if (positioned == null && closed) {
      findings.add(
          name.mark(
              Condition.CURSOR_NOT_DECLARED.error(
                  "There is no cursor " + name + ". Check its spelling, or DECLARE it first.")));
    }
    return positioned;
  }

  private void refuseChecksum(Statement statement) {
    if (closed && hasChecksum(statement)) {
      findings.add(
          Condition.CHECKSUM_MISUSED.error(
              "A procedure can't lock for CHECKSUM. Declare the cursor FOR UPDATE instead."));
    }
  }

  static boolean hasChecksum(Statement statement) {
    return statement instanceof DataStatement data
        && data.locks().stream().anyMatch(lock -> lock.severity() == LockRequest.Severity.CHECKSUM);
  }
}
