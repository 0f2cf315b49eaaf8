package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.translation.Cases;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Binds CASE and the functions that stand for it, and knows which branch is being bound. */
final class ChoiceBinder {
  private static final Expression NULL = new Expression.Literal(null, DataType.UNKNOWN);

  private final ExpressionBinder binder;
  private final PredicateBinder predicates;
  private final Coercion coercion;
  private final SessionMode mode;
  private Branch branch = Branch.ALWAYS;

  ChoiceBinder(Binding binding, ExpressionBinder binder, PredicateBinder predicates) {
    this.binder = binder;
    this.predicates = predicates;
    coercion = new Coercion(binding);
    mode = binding.mode();
  }

  Branch branch() {
    return branch;
  }

  /** Null if the call is of another function. */
  @Nullable Typed call(String name, List<Expression> arguments) throws SQLException {
    int count = arguments.size();
    if ((name.equals("coalesce") && count > 0) || (name.equals("nvl") && count == 2)) {
      return oneOf("coalesce", alternatives(arguments));
    } else if (name.equals("greatest") || name.equals("least")) {
      return oneOf(name, binder.bindAll(arguments));
    } else if (name.equals("nvl2") && count == 3) {
      return bind(
          new Expression.Case(
              null,
              List.of(
                  new Expression.When(new Expression.IsNull(arguments.get(0)), arguments.get(2))),
              arguments.get(1)));
    } else if (name.equals("nullif") && count == 2) {
      return nullIf(binder.bindAll(arguments));
    }
    return name.equals("decode") && count > 2 ? decode(arguments) : null;
  }

  Typed bind(Expression.Case choice) throws SQLException {
    Typed operand = choice.operand() == null ? null : binder.bind(choice.operand());
    List<Expression> written = new ArrayList<>();
    List<Expression> tests = new ArrayList<>();
    List<Typed> results = new ArrayList<>();
    boolean simple = operand != null;
    Branch outer = branch;
    for (Expression.When when : choice.branches()) {
      Typed test = operand == null ? binder.condition(when.test()) : binder.bind(when.test());
      Expression taken =
          (operand == null ? test : predicates.compare(Operator.EQUAL, operand, test)).expression();
      simple &=
          operand != null
              && taken.equals(
                  new Expression.Binary(Operator.EQUAL, operand.expression(), test.expression()));
      written.add(test.expression());
      tests.add(taken);
      Branch rest = branch.unless(taken);
      branch = branch.when(taken);
      results.add(binder.bind(when.result()));
      branch = rest;
    }
    results.add(binder.bind(Objects.requireNonNullElse(choice.otherwise(), NULL)));
    branch = outer;
    results = coercion.inOneZone(results);
    Alternatives type = Alternatives.of(results, mode);
    results = type.conformed(results);
    List<Expression.When> branches = new ArrayList<>();
    for (int i = 0; i < tests.size(); i++) {
      branches.add(
          new Expression.When((simple ? written : tests).get(i), results.get(i).expression()));
    }
    Expression otherwise =
        choice.otherwise() == null ? null : results.get(tests.size()).expression();
    return TypedChoices.keepingType(
        type.typed(
            new Expression.Case(
                simple && operand != null ? operand.expression() : null, branches, otherwise)));
  }

  private Typed oneOf(String function, List<Typed> given) throws SQLException {
    List<Typed> zoned = coercion.inOneZone(given);
    Alternatives type = Alternatives.of(zoned, mode);
    List<Typed> values = type.conformed(zoned);
    boolean loose =
        !function.equals("coalesce") && Cases.isLoose(type.typed(new Expression.Default()), mode);
    Typed chosen =
        type.typed(
            loose
                ? extreme(
                    function.equals("least") ? Operator.LESS_OR_EQUAL : Operator.GREATER_OR_EQUAL,
                    values,
                    type)
                : Typed.call(function, type.type(), values).expression());
    if (function.equals("coalesce") || mode != SessionMode.TERADATA) {
      return chosen;
    }
    // The engines' GREATEST and LEAST pass over a NULL.
    Expression anyNull =
        new Expression.Or(
            values.stream()
                .<Expression>map(value -> new Expression.IsNull(value.expression()))
                .toList());
    return TypedChoices.keepingType(
        new Typed(
            new Expression.Case(
                null, List.of(new Expression.When(anyNull, NULL)), chosen.expression()),
            chosen.type(),
            chosen.traits()));
  }

  /** The first text that none after it beats, by the rules of a comparison. */
  private Expression extreme(Operator holds, List<Typed> values, Alternatives type) {
    List<Expression> keys =
        values.stream()
            .map(value -> value.isNull() ? value.cast(DataType.TEXT) : value)
            .map(
                value ->
                    Cases.comparable(List.of(type.typed(value.expression())), mode)
                        .get(0)
                        .expression())
            .toList();
    List<Expression.When> branches = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      List<Expression> tests =
          new ArrayList<>(List.of(new Expression.Not(new Expression.IsNull(keys.get(i)))));
      for (Expression later : keys.subList(i + 1, keys.size())) {
        tests.add(
            new Expression.Or(
                List.of(
                    new Expression.IsNull(later),
                    new Expression.Binary(holds, keys.get(i), later))));
      }
      branches.add(new Expression.When(Expression.And.of(tests), values.get(i).expression()));
    }
    return new Expression.Case(null, branches, null);
  }

  private List<Typed> alternatives(List<Expression> expressions) throws SQLException {
    Branch outer = branch;
    List<Typed> bound = new ArrayList<>();
    for (Expression expression : expressions) {
      Typed alternative = binder.bind(expression);
      bound.add(alternative);
      branch = branch.when(new Expression.IsNull(alternative.expression()));
    }
    branch = outer;
    return bound;
  }

  private Typed nullIf(List<Typed> both) throws SQLException {
    Typed first = both.get(0);
    List<Expression> sides = predicates.comparable(both);
    // With operands of two kinds, an engine gives the result the wider.
    if (sides.equals(Typed.expressions(both)) && first.is(both.get(1).type().kind())) {
      return Typed.call("nullif", first.type(), both).with(first.traits());
    }
    Expression.When equal =
        new Expression.When(
            new Expression.Binary(Operator.EQUAL, sides.get(0), sides.get(1)), NULL);
    return TypedChoices.keepingType(
        new Typed(
            new Expression.Case(null, List.of(equal), first.expression()),
            first.type(),
            first.traits()));
  }

  /** For DECODE, NULL matches NULL. */
  private Typed decode(List<Expression> arguments) throws SQLException {
    List<Expression.When> branches = new ArrayList<>();
    for (int i = 1; i + 1 < arguments.size(); i += 2) {
      Expression same =
          new Expression.Not(
              new Expression.Binary(Operator.DISTINCT_FROM, arguments.get(0), arguments.get(i)));
      branches.add(new Expression.When(same, arguments.get(i + 1)));
    }
    return bind(
        new Expression.Case(
            null,
            branches,
            arguments.size() % 2 == 0 ? arguments.get(arguments.size() - 1) : null));
  }
}
