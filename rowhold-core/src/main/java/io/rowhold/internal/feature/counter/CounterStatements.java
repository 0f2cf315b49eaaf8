package io.rowhold.internal.feature.counter;

import io.rowhold.internal.feature.counter.audit.CounterReports;
import io.rowhold.internal.feature.counter.audit.Problems;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.DefinitionRules;
import io.rowhold.internal.feature.counter.definition.Sight;
import io.rowhold.internal.feature.counter.method.KnownCounters;
import io.rowhold.internal.feature.counter.method.Reserve;
import io.rowhold.internal.feature.data.Inputs;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CounterReport;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.statement.plan.Plan;
import io.rowhold.internal.statement.plan.Plans;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the statements that name a counter, on one connection. */
public final class CounterStatements {
  private static final int MOST_VALUES = 1_000_000;

  private final Connection connection;
  private final Counters counters;
  private final Inputs inputs;
  private final KnownCounters known;
  private final CounterDefinitions definitions;
  private final CounterReports reports;
  private final Plans<List<Expression>> plans = new Plans<>();

  public CounterStatements(Connection connection, Counters counters, Inputs inputs) {
    this.connection = connection;
    this.counters = counters;
    this.inputs = inputs;
    this.known = counters.known();
    this.definitions = new CounterDefinitions(connection, known);
    this.reports =
        new CounterReports(
            connection,
            known,
            new Problems(connection, known, counters::awaitedRows),
            counters::hold);
  }

  public Outcome execute(CounterStatement statement, Variables variables) throws SQLException {
    if (!(statement instanceof CounterStatement.Check) && connection.isReadOnly()) {
      connection.requireWritable("change the counter " + statement.counter());
    }
    if (statement instanceof CounterStatement.NextValues next) {
      return connection.freshness().rerunnable(() -> nextValues(next, variables));
    }
    if (statement instanceof CounterStatement.Release release) {
      return connection.atomically(() -> release(release, variables));
    }
    if (statement instanceof CounterStatement.VoidValue voided) {
      return connection.atomically(() -> makeVoid(voided, variables));
    }
    if (statement instanceof CounterStatement.Restart restart) {
      return connection.atomically(() -> restart(restart, variables));
    }
    if (statement instanceof CounterStatement.Check) {
      return connection.atomically(() -> reports.check(audited(statement.counter())));
    }
    return connection.change(Change.DEFINITION, () -> define(statement));
  }

  public Outcome show() throws SQLException {
    return connection.atomically(reports::show);
  }

  public Outcome report(CounterReport report) throws SQLException {
    QualifiedName name = report.counter();
    boolean readsRows = report.kind() != CounterReport.Kind.VOIDS;
    return connection.atomically(
        () ->
            reports.list(
                report.kind(),
                name == null
                    ? known.all().stream()
                        .filter(counter -> counter.target() != null || !readsRows)
                        .toList()
                    : List.of(readsRows ? audited(name) : defined(name))));
  }

  private Outcome makeVoid(CounterStatement.VoidValue voided, Variables variables)
      throws SQLException {
    @Nullable Object[] given =
        evaluate(
            voided,
            Stream.concat(Stream.of(voided.value(), voided.reason()), voided.arguments().stream())
                .toList(),
            variables);
    givenUp(audited(voided.counter()))
        .makeVoid(given[0], Arrays.copyOfRange(given, 2, given.length), given[1]);
    return Outcome.NONE;
  }

  private Outcome restart(CounterStatement.Restart restart, Variables variables)
      throws SQLException {
    long next = (Long) variables.valueOf(restart.next(), DataType.BIGINT, "number to restart with");
    CounterDefinition counter = defined(restart.counter());
    Sight.requireAllRows(counter, connection);
    givenUp(counter).restart(evaluate(restart, restart.arguments(), variables), next);
    Reserve.discardAll();
    return Outcome.NONE;
  }

  private GivenUpNumbers givenUp(CounterDefinition counter) throws SQLException {
    return new GivenUpNumbers(counter, known.methods().of(counter), connection);
  }

  /** No plain sequence. */
  private CounterDefinition defined(QualifiedName name) throws SQLException {
    CounterDefinition counter = counters.hold(name);
    if (counter.id() == CounterDefinition.UNDEFINED) {
      throw KnownCounters.noSuchCounter(name);
    }
    return counter;
  }

  private Outcome define(CounterStatement statement) throws SQLException {
    if (statement instanceof CounterStatement.Create create) {
      definitions.create(create, inputs);
    } else if (statement instanceof CounterStatement.Alter alter) {
      definitions.alter(alter);
    } else if (statement instanceof CounterStatement.Drop drop) {
      definitions.drop(drop);
    } else {
      long moved = definitions.mend(audited(statement.counter()));
      Reserve.discardAll();
      return Outcome.of(moved);
    }
    return Outcome.NONE;
  }

  /** The next values of a counter, for the values of its scope and perhaps a date. */
  public List<Object> draw(QualifiedName counter, @Nullable Object[] arguments, long count)
      throws SQLException {
    if (count < 0 || count > MOST_VALUES) {
      throw (count < 0 ? Condition.INVALID_VALUE : Condition.OVER_LIMIT)
          .error(
              "From 0 to "
                  + MOST_VALUES
                  + " values can be drawn at a time, and not "
                  + count
                  + ".");
    }
    Object inHand = count == 1 && arguments.length == 0 ? counters.nextInHand(counter) : null;
    if (inHand != null) {
      return List.of(inHand);
    }
    return connection
        .freshness()
        .rerunnable(
            () -> {
              inputs.beforeUnstoredDraw(counter);
              return counters.next(counter, Collections.nCopies((int) count, arguments));
            });
  }

  private Outcome nextValues(CounterStatement.NextValues next, Variables variables)
      throws SQLException {
    long count = (Long) variables.valueOf(next.count(), DataType.BIGINT, "number of values");
    List<Object> values = draw(next.counter(), evaluate(next, next.arguments(), variables), count);
    return Outcome.of(
        List.of(new ResultColumn("value", counters.type(next.counter()), false)),
        values.stream().<@Nullable Object[]>map(value -> new Object[] {value}).toList());
  }

  private Outcome release(CounterStatement.Release release, Variables variables)
      throws SQLException {
    @Nullable Object[] given =
        evaluate(
            release,
            Stream.concat(Stream.of(release.value()), release.arguments().stream()).toList(),
            variables);
    counters.release(release.counter(), given[0], Arrays.copyOfRange(given, 1, given.length));
    return Outcome.NONE;
  }

  private @Nullable Object[] evaluate(
      CounterStatement statement, List<Expression> expressions, Variables variables)
      throws SQLException {
    Plan<List<Expression>> plan =
        plans.get(
            statement,
            inputs,
            variables,
            binding -> {
              List<Expression> bound = new ArrayList<>();
              for (Expression expression : expressions) {
                bound.add(binding.expression(expression).expression());
              }
              return bound;
            });
    return inputs.evaluate(plan.work(), inputs.values(plan.usage(), variables));
  }

  private CounterDefinition audited(QualifiedName name) throws SQLException {
    CounterDefinition counter = counters.hold(name);
    DefinitionRules.refuseIf(
        counter.target() == null,
        counter,
        "has no FOR, so there are no stored values to compare it with.");
    return counter;
  }
}
