package io.rowhold.internal.feature.procedure;

import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one block or FOR loop has declared, in front of what is outside it. */
final class Frame implements Variables {
  /** A cursor as it was declared, and the frame whose end closes it. */
  record SpecialCursor(ControlStatement.DeclareCursor statement, Frame owner) {}

  private final Variables outer;
  private final SessionMode mode;
  private final @Nullable Name label;
  private final Declarations cursors;
  private final Map<Name, Variable> variables = new HashMap<>();
  private final Map<Name, ConditionStatement.DeclareCondition> conditions = new HashMap<>();
  private final Map<Name, ControlStatement.@Nullable DeclareCursor> cursorStatements =
      new HashMap<>();

  Frame(
      Variables outer,
      @Nullable Declarations outerCursors,
      @Nullable Name label,
      SessionMode mode) {
    this.mode = mode;
    this.outer = outer;
    this.label = label;
    this.cursors = new Declarations(outerCursors);
  }

  Frame inner(@Nullable Name innerLabel) {
    return new Frame(this, cursors, innerLabel, mode);
  }

  Declarations cursors() {
    return cursors;
  }

  Variable declare(Name name, DataType type, @Nullable Object value) {
    return declare(name, type, Traits.NONE, value);
  }

  Variable declare(Name name, DataType type, Traits traits, @Nullable Object value) {
    Variable variable = new Variable(type, traits, value, mode);
    variables.put(name, variable);
    return variable;
  }

  void declare(ConditionStatement.DeclareCondition condition) {
    conditions.put(condition.name(), condition);
  }

  /** The statement is null for a plain cursor, which still hides an outer one of its name. */
  void declareCursor(Name name, ControlStatement.@Nullable DeclareCursor statement) {
    cursorStatements.put(name, statement);
  }

  /** The checks have made sure that there is one. */
  ConditionStatement.DeclareCondition condition(Name name) {
    ConditionStatement.DeclareCondition own = conditions.get(name);
    return own != null ? own : ((Frame) outer).condition(name);
  }

  /** Null unless the cursor of this name reads a prepared statement or is WITH RETURN. */
  @Nullable SpecialCursor specialCursor(Name name) {
    if (!cursorStatements.containsKey(name)) {
      return outer instanceof Frame frame ? frame.specialCursor(name) : null;
    }
    ControlStatement.DeclareCursor statement = cursorStatements.get(name);
    return statement == null ? null : new SpecialCursor(statement, this);
  }

  Variable target(Expression name) throws SQLException {
    Variable variable = findTarget(name);
    if (variable == null) {
      throw Variables.missing(name);
    }
    return variable;
  }

  @Override
  public @Nullable Variable find(Expression name) {
    Variable own = own(name);
    return own != null ? own : outer.find(name);
  }

  @Override
  public @Nullable Variable findTarget(Expression name) {
    Variable own = own(name);
    return own != null ? own : outer.findTarget(name);
  }

  private @Nullable Variable own(Expression name) {
    List<Name> path =
        name instanceof Expression.Reference reference
            ? reference.path()
            : name instanceof Expression.HostVariable host ? host.path() : List.of();
    return path.size() == 1 || (path.size() == 2 && path.get(0).equals(label))
        ? variables.get(path.get(path.size() - 1))
        : null;
  }
}
