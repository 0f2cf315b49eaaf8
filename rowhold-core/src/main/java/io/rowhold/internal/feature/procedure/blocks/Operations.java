package io.rowhold.internal.feature.procedure.blocks;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Next;
import io.rowhold.internal.engine.routine.Node;
import io.rowhold.internal.feature.procedure.translate.Footprint;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.bind.Functions;
import io.rowhold.internal.statement.bind.Variable;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes an operation of each action of a routine. */
final class Operations {
  private static final Set<DataType.Kind> NEED_NO_FITTING =
      Set.of(
          DataType.Kind.INTEGER, DataType.Kind.BIGINT, DataType.Kind.BOOLEAN, DataType.Kind.DATE);

  private final BlockPlan plan;
  private final Lookups lookups;
  private final IdentityHashMap<Action, Footprint> footprints = new IdentityHashMap<>();
  private final Set<Integer> readSlots = new HashSet<>();

  Operations(BlockPlan plan) {
    this.plan = plan;
    this.lookups = new Lookups(plan);
    plan.translation()
        .footprints()
        .forEach(footprint -> footprints.put(footprint.action(), footprint));
    for (Node node : plan.routine().nodes()) {
      Stream.concat(Stream.of(node.next()), node.allActions().flatMap(Operations::steering))
          .flatMap(tree -> Nodes.find(tree, Expression.Parameter.class).stream())
          .forEach(parameter -> readSlots.add(parameter.index()));
    }
  }

  List<Operation> of(Node node) throws Dependence, SQLException {
    return of(node.actions(), node);
  }

  private List<Operation> of(List<Action> actions, Node node) throws Dependence, SQLException {
    List<Operation> operations = new ArrayList<>();
    for (Action action : actions) {
      if (action instanceof Action.Clock clock && readSlots.contains(clock.target().index())) {
        throw dependence(
            node, "reads the clock, which stands still in a block, other than to store it");
      }
      Object computes =
          action instanceof Action.Run run
              ? run.statement()
              : action instanceof Action.Fill fill
                  ? fill.query()
                  : action instanceof Action.LockAndRead read
                      ? read.values()
                      : computed(action).toList();
      if (Nodes.functions(computes).stream()
          .anyMatch(function -> Functions.builtInName(function).equals("random"))) {
        throw dependence(node, Independence.VARIES);
      }
      operations.add(action.isStatement() ? statement(action, node) : plain(action, node));
    }
    return operations;
  }

  private Dependence dependence(Node node, String reason) {
    return new Dependence(
        plan.translation().origins().get(node.origin()).state().remark(""), reason);
  }

  /** One with no footprint is needed only after another transaction's change. */
  private Operation statement(Action action, Node node) throws Dependence, SQLException {
    Footprint footprint = footprints.get(action);
    Operation operation;
    if (footprint == null) {
      return Operation.FOR_ROUTINE;
    } else if (action instanceof Action.Draw draw) {
      operation = draw(draw);
    } else if (action instanceof Action.Run run && footprint.write() != null) {
      operation = write(run, footprint, node);
    } else {
      operation = lookups.of(footprint);
    }
    return pass -> {
      pass.statements++;
      operation.run(pass);
    };
  }

  private Operation plain(Action action, Node node) throws Dependence, SQLException {
    if (action instanceof Action.Let let) {
      return let(let);
    } else if (action instanceof Action.Peek peek) {
      int[] into = Lookups.indexes(peek.into());
      return pass ->
          Lookups.store(
              requireNonNull(pass.buffers.get(peek.rows()))
                  .get((int) pass.whole(peek.rows().taken())),
              into,
              pass);
    } else if (action instanceof Action.Lock lock) {
      return lookups.lock(lock.request());
    } else if (action instanceof Action.Clock clock) {
      return clock(clock);
    } else if (action instanceof Action.Require require) {
      Value condition = new Value(require.condition(), plan);
      return pass -> {
        if (!pass.holds(condition)) {
          throw require.error();
        }
      };
    } else if (action instanceof Action.When when) {
      Value condition = new Value(when.condition(), plan);
      List<Operation> inner = of(when.actions(), node);
      return pass -> {
        if (Boolean.TRUE.equals(condition.in(pass))) {
          runAll(inner, pass);
        }
      };
    } else if (action instanceof Action.While loop) {
      Value condition = new Value(loop.condition(), plan);
      List<Operation> inner = of(loop.actions(), node);
      return pass -> {
        while (pass.holds(condition)) {
          runAll(inner, pass);
        }
      };
    }
    return Operation.FOR_ROUTINE;
  }

