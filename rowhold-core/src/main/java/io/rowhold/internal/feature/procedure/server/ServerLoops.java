package io.rowhold.internal.feature.procedure.server;

import io.rowhold.internal.engine.routine.LoopWay;
import io.rowhold.internal.feature.procedure.interpret.Activation;
import io.rowhold.internal.feature.procedure.interpret.Shortcut;
import io.rowhold.internal.feature.procedure.ir.Loop;
import io.rowhold.internal.feature.procedure.translate.Workplace;
import io.rowhold.internal.runtime.connection.Connections;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.support.value.Outcome;
import java.sql.SQLException;
import java.util.Optional;

/** Finds the shortcuts of a session's loops. */
public final class ServerLoops implements Shortcut.Finder {
  private final LoopWay way;
  private final Connections connections;
  private final Work<Optional<Workplace>> current;

  /** The work gives the features of the current connection, unless its engine runs no loops. */
  public ServerLoops(LoopWay way, Connections connections, Work<Optional<Workplace>> current) {
    this.way = way;
    this.connections = connections;
    this.current = current;
  }

  @Override
  public Shortcut of(Loop loop, Activation run) throws SQLException {
    Optional<Workplace> place = place();
    // Inside a statement, an error can't end the transaction at once, as a routine takes for
    // granted.
    return place.isEmpty() || run.isPartOfStatement()
        ? Shortcut.NONE
        : new ServerLoop(loop, run, place.get(), way);
  }

  @Override
  public Optional<Long> runWhole(Loop loop, Activation run) throws SQLException {
    Optional<Workplace> place =
        way == LoopWay.AUTO && !run.isPartOfStatement() ? place() : Optional.empty();
    return place.isEmpty()
        ? Optional.empty()
        : new SingleStatement(loop, run, place.get()).attempt();
  }

  @Override
  public Outcome explain(Activation run) throws SQLException {
    return Explanation.of(run, connections.current(), place().orElse(null), way);
  }

  private Optional<Workplace> place() throws SQLException {
    return way == LoopWay.INTERPRETER || connections.currentIfAny() == null
        ? Optional.empty()
        : current.run();
  }
}
