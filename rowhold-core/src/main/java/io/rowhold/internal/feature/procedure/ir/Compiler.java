package io.rowhold.internal.feature.procedure.ir;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.Traits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Flattens the tree of a procedure or a block into a program. */
final class Compiler {
  private final List<Step> steps = new ArrayList<>();
  private final List<Local> locals = new ArrayList<>();
  private final Region outermost = new Region(Region.Kind.BLOCK, null, 0);
  private final Label end = new Label();

  /** One statement on its way into the program. {@code after} follows all of its steps. */
  private record Site(Surroundings around, Position position, Label after) {
    Site in(Surroundings inner) {
      return new Site(inner, position, after);
    }
  }

  private Compiler() {}

  static Program compile(
      @Nullable Name procedure,
      List<ProcedureStatement.Parameter> parameters,
      ControlStatement.Step body) {
    Compiler compiler = new Compiler();
    compiler.locals.addAll(Program.STATUS);
    Scope status = emptyScope(null, null).with(Program.STATUS);
    Scope scope = emptyScope(status, procedure);
    for (ProcedureStatement.Parameter parameter : parameters) {
      scope =
          scope.with(
              List.of(compiler.local(parameter.name(), parameter.type(), parameter.traits())));
    }
    compiler.statements(
        List.of(body),
        new Surroundings(scope, compiler.outermost, Handlers.NONE, Map.of(), Map.of()));
    compiler.place(compiler.end);
    Set<Name> mentioned = new HashSet<>();
    Nodes.find(body, Expression.Reference.class)
        .forEach(reference -> mentioned.add(reference.last()));
    Nodes.find(body, Expression.HostVariable.class).forEach(host -> mentioned.addAll(host.path()));
    return new Program(
        List.copyOf(compiler.steps), List.copyOf(compiler.locals), compiler.outermost, mentioned);
  }

  private void statements(List<ControlStatement.Step> written, Surroundings around) {
    for (ControlStatement.Step step : written) {
      Site site = new Site(around, step.position(), new Label());
      statement(step.statement(), site);
      place(site.after);
    }
  }

  private void statement(Statement statement, Site site) {
    if (statement instanceof ControlStatement.Block block) {
      block(block, site);
    } else if (statement instanceof ControlStatement.If choice) {
      branches(choice.branches(), choice.otherwise(), site);
    } else if (statement instanceof ControlStatement.Case choice) {
      choice(choice, site);
    } else if (statement instanceof ControlStatement.Loop loop) {
      loop(loop, site);
    } else if (statement instanceof ControlStatement.For loop) {
      cursorLoop(loop, site);
    } else {
      emit(instruction(statement, site.around), site);
    }
  }

  private Instruction instruction(Statement statement, Surroundings around) {
    if (statement instanceof ControlStatement.SetVariable set) {
      return new Instruction.Assign(set.target(), set.value());
    } else if (statement instanceof ControlStatement.Leave leave) {
      return requireNonNull(around.labels().get(leave.label())).leave();
    } else if (statement instanceof ControlStatement.Iterate iterate) {
      return requireNonNull(requireNonNull(around.labels().get(iterate.label())).iterate());
    } else if (statement instanceof ControlStatement.Return) {
      return new Instruction.Jump(end, outermost);
    } else if (statement instanceof ConditionStatement.Signal signal) {
      return new Instruction.Signal(
          signal,
          signal.condition() instanceof ConditionStatement.Named named
              ? around.condition(named.name())
              : null);
    } else if (statement instanceof ConditionStatement.GetDiagnostics get) {
      return new Instruction.GetDiagnostics(get);
    } else if (statement instanceof CursorStatement.Open open) {
      CursorDeclaration cursor = around.region().cursor(open.cursor());
      return cursor == null ? new Instruction.Execute(open) : new Instruction.Open(open, cursor);
    }
    return new Instruction.Execute(statement);
  }

  private void block(ControlStatement.Block block, Site site) {
    Instruction.Jump leave = new Instruction.Jump(site.after, site.around.region());
    Region own = enter(Region.Kind.BLOCK, site);
    Surroundings inside =
        site.around.with(own).with(block.label(), new Surroundings.Targets(leave, null));
    Label tidy = new Label();
    if (block.atomic()) {
      inside = inside.with(enter(Region.Kind.ATOMIC, new Site(inside, site.position, tidy)));
    }
    inside = inside.with(emptyScope(site.around.scope(), block.label()));
    declareCursors(block, own, inside.scope().whole());
    List<Handlers.Handler> handlers = new ArrayList<>();
    List<ControlStatement.Step> actions = new ArrayList<>();
    for (ControlStatement.Step step : block.steps()) {
      if (step.statement() instanceof ControlStatement.DeclareVariables declare) {
        inside = variables(declare, new Site(inside, step.position(), new Label()));
      } else if (step.statement() instanceof ConditionStatement.DeclareCondition condition) {
        inside = inside.with(condition);
      } else if (step.statement() instanceof ConditionStatement.DeclareHandler handler) {
        handlers.add(Declarations.handler(handler, own, inside));
        actions.add(handler.action());
        inside = inside.with(new Handlers(List.copyOf(handlers), site.around.handlers()));
      } else if (!(step.statement() instanceof CursorStatement.Declare
          || step.statement() instanceof ControlStatement.DeclareCursor)) {
        statements(List.of(step), inside);
      }
    }
    place(tidy);
    emit(leave, site);
    for (int i = 0; i < handlers.size(); i++) {
      // An error in a handler goes to the blocks outside, and not to the handler's siblings.
      Surroundings action = inside.with(handlers.get(i).action()).with(site.around.handlers());
      place(handlers.get(i).start());
      statements(List.of(actions.get(i)), action);
      emit(new Instruction.EndHandler(handlers.get(i), site.after), site.in(action));
    }
  }

