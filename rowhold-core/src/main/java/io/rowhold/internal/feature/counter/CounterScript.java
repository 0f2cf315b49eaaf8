package io.rowhold.internal.feature.counter;

import io.rowhold.internal.engine.Scripts;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.DefinitionRows;
import io.rowhold.internal.feature.counter.definition.DefinitionRules;
import io.rowhold.internal.feature.counter.definition.StoredNumbers;
import io.rowhold.internal.feature.counter.method.SequenceMethod;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.support.value.Values;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
    CounterDefinition counter = DefinitionRules.of(create);
    CounterStatement.Method method = counter.method();
    DefinitionRules.refuseIf(
        method instanceof CounterStatement.UsingProcedure
            || (method instanceof CounterStatement.UsingAutonomous using
                && using.locator() != null),
        counter,
        "needs a procedure or another environment, which plain SQL can't reach. Create it through Rowhold.");
    List<String> statements = new ArrayList<>(List.of(insertion(counter, engine)));
    if (method instanceof CounterStatement.UsingSequence using && using.existing() == null) {
      statements.add(engine.writer().statement(SequenceMethod.ownSequence(counter)).toSql().text());
    }
    if (counter.target() != null) {
      Name date = counter.dateColumn();
      String day =
          date == null
              ? null
              : engine.day(StoredNumbers.quote(date, engine::writer), counter.zone());
      // The column's type is unknown, and a number can be read as text too.
      statements.add(
          engine.raise(
              counter.id(),
              new StoredNumbers(
                      counter,
                      engine::writer,
                      true,
                      counter.scopes().stream()
                          .map(scope -> StoredNumbers.quote(scope, engine::writer))
                          .toList(),
                      day)
                  .highestOfEach()));
    }
    if (counter.assign() != null) {
      statements.add(engine.installTriggers(counter.id()));
    }
    return String.join(";\n", statements) + ";\n";
  }

  private static String insertion(CounterDefinition counter, Scripts engine) {
    Map<String, String> fields = new LinkedHashMap<>();
    DefinitionRows.fields(counter)
        .forEach(
            (column, value) ->
                fields.put(
                    column,
                    engine
                        .writer()
                        .expression(new Expression.Literal(value, Values.typeOf(value)))
                        .toSql()
                        .text()));
    fields.putIfAbsent("schema_name", engine.defaultSchema());
    if (counter.target() != null) {
      fields.put("table_schema", engine.schemaOf(counter.target().table()));
    }
    if (counter.method() instanceof CounterStatement.UsingColumn using) {
      fields.put("source_schema", engine.schemaOf(using.column().table()));
    } else if (counter.method() instanceof CounterStatement.UsingSequence using
        && using.existing() != null) {
      fields.put("source_schema", engine.schemaOf(using.existing()));
    }
    return DefinitionRows.insertion(fields.keySet(), List.copyOf(fields.values()));
  }
}
