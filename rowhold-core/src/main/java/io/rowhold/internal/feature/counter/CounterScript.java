package io.rowhold.internal.feature.counter;

import io.rowhold.internal.engine.Scripts;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.DefinitionRows;
import io.rowhold.internal.feature.counter.definition.DefinitionRules;
import io.rowhold.internal.feature.counter.definition.StoredNumbers;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;

/** Writes the plain SQL that does what a CREATE COUNTER does, with no database at hand. */
public final class CounterScript {
  private CounterScript() {}

  public static String of(CounterStatement statement, Scripts engine) throws SQLException {
    if (!(statement instanceof CounterStatement.Create create)) {
      throw Condition.NOT_SUPPORTED.error(
          "Of the statements on "
              + statement.counter()
              + ", only CREATE COUNTER has a plain form. Run the others through Rowhold.");
    }
    Expression condition = create.condition();
    CounterDefinition counter =
        DefinitionRules.of(
            create,
            condition == null ? null : engine.writer().expression(condition).toSql().text());
    CounterStatement.Method method = counter.method();
    DefinitionRules.refuseIf(
        method instanceof CounterStatement.UsingProcedure
            || (method instanceof CounterStatement.UsingAutonomous using
                && using.locator() != null),
        counter,
        "needs a procedure or another environment, which plain SQL can't reach. Create it through Rowhold.");
    return engine.createCounter(
            DefinitionRows.write(counter),
            create.ifNotExists(),
            counter.target() == null ? null : highestOfEach(counter, engine))
        + ";\n";
  }

  /** The column's type is unknown, and a number can be read as text too. */
  private static String highestOfEach(CounterDefinition counter, Scripts engine) {
    Name date = counter.dateColumn();
    return new StoredNumbers(
            counter,
            engine::writer,
            true,
            counter.scopes().stream()
                .map(scope -> StoredNumbers.quote(scope, engine::writer))
                .toList(),
            date == null
                ? null
                : engine.day(StoredNumbers.quote(date, engine::writer), counter.zone()))
        .highestOfEach();
  }
}
