package io.rowhold.internal.feature.procedure.ir;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.DynamicStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.sql.tree.TransactionStatement;
import io.rowhold.internal.statement.translation.NumberText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A procedure or a block, ready to run. It is the same for every run, session and engine.
 *
 * @param locals the status variables, the parameters, and then all that is declared
 * @param outermost the region around the body
 * @param mentioned the last part of each name in the text that may be a variable's
 */
public record Program(List<Step> steps, List<Local> locals, Region outermost, Set<Name> mentioned) {
  public static final Local SQLCODE = status(0, "SQLCODE", DataType.of(DataType.Kind.SMALLINT));
  public static final Local SQLSTATE = status(1, "SQLSTATE", DataType.TEXT);
  public static final Local ACTIVITY_COUNT = status(2, "ACTIVITY_COUNT", DataType.BIGINT);
  static final List<Local> STATUS = List.of(SQLCODE, SQLSTATE, ACTIVITY_COUNT);

  /** By the identity of the tree, whose expressions are also the keys of their plans. */
  private static final Cache<Statement, Program> COMPILED =
      Caffeine.newBuilder().weakKeys().softValues().executor(Runnable::run).build();

  /** The tree has passed {@link io.rowhold.internal.sql.check.BlockCheck}. */
  public static Program of(ProcedureStatement.Create procedure) {
    return COMPILED.get(
        procedure,
        unused ->
            Compiler.compile(
                procedure.procedure().name(), procedure.parameters(), procedure.body()));
  }

  public static Program of(ControlStatement.Block block) {
    return COMPILED.get(
        block,
        unused ->
            Compiler.compile(null, List.of(), new ControlStatement.Step(block, Position.START)));
  }

  public Step step(int address) {
    return steps.get(address);
  }

  public Local parameter(int index) {
    return locals.get(STATUS.size() + index);
  }

  public Place start() {
    return new Place(0, new Nest(outermost, null, Nest.NOWHERE));
  }

  /** Its instructions of one kind, in the order of the text. */
  public <T extends Instruction> List<T> all(Class<T> kind) {
    return steps.stream().map(Step::instruction).filter(kind::isInstance).map(kind::cast).toList();
  }

  public Stream<CursorDeclaration> cursors() {
    return all(Instruction.Enter.class).stream()
        .flatMap(enter -> enter.region().cursors().stream());
  }

  /** Whether it has a positioned write through a cursor, or dynamic SQL that might be one. */
  public boolean writesThrough(CursorDeclaration cursor) {
    return steps.stream()
        .anyMatch(
            step ->
                step.statements()
                    .anyMatch(
                        statement ->
                            statement instanceof CursorStatement.Write write
                                ? cursor.equals(step.region().cursor(write.cursor()))
                                : statement instanceof DynamicStatement
                                    || (statement instanceof ProcedureStatement.Call call
                                        && call.dynamicText() != null)));
  }

  /**
   * The cursors that a loop fetches from, or none if it only writes through them and draws nothing.
   */
  public List<CursorDeclaration> fetchedBesideSql(Loop loop) {
    List<CursorDeclaration> fetched = new ArrayList<>();
    boolean runsSql = false;
    for (Step step : steps.subList(loop.head().address(), loop.end().address())) {
      if (step.instruction() instanceof Instruction.NextRow next) {
        fetched.add(next.cursor());
      } else if (step.instruction() instanceof Instruction.Execute execute
          && execute.statement() instanceof CursorStatement.Fetch fetch) {
        Optional.ofNullable(step.region().cursor(fetch.cursor())).ifPresent(fetched::add);
      } else {
        runsSql |=
            step.instruction() instanceof Instruction.OpenRows
                || step.statements()
                    .anyMatch(
                        statement ->
                            !(statement instanceof CursorStatement.Write)
                                || !Nodes.find(statement, Expression.NextValue.class).isEmpty());
      }
    }
    return runsSql ? fetched : List.of();
  }

  /**
   * The cursor that a loop goes through: a FOR's, or the first that it fetches from and doesn't
   * open.
   */
  public Optional<CursorDeclaration> cursorOf(Loop loop) {
    if (loop.rows() != null) {
      return Optional.of(loop.rows());
    }
    Set<CursorDeclaration> opened = new HashSet<>();
    for (Step step : steps.subList(loop.head().address(), loop.end().address())) {
      if (step.instruction() instanceof Instruction.Open open) {
        opened.add(open.cursor());
      } else if (step.instruction() instanceof Instruction.Execute execute
          && execute.statement() instanceof CursorStatement.Fetch fetch) {
        CursorDeclaration cursor = step.region().cursor(fetch.cursor());
        if (cursor != null && !opened.contains(cursor)) {
          return Optional.of(cursor);
        }
      }
    }
    return Optional.empty();
  }

  /** Whether it is a FOR loop that only its last row or an error ends. */
  public boolean fetchesAll(Loop loop) {
    return loop.rows() != null
        && steps.subList(loop.head().address(), loop.end().address()).stream()
            .noneMatch(
                step ->
                    step.instruction() instanceof Instruction.Jump jump
                        && !loop.contains(jump.target().address()));
  }

  /** The regions around a step in the text. */
  public Nest nestAt(int address) {
    return nestOf(step(address).region());
  }

  /** Whether the text has more BTs than ETs before a step, outside its handlers. */
  public boolean isAfterBt(int address) {
    return steps.stream()
            .limit(address)
            .filter(step -> !step.region().isInHandler())
            .flatMap(Step::statements)
            .mapToInt(
                statement ->
                    statement instanceof TransactionStatement.BeginNested
                        ? 1
                        : statement instanceof TransactionStatement.EndNested ? -1 : 0)
            .sum()
        > 0;
  }

  private static Nest nestOf(Region region) {
    return new Nest(region, region.outer() == null ? null : nestOf(region.outer()), Nest.NOWHERE);
  }

  public boolean hasHandlers() {
    return steps.stream().anyMatch(step -> step.instruction() instanceof Instruction.EndHandler);
  }

  private static Local status(int index, String name, DataType type) {
    return new Local(
        index,
        Name.unquoted(name),
        type,
        type.equals(DataType.BIGINT) ? NumberText.AS_INTEGER : Traits.NONE);
  }

  /** The FOR loop whose cursor the step at this address opens. */
  public Loop loopOpenedAt(int address) {
    return ((Instruction.Turn) step(address + 1).instruction()).loop();
  }

  /** Null unless it is a FOR loop with one step between its fetch and its jump back. */
  public @Nullable Step onlyStepOf(Loop loop) {
    int first = loop.head().address() + 2;
    return loop.rows() != null && loop.end().address() == first + 2 ? step(first) : null;
  }
}