  private Operation let(Action.Let let) throws SQLException {
    int target = let.target().index();
    if (let.value() instanceof Expression.Parameter source
        && plan.routine().slots().get(source.index()).type().equals(let.target().type())
        && plan.translation().variables().get(target).traits().equals(Traits.NONE)) {
      return pass -> pass.values[target] = pass.values[source.index()];
    }
    Variable rules = plan.translation().variables().get(target);
    if (let.value() instanceof Expression.Literal literal) {
      Object constant = rules.fit(literal.value());
      return pass -> pass.values[target] = constant;
    }
    Value value = new Value(let.value(), plan);
    if (value.kind() == let.target().type().kind() && NEED_NO_FITTING.contains(value.kind())) {
      return pass -> pass.values[target] = value.in(pass);
    }
    return pass -> {
      Object computed = value.in(pass);
      pass.values[target] = Pass.isUnknown(computed) ? computed : rules.fit(computed);
    };
  }

  private static Operation clock(Action.Clock clock) {
    DataType type = clock.target().type();
    long unitNanos = (long) Math.pow(10, 9 - (type.isBounded() ? Math.min(type.size(), 6) : 6));
    return pass -> {
      OffsetDateTime time =
          clock.source() == null
              ? pass.now()
              : (OffsetDateTime) requireNonNull(pass.values[clock.source().index()]);
      pass.values[clock.target().index()] = time.minusNanos(time.getNano() % unitNanos);
    };
  }

  private Operation draw(Action.Draw draw) throws SQLException {
    Numbers numbers = plan.numbers(draw.counter());
    int[] slots =
        Lookups.indexes(
            Stream.concat(draw.scope().stream(), Stream.ofNullable(draw.moment())).toList());
    Operands<Action> arguments = new Operands<>(draw, slots, List.of());
    return pass -> {
      @Nullable Object[] given = arguments.in(pass);
      pass.values[draw.value().index()] = given == null ? Pass.UNKNOWN : numbers.next(given, pass);
    };
  }

  /**
   * A write counts as having found its row. If the program looks, that is tested when it is sent.
   */
  private Operation write(Action.Run run, Footprint footprint, Node node)
      throws Dependence, SQLException {
    boolean counted = readSlots.contains(run.count().index());
    List<WriteSite> sites =
        run.statement() instanceof DataStatement.Insert insert
            ? InsertSite.of(insert, footprint, plan, counted, isHandled(node))
            : List.of(
                new KeyedSite((DataStatement.Write) run.statement(), footprint, plan, counted));
    Long count = (long) sites.size();
    return pass -> {
      for (WriteSite site : sites) {
        site.record(pass);
      }
      pass.values[run.count().index()] = count;
    };
  }

  /** Whether a failure of the node may lead on to a handler. */
  private boolean isHandled(Node failing) {
    Node node = plan.routine().nodes().get(plan.routine().exitAfter(failing.onError()));
    return !(node.next() instanceof Next.Exit) && !plan.translation().needsExactWords();
  }

  private static void runAll(List<Operation> operations, Pass pass) throws Halt, SQLException {
    for (Operation operation : operations) {
      operation.run(pass);
    }
  }

  /** All that an action reads, unless it only writes that. */
  private static Stream<Object> steering(Action action) {
    return action instanceof Action.Fill fill
        ? Stream.of(fill.query())
        : action instanceof Action.Run run && run.statement() instanceof DataStatement.Select query
            ? Stream.of(query)
            : computed(action);
  }

  /** The expression that an action other than a statement computes. */
  private static Stream<Object> computed(Action action) {
    return Stream.ofNullable(
        action instanceof Action.Let let
            ? let.value()
            : action instanceof Action.Require require
                ? require.condition()
                : action instanceof Action.When when
                    ? when.condition()
                    : action instanceof Action.While loop ? loop.condition() : null);
  }
}
