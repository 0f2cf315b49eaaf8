package io.rowhold.internal.feature.procedure.interpret;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.ProcedureStatement.Parameter;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one CALL, beside the parameters that they are for.
 *
 * @param fromProgram whether an OUT argument may be something else than a variable
 */
record CallArguments(
    ProcedureStatement.Call call,
    List<Parameter> parameters,
    Variables variables,
    boolean fromProgram) {

  void requireFit() throws SQLException {
    if (parameters.size() != call.arguments().size()) {
      throw call.procedure()
          .mark(
              Condition.SYNTAX_ERROR.error(
                  "The call has "
                      + call.arguments().size()
                      + " arguments, but the procedure is "
                      + signature()
                      + ". Give one for each parameter."));
    }
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i).givesValue()
          && !fromProgram
          && variables.findTarget(call.arguments().get(i)) == null) {
        throw call.procedure()
            .mark(
                Condition.SYNTAX_ERROR.error(
                    "Argument "
                        + (i + 1)
                        + " must be a variable, since the procedure is "
                        + signature()
                        + "."));
      }
    }
  }

  /** A value for each parameter, in its type. That of an OUT parameter is NULL. */
  @Nullable Object[] read(Activation from) throws SQLException {
    requireFit();
    @Nullable Object[] values = new Object[parameters.size()];
    for (int i = 0; i < values.length; i++) {
      Parameter parameter = parameters.get(i);
      if (parameter.takesValue()) {
        Expression argument = call.arguments().get(i);
        values[i] =
            fitted(
                parameter,
                valueOf(
                    parameter.given(argument, variables.traitsOf(argument)),
                    parameter.type(),
                    from),
                from.caller().mode());
      }
    }
    return values;
  }

  /** Stores the OUT and INOUT values, and returns them as a row if one has no variable to go to. */
  Outcome giveBack(@Nullable Object[] values) throws SQLException {
    List<ResultColumn> columns = new ArrayList<>();
    List<@Nullable Object> row = new ArrayList<>();
    List<Expression> targets = new ArrayList<>();
    List<@Nullable Object> stored = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      Parameter parameter = parameters.get(i);
      if (parameter.givesValue()) {
        columns.add(new ResultColumn(parameter.name().text(), parameter.type(), true));
        row.add(values[i]);
        if (variables.findTarget(call.arguments().get(i)) != null) {
          targets.add(call.arguments().get(i));
          stored.add(values[i]);
        }
      }
    }
    variables.assign(targets, stored.toArray());
    return targets.size() == row.size()
        ? Outcome.NONE
        : Outcome.of(columns, Collections.singletonList(row.toArray()));
  }

  private @Nullable Object valueOf(Expression argument, DataType wanted, Activation from)
      throws SQLException {
    Object value = from.formula(argument, variables).compute();
    boolean needsZone =
        wanted.kind() == DataType.Kind.TIMESTAMP_WITH_ZONE && value instanceof LocalDateTime;
    return needsZone && argument instanceof Expression.Placeholder
        ? variables.moment(argument)
        : value;
  }

  private @Nullable Object fitted(Parameter parameter, @Nullable Object value, SessionMode mode)
      throws SQLException {
    try {
      return new Variable(parameter.type(), parameter.traits(), null, mode).fit(value);
    } catch (SQLException e) {
      throw Condition.reworded(
          e,
          "For the parameter "
              + parameter.name()
              + " of "
              + call.procedure()
              + ": "
              + e.getMessage());
    }
  }

  private String signature() {
    return parameters.stream()
        .map(each -> each.direction() + " " + each.name() + " " + each.type())
        .collect(Collectors.joining(", ", call.procedure() + "(", ")"));
  }
}
