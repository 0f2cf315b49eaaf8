package io.rowhold.internal.statement.bind;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.tree.CodeStatement;
import io.rowhold.internal.sql.tree.CodeStatement.CreateFunction;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.text.StoredCode;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Binds the call of an SQL function as its expression, with the arguments in the places of its
 * parameters.
 */
record Inlining(Binding binding, ExpressionBinder caller) {
  private static final int MOST_LEVELS = 20;

  /** An argument stands once for each use of its parameter, so calls inside calls multiply. */
  private static final int MOST_NODES = 100_000;

  /** Null if the call is of no SQL function. */
  @Nullable Typed bind(Expression.Call call) throws SQLException {
    StoredCode code = find(call.function());
    if (code == null) {
      return null;
    }
    List<Typed> given = caller.bindAll(call.arguments());
    CreateFunction function =
        Overloads.choose(
            call.function(),
            Overloads.of(code, binding.mode()),
            given.stream().map(Typed::type).toList());
    List<Relation.Field> parameters = new ArrayList<>();
    for (CodeStatement.Parameter parameter : function.parameters()) {
      Typed argument =
          caller.asStored(given.get(parameters.size()), parameter.type(), parameter.traits());
      requireRepeatable(call, function, parameter, argument.expression());
      parameters.add(
          new Relation.Field(
              parameter.name(),
              parameter.type(),
              argument.expression(),
              parameter.traits(),
              false));
    }
    Typed result =
        caller.asStored(body(code, function, parameters), function.type(), function.traits());
    if (function.skipsNulls() && !parameters.isEmpty()) {
      Expression allGiven =
          Expression.And.of(
              parameters.stream()
                  .<Expression>map(
                      each ->
                          new Expression.Not(new Expression.IsNull(requireNonNull(each.standIn()))))
                  .toList());
      result =
          new Typed(
              new Expression.Case(
                  null, List.of(new Expression.When(allGiven, result.expression())), null),
              result.type(),
              result.traits());
    }
    if (Expressions.walk(result.expression()).skip(MOST_NODES).findAny().isPresent()) {
      throw call.function()
          .mark(
              Condition.OVER_LIMIT.error(
                  "With its SQL functions written out, this call has more than "
                      + MOST_NODES
                      + " parts. Compute the inner calls in a derived table."));
    }
    return result;
  }

  /** In a function's expression, a bare name is first that of a function beside it. */
  private @Nullable StoredCode find(QualifiedName name) throws SQLException {
    StoredCode around = binding.usage().openFunctions().peek();
    StoredCode beside =
        around == null || name.schema() != null
            ? null
            : lookUp(new QualifiedName(around.name().schema(), name.name()));
    return beside == null ? lookUp(name) : beside;
  }

  private @Nullable StoredCode lookUp(QualifiedName name) throws SQLException {
    Optional<StoredCode> code = binding.dictionary().functions(name);
    binding.usage().functions().put(name, code);
    return code.orElse(null);
  }

  private Typed body(StoredCode code, CreateFunction function, List<Relation.Field> parameters)
      throws SQLException {
    Deque<StoredCode> open = binding.usage().openFunctions();
    if (open.size() == MOST_LEVELS) {
      throw Condition.NOT_SUPPORTED.error(
          "The SQL function "
              + code.name()
              + " calls itself, or others more than "
              + MOST_LEVELS
              + " deep. Use a procedure.");
    }
    Scope scope = Scope.of(new Relation(code.name().name(), parameters, true));
    scope.setRepeats(true);
    List<Expression.Reference> unresolved = binding.usage().unresolved();
    int known = unresolved.size();
    open.push(code);
    try {
      Typed value =
          new ExpressionBinder(
                  new Binding(binding.dictionary(), Arguments.NONE, binding.usage()), scope)
              .bind(function.body());
      if (unresolved.size() > known) {
        // The engine would take it for a column of the caller's.
        throw Variables.missing(unresolved.get(known));
      }
      return value;
    } catch (SQLException e) {
      throw open.size() > 1
          ? e
          : Condition.reworded(
              Position.remove(e), "In the function " + code.name() + ": " + e.getMessage());
    } finally {
      open.pop();
    }
  }

  private static void requireRepeatable(
      Expression.Call call,
      CreateFunction function,
      CodeStatement.Parameter parameter,
      Expression argument)
      throws SQLException {
    long uses =
        (function.skipsNulls() ? 1 : 0)
            + Expressions.walk(function.body())
                .filter(
                    node ->
                        node instanceof Expression.Reference name
                            && name.last().equals(parameter.name()))
                .count();
    if (uses > 1
        && Nodes.find(argument, Expression.Call.class).stream()
            .anyMatch(inner -> Functions.mayVary(inner.function()))) {
      throw call.function()
          .mark(
              Condition.NOT_SUPPORTED.error(
                  "The function "
                      + call.function()
                      + " uses "
                      + parameter.name()
                      + " more than once, and its argument may give another value each time. Compute that first, in a variable or a table."));
    }
  }
}
