package io.rowhold.internal.statement.eval;

import io.rowhold.internal.sql.tree.DataType.Kind;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.statement.bind.Variable;
import org.jspecify.annotations.Nullable;

/**
 * A short cut for the arithmetic and the comparisons of whole numbers, on which loops spend their
 * time. It reads variables in place and boxes nothing. For a NULL, an overflow or a division by
 * zero it has no answer, and leaves the result or the error to the {@link Computation}.
 */
public final class WholeExpression {
  private static final long NO_ANSWER = Long.MIN_VALUE;

  private final Kind kind;
  private final @Nullable Variable variable;
  private final long constant;
  private final @Nullable Operation operation;

  private record Operation(Operator operator, WholeExpression left, WholeExpression right) {}

  private WholeExpression(
      Kind kind, @Nullable Variable variable, long constant, @Nullable Operation operation) {
    this.kind = kind;
    this.variable = variable;
    this.constant = constant;
    this.operation = operation;
  }

  /**
   * Null unless a bound expression, which the evaluator takes, has only whole numbers and
   * operators.
   */
  public static @Nullable WholeExpression of(Expression bound, Variable[] parameters) {
    if (bound instanceof Expression.Parameter parameter && parameter.type().isInteger()) {
      return new WholeExpression(parameter.type().kind(), parameters[parameter.index()], 0, null);
    } else if (bound instanceof Expression.Literal literal
        && literal.type().isInteger()
        && literal.value() instanceof Number number) {
      return new WholeExpression(literal.type().kind(), null, number.longValue(), null);
    } else if (bound instanceof Expression.Binary binary
        && binary.operator() != Operator.CONCATENATE) {
      WholeExpression left = of(binary.left(), parameters);
      WholeExpression right = of(binary.right(), parameters);
      if (left != null && right != null) {
        Kind kind =
            binary.operator().isComparison()
                ? Kind.BOOLEAN
                : Arithmetic.wider(left.kind, right.kind);
        return new WholeExpression(kind, null, 0, new Operation(binary.operator(), left, right));
      }
    }
    return null;
  }

  /** The value, or null if it has no answer. */
  public @Nullable Object compute() {
    long result = value();
    if (result == NO_ANSWER) {
      return null;
    } else if (kind == Kind.BOOLEAN) {
      return result != 0;
    }
    return kind == Kind.BIGINT ? (Object) result : (Object) (int) result;
  }

  /** Stores the value, and says whether it could. */
  public boolean storeIn(Variable target) {
    long result = value();
    return result != NO_ANSWER && kind != Kind.BOOLEAN && target.trySetWhole(result);
  }

  private long value() {
    return operation == null ? leaf() : apply(operation);
  }

  private long leaf() {
    return variable == null ? constant : variable.wholeOr(NO_ANSWER);
  }

  private long apply(Operation of) {
    // The JIT inlines little of a recursion, so leaves are read without one.
    long left = of.left.operation == null ? of.left.leaf() : of.left.apply(of.left.operation);
    long right = of.right.operation == null ? of.right.leaf() : of.right.apply(of.right.operation);
    if (left == NO_ANSWER || right == NO_ANSWER) {
      return NO_ANSWER;
    } else if (kind == Kind.BOOLEAN) {
      return holds(of.operator, left, right) ? 1 : 0;
    }
    long result = calculate(of.operator, left, right);
    return kind == Kind.BIGINT || result == (int) result ? result : NO_ANSWER;
  }

  private static long calculate(Operator operator, long left, long right) {
    try {
      if (operator == Operator.ADD) {
        return Math.addExact(left, right);
      } else if (operator == Operator.SUBTRACT) {
        return Math.subtractExact(left, right);
      } else if (operator == Operator.MULTIPLY) {
        return Math.multiplyExact(left, right);
      }
      return operator == Operator.DIVIDE ? left / right : left % right;
    } catch (ArithmeticException e) {
      return NO_ANSWER;
    }
  }

  private static boolean holds(Operator operator, long left, long right) {
    if (left == right) {
      return operator == Operator.EQUAL
          || operator == Operator.LESS_OR_EQUAL
          || operator == Operator.GREATER_OR_EQUAL;
    }
    return left < right
        ? operator == Operator.LESS
            || operator == Operator.LESS_OR_EQUAL
            || operator == Operator.NOT_EQUAL
        : operator == Operator.GREATER
            || operator == Operator.GREATER_OR_EQUAL
            || operator == Operator.NOT_EQUAL;
  }
}
