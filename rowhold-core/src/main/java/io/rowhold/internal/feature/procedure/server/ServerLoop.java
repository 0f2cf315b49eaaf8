package io.rowhold.internal.feature.procedure.server;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.routine.LoopWay;
import io.rowhold.internal.feature.procedure.interpret.Activation;
import io.rowhold.internal.feature.procedure.interpret.Resumption;
import io.rowhold.internal.feature.procedure.interpret.Shortcut;
import io.rowhold.internal.feature.procedure.ir.CursorDeclaration;
import io.rowhold.internal.feature.procedure.ir.Loop;
import io.rowhold.internal.feature.procedure.ir.Nest;
import io.rowhold.internal.feature.procedure.translate.Circumstances;
import io.rowhold.internal.feature.procedure.translate.Obstacle;
import io.rowhold.internal.feature.procedure.translate.Remark;
import io.rowhold.internal.feature.procedure.translate.RoutineCursor;
import io.rowhold.internal.feature.procedure.translate.Translation;
import io.rowhold.internal.feature.procedure.translate.Translator;
import io.rowhold.internal.feature.procedure.translate.Workplace;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Freshness;
import io.rowhold.internal.support.observe.Observe;
import io.rowhold.internal.support.observe.Profile;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the turns of one loop on the server, between those that need the interpreter. */
final class ServerLoop implements Shortcut {
  private static final System.Logger LOG = System.getLogger("io.rowhold.loop");

  private static final int MOST_TURNS_A_TRIP = 64;

  private final Loop loop;
  private final Activation run;
  private final Workplace place;
  private final Connection connection;
  private final LoopWay way;
  private final Patience patience = new Patience();

  /** The cursors that the loop fetches from, if it runs SQL besides. */
  private final List<CursorDeclaration> fetched;

  private long statementsAtLastTurn = -1;
  private long trips;
  private long turns;
  private long turnsRun;
  private boolean worthwhile;
  private boolean owesTurn;
  private boolean broken;
  private Freshness.@Nullable Stamp translatedAt;
  private @Nullable RoutineCalls calls;

  ServerLoop(Loop loop, Activation run, Workplace place, LoopWay way) {
    this.loop = loop;
    this.run = run;
    this.place = place;
    this.connection = place.connection();
    this.way = way;
    this.worthwhile = way != LoopWay.AUTO;
    this.fetched = run.program().fetchedBesideSql(loop);
  }

  @Override
  public @Nullable Resumption take(Nest nest) throws SQLException {
    if (!worthwhile && !hasBecomeWorthwhile()) {
      return null;
    }
    boolean declined =
        owesTurn
            || broken
            || (way == LoopWay.AUTO && patience.isResting())
            || !connection.equals(run.services().connections().currentIfAny());
    owesTurn = false;
    RoutineCalls ready = declined ? null : translation(nest);
    if (ready == null || needsLocksAgain(ready.translation())) {
      return null;
    }
    try {
      RoutineCalls.Ending ending =
          connection
              .caller()
              .runWatch()
              .charge(
                  new Profile.Line(null, loop.position().line()),
                  ready::call,
                  RoutineCalls.Ending::way,
                  RoutineCalls.Ending::turns);
      turnsRun =
          turnsRun < 0 || ending.turns() < 0 ? Observe.UNKNOWN_ROWS : turnsRun + ending.turns();
      // The interpreter must get past what made the routine give up, or it would meet that again.
      owesTurn =
          ending.gaveUp()
              && ending.resumption() != null
              && ending.resumption().call() == null
              && ending.resumption().place().address() == loop.head().address();
      return ending.resumption();
    } catch (RoutineCalls.Refused e) {
      LOG.log(
          System.Logger.Level.WARNING,
          "The server refused the loop at "
              + loop.position()
              + " with "
              + e.state()
              + ", so it stays with the interpreter.");
      broken = true;
      return null;
    }
  }

  @Override
  public long turnsRun() {
    return turnsRun;
  }

  @Override
  public void close() {
    if (calls != null) {
      calls.close();
      calls = null;
    }
  }

  private boolean hasBecomeWorthwhile() throws SQLException {
    long statements = connection.transaction().statementCount();
    turns++;
    if (statements == statementsAtLastTurn) {
      return false;
    }
    // What runs between two entries into the loop is not the loop's, so one turn counts for little.
    trips +=
        statementsAtLastTurn < 0
            ? 0
            : Math.min(statements - statementsAtLastTurn, Patience.WORTHWHILE_TRIPS / 4);
    statementsAtLastTurn = statements;
    // A cursor that reads ahead and writes in blocks by itself makes few trips, and can't be
    // beaten.
    worthwhile = trips >= Patience.WORTHWHILE_TRIPS && trips * MOST_TURNS_A_TRIP >= turns;
    for (CursorDeclaration cursor : fetched) {
      worthwhile |=
          place.cursors().rowsAhead(run.frame().declaration(cursor)) >= Patience.WORTHWHILE_TRIPS;
    }
    return worthwhile;
  }

  /**
   * Null if a routine would gain nothing. Each call checks its tables and procedures. What is known
   * of functions holds for a second.
   */
  private @Nullable RoutineCalls translation(Nest nest) throws SQLException {
    Circumstances now = Circumstances.of(place, run, nest);
    if (calls != null
        && calls.translation().holds(now)
        && requireNonNull(translatedAt).isRecent()) {
      return calls;
    }
    patience.translated();
    Set<Freshness.Basis> bases = new LinkedHashSet<>();
    Optional<Translation> made =
        connection
            .commitPolicy()
            .step(
                () ->
                    connection.atomically(
                        () -> connection.freshness().recording(bases, () -> translate(now))));
    if (made.isEmpty() || (way == LoopWay.AUTO && !made.get().savesTrips())) {
      patience.rest();
      close();
    } else {
      calls =
          new RoutineCalls(
              made.get(),
              bases,
              place,
              "at " + loop.position(),
              way,
              run.program().fetchesAll(loop),
              patience,
              calls);
    }
    return calls;
  }

  private Optional<Translation> translate(Circumstances now) throws SQLException {
    translatedAt = connection.freshness().stamp();
    try {
      Translation made = Translator.translate(loop, run, place, now, new ActualCursors(run, place));
      for (Remark obstacle : made.obstacles()) {
        LOG.log(System.Logger.Level.DEBUG, "A step of a loop goes row by row: " + obstacle);
      }
      return Optional.of(made);
    } catch (Obstacle tooLarge) {
      return Optional.empty();
    }
  }

  /** Only a FOR loop is sure to fetch before it writes through its cursor, or ends. */
  private boolean needsLocksAgain(Translation translation) throws SQLException {
    for (RoutineCursor cursor : translation.fed()) {
      if (!cursor.declared().equals(loop.rows())
          && place.cursors().hasLostLocks(cursor.declaration())) {
        return true;
      }
    }
    return false;
  }
}