  private static void declareCursors(ControlStatement.Block block, Region own, Scope scope) {
    for (ControlStatement.Step step : block.steps()) {
      if (step.statement() instanceof CursorStatement.Declare declare) {
        own.declare(Declarations.cursor(declare, scope, own));
      } else if (step.statement() instanceof ControlStatement.DeclareCursor declare) {
        own.declare(Declarations.cursor(declare, scope, own));
      }
    }
  }

  private Surroundings variables(ControlStatement.DeclareVariables declare, Site site) {
    List<Local> declared =
        declare.names().stream()
            .map(name -> local(name, declare.type(), declare.traits()))
            .toList();
    emit(new Instruction.Initialize(declared, declare.initial()), site);
    place(site.after);
    return site.around.with(site.around.scope().with(declared));
  }

  private void choice(ControlStatement.Case choice, Site site) {
    Surroundings around = site.around;
    if (choice.operand() != null) {
      Local holder =
          local(
              ((Expression.Reference) ControlStatement.Case.OPERAND).last(),
              DataType.UNKNOWN,
              Traits.NONE);
      emit(new Instruction.Operand(holder, choice.operand()), site);
      around = around.with(emptyScope(around.scope(), null).with(List.of(holder)));
    }
    branches(choice.branches(), requireNonNullElse(choice.otherwise(), List.of()), site.in(around));
    if (choice.otherwise() == null) {
      emit(new Instruction.CaseNotFound(), site);
    }
  }

  private void branches(
      List<ControlStatement.Branch> branches, List<ControlStatement.Step> otherwise, Site site) {
    for (ControlStatement.Branch branch : branches) {
      Label next = new Label();
      emit(new Instruction.Test(branch.condition(), next), site);
      statements(branch.steps(), site.around);
      emit(new Instruction.Jump(site.after, site.around.region()), site);
      place(next);
    }
    statements(otherwise, site.around);
  }

  private void loop(ControlStatement.Loop written, Site site) {
    String keyword =
        written.whileTrue() != null ? "WHILE" : written.until() != null ? "REPEAT" : "LOOP";
    Loop loop = head(keyword, null, site);
    Region region = site.around.region();
    if (written.whileTrue() != null) {
      emit(new Instruction.Test(written.whileTrue(), site.after), site);
    }
    Label endOfTurn = new Label();
    statements(
        written.steps(),
        site.around.with(
            written.label(),
            new Surroundings.Targets(
                new Instruction.Jump(site.after, region),
                new Instruction.Jump(endOfTurn, region))));
    place(endOfTurn);
    emit(
        written.until() == null
            ? new Instruction.Jump(loop.head(), region)
            : new Instruction.Test(written.until(), loop.head()),
        site);
    place(loop.end());
  }

  private void cursorLoop(ControlStatement.For written, Site site) {
    Instruction.Jump leave = new Instruction.Jump(site.after, site.around.region());
    Region rows = enter(Region.Kind.BLOCK, site);
    CursorDeclaration cursor = Declarations.cursor(written, site.around.scope(), rows);
    rows.declare(cursor);
    Site inside = new Site(site.around.with(rows), site.position, new Label());
    emit(new Instruction.OpenRows(cursor), inside);
    Loop loop = head("FOR", cursor, inside);
    emit(new Instruction.NextRow(cursor, inside.after), inside);
    Instruction.Jump iterate = new Instruction.Jump(loop.head(), rows);
    statements(
        written.steps(),
        inside
            .around
            .with(new Scope(site.around.scope(), written.row(), Map.of(), 0, cursor))
            .with(written.label(), new Surroundings.Targets(leave, iterate)));
    emit(iterate, inside);
    place(loop.end());
    place(inside.after);
    emit(leave, site);
  }

  private Loop head(String keyword, @Nullable CursorDeclaration rows, Site site) {
    Loop loop = new Loop(keyword, site.position, new Label(), new Label(), rows);
    place(loop.head());
    emit(new Instruction.Turn(loop), site);
    return loop;
  }

  private Region enter(Region.Kind kind, Site site) {
    Region region = new Region(kind, site.around.region(), steps.size());
    emit(new Instruction.Enter(region), site);
    return region;
  }

  private Local local(Name name, DataType type, Traits traits) {
    Local local = new Local(locals.size(), name, type, traits);
    locals.add(local);
    return local;
  }

  private static Scope emptyScope(@Nullable Scope outer, @Nullable Name label) {
    return new Scope(outer, label, new HashMap<>(), 0, null);
  }

  private void emit(Instruction instruction, Site site) {
    Surroundings around = site.around;
    steps.add(
        new Step(
            instruction,
            around.scope(),
            around.region(),
            around.handlers(),
            site.position,
            site.after));
  }

  private void place(Label label) {
    label.placeAt(steps.size());
  }
}
