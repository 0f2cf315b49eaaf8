package io.rowhold.internal.feature.explain;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.data.Draws;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.Input;
import io.rowhold.internal.statement.bind.Usage;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows of an EXPLAIN, each a kind of step and its words. */
final class Steps {
  private static final List<ResultColumn> COLUMNS =
      List.of(
          new ResultColumn("step", DataType.TEXT, false),
          new ResultColumn("detail", DataType.TEXT, false));

  private final Connection connection;
  private final Draws draws;
  private final List<@Nullable Object[]> rows = new ArrayList<>();
  private final Set<String> locks = new HashSet<>();

  Steps(Connection connection, Draws draws) {
    this.connection = connection;
    this.draws = draws;
  }

  void note(String text) {
    add("note", text);
  }

  void draws(Usage usage) throws SQLException {
    for (Input input : usage.inputs()) {
      if (input instanceof Input.Drawn drawn) {
        draw(drawn.counter(), drawn.condition() == null ? "" : ", if the row needs one");
      } else if (input instanceof Input.Provisional later) {
        draw(
            later.column().counter(),
            later.column().atCommit() ? ", at the commit" : ", by a trigger");
      }
    }
  }

  void draw(QualifiedName counter, String when) throws SQLException {
    add("draw", "a number from " + counter + when);
    if (draws.isGapless(counter)) {
      lock("WRITE on the series of " + counter + ", from the draw on");
    }
  }

  /**
   * Those that Rowhold asks for, and the one that the engine takes on each other table that is
   * read.
   */
  void locks(List<Locks.Request> requests, Usage usage, Locks.TableLock ofEngine) {
    for (Locks.Request request : requests) {
      lock(words(request) + (request.nowait() ? ", NOWAIT" : ""));
    }
    for (Usage.Read read : usage.reads()) {
      if (requests.stream().noneMatch(each -> each.table().name().equals(read.table().name()))) {
        lock(ofEngine + " on " + read.table().name());
      }
    }
  }

  /** The verb completes "each row that it". */
  void rowLocks(Table table, String verb) {
    lock(Locks.TableLock.INTENT_WRITE + " on " + table.name());
    lock("WRITE on each row of " + table.name() + " that it " + verb);
  }

  void sql(String text) {
    add("sql", text.strip().replace('\n', ' '));
  }

  void sql(Statements.Prepared statement, Usage usage) {
    add("sql", statement.sql().text());
    if (!statement.sql().parameters().isEmpty()) {
      add(
          "values",
          statement.sql().parameters().stream()
              .map(each -> origin(each.index(), usage.inputs()))
              .collect(Collectors.joining(", ")));
    }
  }

  void plan(Statements.Prepared statement, @Nullable Object[] values) throws SQLException {
    Optional<List<String>> plan =
        connection
            .transaction()
            .attempt(
                () -> statement.plan(values),
                error -> Condition.TIMED_OUT.is(error) || Condition.NOWAIT_REFUSED.is(error));
    plan.ifPresentOrElse(
        lines -> lines.forEach(line -> add("plan", line)),
        () ->
            note(
                "The engine can't plan it while another transaction holds its lock. SHOW LOCKS says who."));
  }

  Outcome toOutcome() {
    return Outcome.of(COLUMNS, rows);
  }

  private static String words(Locks.Request request) {
    if (request instanceof Locks.OfRow row) {
      return (row.exclusive() ? "WRITE" : "READ")
          + " on the row of "
          + row.table().name()
          + " with the given "
          + row.columns().stream().map(Name::folded).collect(Collectors.joining(" and "))
          + (row.ifAbsent() == null
              ? ""
              : ", or with no such row " + row.ifAbsent() + " on the table");
    }
    return ((Locks.OfTable) request).mode() + " on " + request.table().name();
  }

  private static String origin(int index, List<Input> inputs) {
    Input input = inputs.get(index);
    if (input instanceof Input.FromVariable variable) {
      return nameOf(variable.name());
    } else if (input instanceof Input.Moment moment) {
      return nameOf(moment.name());
    } else if (input instanceof Input.Converted converted) {
      return origin(converted.source(), inputs);
    } else if (input instanceof Input.Either either) {
      return origin(either.first(), inputs) + " or else " + origin(either.second(), inputs);
    } else if (input instanceof Input.Provisional later) {
      return origin(later.given(), inputs);
    } else if (input instanceof Input.Drawn drawn) {
      return "the number from " + drawn.counter();
    } else if (input instanceof Input.LastDrawn last) {
      return last.counter() + ".CURRVAL";
    }
    return input instanceof Input.Clock || input instanceof Input.Truncated
        ? "the time"
        : "a computed value";
  }

  private static String nameOf(Expression variable) {
    if (variable instanceof Expression.Placeholder placeholder) {
      return placeholder.index() < 0
          ? "a value of the row"
          : "parameter " + (placeholder.index() + 1);
    }
    return variable instanceof Expression.HostVariable host
        ? ":" + new Expression.Reference(host.path())
        : variable.toString();
  }

  private void lock(String words) {
    if (locks.add(words)) {
      add("lock", words);
    }
  }

  private void add(String step, String detail) {
    rows.add(new Object[] {step, detail});
  }
}
