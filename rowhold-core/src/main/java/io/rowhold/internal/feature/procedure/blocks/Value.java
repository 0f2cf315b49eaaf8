package io.rowhold.internal.feature.procedure.blocks;

import io.rowhold.internal.feature.data.Calculator;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.statement.bind.Functions;
import io.rowhold.internal.statement.eval.Computation;
import io.rowhold.internal.statement.eval.Evaluator;
import io.rowhold.internal.statement.eval.Unsure;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An expression over slots. Java computes it where it is sure to, and else the engine for the whole
 * block.
 */
final class Value {
  private static final Object[] NO_ROW = {};

  private final Operands<Expression> operands;
  private final @Nullable Computation computation;
  private final Question question;

  Value(Expression bound, BlockPlan plan) {
    this.operands = Operands.of(bound);
    this.computation = compile(bound).orElse(null);
    DataStatement.Select query = Calculator.asQuery(operands.tree(), null);
    this.question =
        plan.question(
            kindOf(bound),
            (values, answers) -> plan.engine().query(query, operands.types(), values, answers));
  }

  /** {@link Pass#UNKNOWN} until the engine has given all that it needs. */
  @Nullable Object in(Pass pass) throws SQLException {
    if (!pass.isSure() && !operands.areKnownIn(pass)) {
      return Pass.UNKNOWN;
    } else if (computation != null) {
      try {
        return computation.compute(NO_ROW, pass.values);
      } catch (Unsure | GiveUp onlyTheEngineKnows) {
        return asked(pass);
      }
    }
    return asked(pass);
  }

  /** That of its values, or null if only the engine knows. */
  DataType.@Nullable Kind kind() {
    return computation == null ? null : computation.kind();
  }

  private static Question.Kind kindOf(Expression bound) {
    if (!Nodes.find(bound, Query.class).isEmpty()) {
      return Question.Kind.READS;
    }
    return Functions.dependsOnlyOnRow(bound) ? Question.Kind.IS_PURE : Question.Kind.COMPUTES;
  }

  private @Nullable Object asked(Pass pass) throws GiveUp {
    List<@Nullable Object[]> rows = question.rows(operands.in(pass), pass);
    GiveUp.when(rows != null && rows.size() != 1, "an expression gives a set");
    return rows == null ? Pass.UNKNOWN : rows.get(0)[0];
  }

  /**
   * Two slots with the very same value are equal in any type, which is what a FETCH mostly asks.
   */
  private static Optional<Computation> compile(Expression bound) {
    Map<Expression, Computation> tests = new HashMap<>();
    Object simpler =
        Nodes.rewrite(
            bound,
            node -> {
              if (node instanceof Expression.Binary test
                  && test.operator() == Operator.EQUAL
                  && test.left() instanceof Expression.Parameter left
                  && test.right() instanceof Expression.Parameter right
                  && left.type().equals(right.type())
                  && Evaluator.compile(test).isEmpty()) {
                Expression standIn = Expression.Reference.to(Name.exact("test" + tests.size()));
                tests.put(
                    standIn,
                    new Computation(
                        DataType.Kind.BOOLEAN,
                        (row, values) ->
                            equalIfIdentical(values[left.index()], values[right.index()])));
                return standIn;
              }
              return null;
            });
    return Evaluator.compileForUsualValues((Expression) simpler, tests::get);
  }

  private static @Nullable Boolean equalIfIdentical(@Nullable Object left, @Nullable Object right)
      throws SQLException {
    if (left == null || right == null) {
      return null;
    } else if (!Objects.deepEquals(left, right)) {
      throw new GiveUp("only the engine can compare the values");
    }
    return true;
  }
}
