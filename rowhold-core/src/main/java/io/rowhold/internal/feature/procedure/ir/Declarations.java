package io.rowhold.internal.feature.procedure.ir;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DynamicStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.FromTables;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Turns the declarations of cursors and handlers into their part of a program. */
final class Declarations {
  private static final CursorDeclaration.Use PLAIN =
      new CursorDeclaration.Use(true, false, null, null);

  private Declarations() {}

  static CursorDeclaration cursor(CursorStatement.Declare declare, Scope scope, Region block) {
    return new CursorDeclaration(declare, scope, block, PLAIN);
  }

  /**
   * A dynamic cursor gets its query at each OPEN. A result set outlasts a COMMIT in its procedure.
   */
  static CursorDeclaration cursor(
      ControlStatement.DeclareCursor cursor, Scope scope, Region block) {
    Statement query =
        cursor.prepared() == null
            ? requireNonNull(cursor.query())
            : new DynamicStatement.Execute(cursor.prepared(), List.of());
    return new CursorDeclaration(
        new CursorStatement.Declare(
            cursor.cursor(), cursor.scroll(), cursor.hold() || cursor.receiver() != null, query),
        scope,
        block,
        new CursorDeclaration.Use(true, false, cursor.prepared(), cursor.receiver()));
  }

  static CursorDeclaration cursor(ControlStatement.For loop, Scope scope, Region rows) {
    Name name = requireNonNullElse(loop.cursor(), loop.row());
    Optional<CursorStatement.Write> write =
        Nodes.find(loop.steps(), CursorStatement.Write.class, Declarations::holdsSteps).stream()
            .filter(each -> each.cursor().equals(loop.cursor()))
            .findFirst();
    boolean writtenThrough = write.isPresent();
    DataStatement.Select query =
        write.map(each -> FromTables.forWriteOf(each.table(), loop.query())).orElse(loop.query());
    return new CursorDeclaration(
        new CursorStatement.Declare(name, false, loop.hold(), query),
        scope,
        rows,
        new CursorDeclaration.Use(loop.cursor() != null, writtenThrough, null, null));
  }

  static Handlers.Handler handler(
      ConditionStatement.DeclareHandler declare, Region block, Surroundings inside) {
    Set<String> states = new HashSet<>();
    Set<ConditionStatement.Category> categories = EnumSet.noneOf(ConditionStatement.Category.class);
    List<ConditionStatement.DeclareCondition> conditions = new ArrayList<>();
    for (ConditionStatement.Trigger trigger : declare.triggers()) {
      if (trigger instanceof ConditionStatement.Named named) {
        ConditionStatement.DeclareCondition condition = inside.condition(named.name());
        if (condition.sqlState() == null) {
          conditions.add(condition);
        } else {
          states.add(condition.sqlState());
        }
      } else if (trigger instanceof ConditionStatement.State state) {
        states.add(state.sqlState());
      } else {
        categories.add((ConditionStatement.Category) trigger);
      }
    }
    Region around = declare.kind() == ConditionStatement.HandlerKind.UNDO ? block : inside.region();
    return new Handlers.Handler(
        declare.kind(),
        block,
        new Region(Region.Kind.HANDLER, around, block.entry()),
        new Label(),
        states,
        categories,
        conditions);
  }

  private static boolean holdsSteps(Object node) {
    return node instanceof ControlStatement
        || node instanceof ControlStatement.Step
        || node instanceof ControlStatement.Branch;
  }
}
