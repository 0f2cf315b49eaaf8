package io.rowhold.internal.feature.procedure.ir;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.Traits;
import java.util.List;
import java.util.Set;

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

  public boolean hasHandlers() {
    return steps.stream().anyMatch(step -> step.instruction() instanceof Instruction.EndHandler);
  }

  private static Local status(int index, String name, DataType type) {
    return new Local(index, Name.unquoted(name), type, Traits.NONE);
  }
}
