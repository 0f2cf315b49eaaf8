package io.rowhold.internal.statement.plan;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.lock.StatementLocks;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.LockRequest;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.BoundStatement;
import io.rowhold.internal.statement.bind.KeyMatch;
import io.rowhold.internal.statement.bind.Usage;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a data statement before it runs. A run takes these steps in order: it reads
 * the variables and draws the numbers that {@link #usage} lists, takes the {@link #locks}, sends
 * the {@link #prepared} statement, and labels the result's columns.
 */
public final class StatementPlan {
  private final Connection connection;
  private final List<LockRequest> modifiers;
  private final BoundStatement bound;
  private final Usage usage;
  private final Statements.@Nullable Prepared prepared;
  private final @Nullable PerRowDraws perRow;

  private StatementPlan(
      Connection connection,
      DataStatement written,
      BoundStatement bound,
      Usage usage,
      @Nullable PerRowDraws perRow)
      throws SQLException {
    this.connection = connection;
    this.modifiers = written.locks();
    this.bound = bound;
    this.usage = usage;
    this.prepared =
        written instanceof DataStatement.Lock
            ? null
            : connection.engine().statements().prepare(bound.tree());
    this.perRow = perRow;
  }

  public static StatementPlan of(DataStatement statement, Binding binding, Connection connection)
      throws SQLException {
    PerRowDraws perRow = PerRowDraws.of(statement, binding);
    BoundStatement bound = binding.statement(perRow == null ? statement : perRow.source());
    return new StatementPlan(connection, statement, bound, binding.usage(), perRow);
  }

  /** Plans the write that {@link PerRowDraws} makes of one row, which draws once. */
  public static StatementPlan ofOneRow(DataStatement write, Binding binding, Connection connection)
      throws SQLException {
    BoundStatement bound =
        write instanceof DataStatement.Update update
            ? binding.updateOfOneRow(update)
            : binding.statement(write);
    return new StatementPlan(connection, write, bound, binding.usage(), null);
  }

  /** The bound tree, the labels of its result's columns, and the table that it writes. */
  public BoundStatement bound() {
    return bound;
  }

  /** The inputs, draws among them, in the order of the parameters; and the tables that are read. */
  public Usage usage() {
    return usage;
  }

  /** Null for LOCK TABLE, which has nothing to run. */
  public Statements.@Nullable Prepared prepared() {
    return prepared;
  }

  /**
   * Null unless each row needs a number of its own. The rest of this plan is then that of the query
   * that finds the rows.
   */
  public @Nullable PerRowDraws perRow() {
    return perRow;
  }

  public boolean drawsPerRow() {
    return perRow != null;
  }

  /** Whether the bound tree is a write, and so has a {@link #change}. */
  public boolean writes() {
    return bound.target() != null;
  }

  /** What a run does to its table. Only for a plan that {@link #writes}. */
  public Change change() {
    BoundStatement.Target target = requireNonNull(bound.target());
    DataStatement write = bound.tree();
    Change.Kind kind = Change.Kind.DELETE;
    if (write instanceof DataStatement.Insert) {
      kind = Change.Kind.INSERT;
    } else if (write instanceof DataStatement.Merge) {
      kind = Change.Kind.MERGE;
    } else if (write instanceof DataStatement.Update) {
      kind = Change.Kind.UPDATE;
    }
    return new Change(kind, target.table(), target.columns());
  }

  /**
   * The locks to take after the draws and before the statement, in order. Call it inside a
   * statement.
   *
   * @param twoPhase whether to add those of RR
   */
  public List<Locks.Request> locks(boolean twoPhase) throws SQLException {
    List<Locks.Request> usual =
        StatementLocks.of(connection, usage.reads(), write(), modifiers, twoPhase);
    return perRow != null && perRow.updates()
        ? Stream.concat(Stream.of(rowsToNumber(requireNonNull(perRow.target()))), usual.stream())
            .toList()
        : usual;
  }

  private StatementLocks.@Nullable Write write() {
    BoundStatement.Target target = bound.target();
    if (target != null) {
      return new StatementLocks.Write(
          target.table(), !(bound.tree() instanceof DataStatement.Insert), target.key());
    }
    Table later = perRow == null ? null : perRow.target();
    return later == null ? null : new StatementLocks.Write(later, false, null);
  }

  /** At any isolation level, a row must not change between being found and taking its number. */
  private Locks.Request rowsToNumber(Table table) {
    boolean nowait = modifiers.stream().anyMatch(LockRequest::nowait);
    Query.Select rows = (Query.Select) ((DataStatement.Select) bound.tree()).query().body();
    KeyMatch key =
        KeyMatch.find(table, ((Source.Named) rows.from().get(0)).exposedName(), rows.where());
    return key == null
        ? new Locks.OfTable(table, Locks.TableLock.SOLE_WRITER, nowait)
        : new Locks.OfRow(table, key.columns(), key.values(), true, nowait);
  }

  /**
   * The select list of a query that only hands back its parameters, as a lone draw does. Else
   * empty.
   */
  public List<Expression.Parameter> echoed() {
    if (!(bound.tree() instanceof DataStatement.Select select
        && select.query().body() instanceof Query.Select body
        && body.from().isEmpty()
        && select.query().equals(Query.of(Query.Select.of(body.items(), List.of(), null))))) {
      return List.of();
    }
    List<Expression.Parameter> parameters = new ArrayList<>();
    for (Query.Item item : body.items()) {
      if (!(item instanceof Query.Single single
          && single.expression() instanceof Expression.Parameter parameter)) {
        return List.of();
      }
      parameters.add(parameter);
    }
    return parameters;
  }
}
