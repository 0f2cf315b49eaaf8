package io.rowhold.internal.feature.counter;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.support.value.Conversions;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** PROCEDURE: whatever a stored procedure gives for the scope, once for each number. */
final class ProcedureMethod implements CounterMethod {
  private final CounterDefinition counter;
  private final QualifiedName procedure;
  private final CounterProcedures procedures;
  private final Holdings holdings;

  ProcedureMethod(
      CounterDefinition counter,
      QualifiedName procedure,
      CounterProcedures procedures,
      Holdings holdings) {
    this.counter = counter;
    this.procedure = procedure;
    this.procedures = procedures;
    this.holdings = holdings;
  }

  /** The procedure's name with its schema, if it can serve the counter. */
  static QualifiedName resolve(
      CounterDefinition counter, QualifiedName procedure, CounterProcedures procedures)
      throws SQLException {
    CounterProcedures.Signature signature = procedures.describe(procedure);
    List<ProcedureStatement.Parameter> parameters = signature.parameters();
    int scopes = counter.scopes().size();
    DefinitionRules.refuseIf(
        parameters.size() != scopes + 1
            || !parameters.subList(0, scopes).stream()
                .allMatch(ProcedureStatement.Parameter::takesValue)
            || !parameters.get(scopes).givesValue()
            || !parameters.get(scopes).type().isExactNumber()
            || parameters.get(scopes).type().scale() != 0,
        counter,
        "needs "
            + procedure
            + " to have an IN parameter for each scope, and then an OUT one for a whole number.");
    return signature.name();
  }

  @Override
  public long[] draw(Series series, int count) throws SQLException {
    holdings.hold(counter);
    // The procedure may have been replaced since the counter was made.
    resolve(counter, procedure, procedures);
    int last = series.scope().size();
    long[] numbers = new long[count];
    for (int i = 0; i < count; i++) {
      @Nullable Object[] values = Arrays.copyOf(series.scope().toArray(), last + 1, Object[].class);
      procedures.call(procedure, values);
      numbers[i] = checked(values[last]);
    }
    return numbers;
  }

  @Override
  public boolean knowsItsValues() {
    return false;
  }

  private long checked(@Nullable Object value) throws SQLException {
    Long number = (Long) Conversions.assign(value, DataType.BIGINT);
    if (number == null || number < 0) {
      throw Condition.INVALID_VALUE.error(
          procedure
              + " gave the counter "
              + counter.name()
              + " the value "
              + (number == null ? "NULL" : number)
              + ". Make it give 0 or more.");
    }
    if (number > counter.maximum()) {
      throw counter.exhausted();
    }
    return number;
  }
}
