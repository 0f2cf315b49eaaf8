package io.rowhold.internal.feature.counter.method;

import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.CounterProcedures;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.support.value.Conversions;
import java.sql.SQLException;
import java.util.Arrays;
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

  @Override
  public long[] draw(Series series, int count) throws SQLException {
    holdings.hold(counter);
    // The procedure may have been replaced since the counter was made.
    procedures.resolve(counter, procedure);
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
  public long lock(Series series) throws SQLException {
    throw counter.refusal(
        "uses PROCEDURE, which can't tell which values it has reached. Change what the procedure reads instead.");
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
