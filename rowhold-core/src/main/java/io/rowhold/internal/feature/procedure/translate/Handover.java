package io.rowhold.internal.feature.procedure.translate;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.routine.Routine;
import io.rowhold.internal.engine.routine.Routines;
import io.rowhold.internal.feature.cursor.CursorTransfers;
import io.rowhold.internal.feature.procedure.interpret.Raised;
import io.rowhold.internal.feature.procedure.interpret.Resumption;
import io.rowhold.internal.feature.procedure.interpret.Status;
import io.rowhold.internal.feature.procedure.ir.Nest;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.support.spool.Spool;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the interpreter the variables, cursors, savepoints and conditions of a call that has ended.
 */
public final class Handover {
  private final Translation translation;
  private final Workplace place;
  private final int exit;
  private final Translation.Stop stop;
  private final @Nullable Object[] values;

  public Handover(Translation translation, Workplace place, Routines.Result result) {
    this.translation = translation;
    this.place = place;
    this.stop = requireNonNull(translation.stops().get(result.exit()));
    this.values = result.values();
    this.exit = result.exit();
  }

  /** The engine's error that the call ends with, if there is one. */
  public @Nullable SQLException engineError() throws SQLException {
    return stop.kind() == Translation.Stop.Kind.GO_ON
        ? null
        : engineError(translation.routine().fault());
  }

  /** Moves a cursor past the rows that the call has taken, and returns how many they are. */
  public long advance(RoutineCursor cursor) throws SQLException {
    place.cursors().advance(cursor.declaration(), taken(cursor), standing(cursor));
    return taken(cursor);
  }

  /** Whether the call has only paused, with nothing that the interpreter must do. */
  public boolean isAtCheckpoint() {
    return translation.pausesAt(exit);
  }

  /** The cursors whose rows {@link #resume} needs. */
  public Set<RoutineCursor> openCursors() {
    return stop.state().opened().keySet();
  }

  /**
   * Call it between statements, after the links have stored their values. It closes the spools.
   *
   * @param failure what has become of the {@link #engineError}
   */
  public Resumption resume(Map<RoutineCursor, Spool> rows, @Nullable SQLException failure)
      throws SQLException {
    State state = stop.state();
    restore(rows);
    for (State.Site site : state.sites()) {
      restoreHandlings(site);
    }
    SQLException raised = null;
    if (stop.kind() != Translation.Stop.Kind.GO_ON) {
      raised =
          failure == null ? condition(translation.routine().fault(), state.in()) : fail(failure);
    }
    Resumption at = new Resumption(state.place(), raised, null);
    for (Invocation in = state.in(); in.caller() != null; in = in.caller()) {
      at = new Resumption(requireNonNull(in.site()), null, new Resumption.Call(in.run(), at));
    }
    return at;
  }

  /** An error that no handler may take, with its line and the calls that it has passed. */
  public SQLException fatal(SQLException error) {
    return placed(
        Raised.of(error),
        stop.state(),
        stop.state().in().outwards().reduce((inner, outer) -> outer).orElseThrow());
  }

  /** Sets savepoints and opens cursors in the order in which the routine did. */
  private void restore(Map<RoutineCursor, Spool> rows) throws SQLException {
    State state = stop.state();
    List<Closeable> done = new ArrayList<>();
    try {
      for (int depth = 0; depth <= state.depth(); depth++) {
        for (Map.Entry<RoutineCursor, Integer> open : state.opened().entrySet()) {
          if (open.getValue() == depth) {
            adopt(open.getKey(), requireNonNull(rows.remove(open.getKey())));
            done.add(0, open.getKey().declaration()::close);
          }
        }
        State.Level level = depth < state.depth() ? state.levels().get(depth) : null;
        if (level != null && level.block() != null) {
          level.in().run().atomicBlocks().enter(level.block());
          done.add(
              0, () -> level.in().run().atomicBlocks().leave(requireNonNull(level.block()), true));
        } else if (level != null) {
          place.connection().transaction().setSavepoint(requireNonNull(level.savepoint()));
        }
      }
    } catch (SQLException e) {
      // The interpreter won't learn of these, so it would never close them.
      rows.values().forEach(Spool::close);
      for (Closeable step : done) {
        step.close();
      }
      throw e;
    }
  }

  private void adopt(RoutineCursor cursor, Spool rows) throws SQLException {
    RoutineCursor.Keyed keyed = cursor.keyed();
    rows.start(cursor.columns());
    place
        .cursors()
        .adopt(
            cursor.declaration(),
            rows,
            keyed == null ? null : keyed.query(),
            keyed == null
                ? new Object[0]
                : keyed.inputs().stream().map(slot -> values[slot.index()]).toArray());
    advance(cursor);
  }

  private void restoreHandlings(State.Site site) throws SQLException {
    Status status = site.in().run().status();
    List<Nest> nests =
        new ArrayList<>(Stream.iterate(site.at().nest(), Objects::nonNull, Nest::outer).toList());
    Collections.reverse(nests);
    for (Nest nest : nests) {
      Routine.Fault fault =
          translation.handlings().get(new Translation.Handling(site.in(), nest.region()));
      if (fault != null) {
        Raised condition = condition(fault, site.in());
        condition.ariseWhileHandling(status.handled(requireNonNull(nest.outer())));
        status.handle(nest.region(), condition);
      }
    }
  }

  /** Does to the transaction what the error would have done in the interpreter. */
  private SQLException fail(SQLException error) {
    Connection connection = place.connection();
    SQLException failed = connection.transaction().fail(error);
    return stop.kind() == Translation.Stop.Kind.RAISE_FROM_SQL
        ? connection.commitPolicy().failure(failed)
        : failed;
  }

  /** A condition as the handlers of a run see it. */
  private Raised condition(Routine.Fault fault, Invocation seenBy) throws SQLException {
    Translation.Origin origin = origin(fault);
    if (origin.signalled() == null) {
      return placed(Raised.of(requireNonNull(engineError(fault))), origin.state(), seenBy);
    }
    Raised condition = origin.signalled().get();
    condition
        .items()
        .put(ConditionStatement.Item.MESSAGE_TEXT, String.valueOf(values[fault.text().index()]));
    return placed(condition, origin.state(), seenBy);
  }

  private @Nullable SQLException engineError(Routine.Fault fault) throws SQLException {
    Object report = values[fault.report().index()];
    return report == null ? null : place.engine().error(report, origin(fault).actions());
  }

  private Translation.Origin origin(Routine.Fault fault) {
    return translation.origins().get((Integer) requireNonNull(values[fault.origin().index()]));
  }

  private static Raised placed(Raised condition, State origin, Invocation seenBy) {
    for (State.Site site : origin.sites()) {
      condition.placeAt(site.in().run().program().step(site.at().address()).position());
      if (site.in().equals(seenBy)) {
        break;
      }
      condition.leaving(requireNonNull(site.in().run().procedure()).tree().procedure());
    }
    return condition;
  }

  private long taken(RoutineCursor cursor) {
    return (Long) requireNonNull(values[cursor.rows().taken().index()]);
  }

  private CursorTransfers.@Nullable Standing standing(RoutineCursor cursor) {
    RoutineCursor.Keyed keyed = cursor.keyed();
    return keyed == null
        ? null
        : keyed.standing(values, stop.state().locked().getOrDefault(cursor, 0) != State.FREED);
  }

  private interface Closeable {
    void close() throws SQLException;
  }
}
