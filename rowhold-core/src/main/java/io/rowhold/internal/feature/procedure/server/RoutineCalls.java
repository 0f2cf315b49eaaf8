package io.rowhold.internal.feature.procedure.server;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.engine.routine.LoopWay;
import io.rowhold.internal.engine.routine.Next;
import io.rowhold.internal.engine.routine.Routine;
import io.rowhold.internal.engine.routine.Routines;
import io.rowhold.internal.engine.routine.RowBuffer;
import io.rowhold.internal.feature.procedure.blocks.Blocks;
import io.rowhold.internal.feature.procedure.interpret.Resumption;
import io.rowhold.internal.feature.procedure.ir.CursorDeclaration;
import io.rowhold.internal.feature.procedure.translate.Handover;
import io.rowhold.internal.feature.procedure.translate.Link;
import io.rowhold.internal.feature.procedure.translate.RoutineCursor;
import io.rowhold.internal.feature.procedure.translate.Translation;
import io.rowhold.internal.feature.procedure.translate.Workplace;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Freshness;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.observe.Observe;
import io.rowhold.internal.support.observe.Profile;
import io.rowhold.internal.support.spool.Spool;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the calls of one translated loop, each as one statement. It tries a block of rows at a time
 * where that is possible, and else or after a failure the routine.
 */
final class RoutineCalls implements AutoCloseable {
  private static final int FIRST_PORTION = 2_048;

  /** A session that asks for a way wants to see it at work, so its calls start small. */
  private static final int FIRST_FORCED_PORTION = 3;

  private final Translation translation;

  /** What the translation relies on. */
  private final Set<Freshness.Basis> bases;

  private final Workplace place;

  /** Names the loop in events. */
  private final String subject;

  private final Connection connection;
  private final Patience patience;

  /**
   * Loaded when it is first needed, which it may never be beside blocks. Until then it may be an
   * earlier translation's.
   */
  private Routines.@Nullable Loaded loaded;

  private boolean isLoaded;

  private final @Nullable Blocks blocks;
  private final List<RoutineCursor> fed;
  private final Map<CursorDeclaration, Portions> portions;
  private final int firstPortion;
  private final boolean fetchesAll;

  /**
   * How a call has ended.
   *
   * @param resumption null if it has done nothing
   * @param gaveUp whether it has stopped short of something that the interpreter must do
   */
  record Ending(@Nullable Resumption resumption, boolean gaveUp, Profile.Way way, long turns) {}

  /** The server won't run the routine at all. Nothing has been done. */
  static final class Refused extends SQLException {
    private static final long serialVersionUID = 1;

    Refused(SQLException cause) {
      super(cause);
    }

    /** The server's message may quote a value, so a log gets only this. */
    String state() {
      return ((SQLException) requireNonNull(getCause())).getSQLState();
    }
  }

  /** What one statement has brought back. */
  private static final class Return {
    Routines.@Nullable Result result;
    @Nullable SQLException engineError;
    @Nullable SQLException refusal;
    boolean gaveUp;
    boolean inBlocks;
    final Map<RoutineCursor, Spool> rows = new HashMap<>();
  }

  /** Takes over what the calls of an earlier translation of the loop have learnt. */
  RoutineCalls(
      Translation translation,
      Set<Freshness.Basis> bases,
      Workplace place,
      String subject,
      LoopWay way,
      boolean fetchesAll,
      Patience patience,
      @Nullable RoutineCalls earlier) {
    this.translation = translation;
    this.bases = bases;
    this.place = place;
    this.subject = subject;
    this.connection = place.connection();
    this.patience = patience;
    this.loaded = earlier == null ? null : earlier.loaded;
    this.blocks =
        way == LoopWay.ROUTINE
            ? null
            : new Blocks(
                translation,
                place,
                subject,
                way == LoopWay.BLOCKS,
                earlier == null ? null : earlier.blocks);
    this.fed = translation.fed();
    this.fetchesAll = fetchesAll;
    this.portions = earlier == null ? new HashMap<>() : earlier.portions;
    this.firstPortion = way == LoopWay.AUTO ? FIRST_PORTION : FIRST_FORCED_PORTION;
  }

  Translation translation() {
    return translation;
  }

  Ending call() throws SQLException {
    Return back = new Return();
    try {
      Work<Long> call =
          () -> {
            run(back);
            return turnsOf(back.result);
          };
      connection
          .commitPolicy()
          .step(
              () ->
                  Observe.block(
                      "loop", subject, () -> connection.atomically(call), turns -> turns));
    } catch (SQLException | RuntimeException e) {
      back.rows.values().forEach(Spool::close);
      throw e;
    }
    if (back.refusal != null) {
      throw new Refused(back.refusal);
    }
    return new Ending(
        back.result == null ? null : handOver(back.result, back),
        back.gaveUp,
        back.inBlocks ? Profile.Way.BLOCKS : Profile.Way.ROUTINE,
        turnsOf(back.result));
  }

  /**
   * The rows that it has taken from its cursor. With none, checkpoints tell unless a turn has
   * several.
   */
  private long turnsOf(Routines.@Nullable Result result) {
    if (result == null) {
      return 0;
    }
    Routine routine = translation.routine();
    if (!routine.fed().isEmpty()) {
      RowBuffer rows = routine.fed().get(0);
      return Math.min(
          ((Number) requireNonNull(result.values()[rows.taken().index()])).longValue(),
          ((Number) requireNonNull(result.values()[rows.size().index()])).longValue());
    }
    boolean oneATurn =
        routine.nodes().stream()
            .noneMatch(
                node ->
                    node.next() instanceof Next.Checkpoint point
                        && point.kind() != Next.Checkpoint.Kind.HEAD);
    return oneATurn ? Math.max(0, result.checkpoints() - 1) : Observe.UNKNOWN_ROWS;
  }

  @Override
  public void close() {
    if (loaded != null) {
      loaded.close();
    }
  }

  private Routines.Loaded loaded() throws SQLException {
    if (loaded == null || !isLoaded) {
      loaded = place.engine().load(translation.routine(), loaded);
      isLoaded = true;
    }
    return loaded;
  }

  private void run(Return back) throws SQLException {
    // The interpreter might never come to what is prepared here, so none of it may wait.
    connection.engine().locks().limitWaits(Duration.ZERO);
    @Nullable Object[] values = new Object[translation.routine().slots().size()];
    Optional<List<List<@Nullable Object[]>>> rows =
        connection
            .transaction()
            .attempt(
                () -> connection.freshness().requiring(bases, () -> prepare(values)),
                this::leaveToInterpreter);
    if (rows.isEmpty()) {
      patience.called(0, false);
      return;
    }
    back.result = blocks == null ? null : blocks.run(values, rows.get());
    if (back.result != null) {
      back.inBlocks = true;
      patience.called(back.result.statements(), true);
    } else {
      runRoutine(values, rows.get(), back);
    }
    if (back.result != null) {
      collect(new Handover(translation, place, back.result), back);
    }
  }

  private boolean leaveToInterpreter(SQLException error) {
    if (Condition.DEFINITION_CHANGED.is(error) || Condition.NO_SUCH_OBJECT.is(error)) {
      connection.tables().forget();
    }
    return true;
  }

  private List<List<@Nullable Object[]>> prepare(@Nullable Object[] values) throws SQLException {
    for (Link link : translation.links()) {
      link.load(values);
    }
    List<List<@Nullable Object[]>> rows = new ArrayList<>();
    for (RoutineCursor cursor : fed) {
      int wanted = portionsOf(cursor).next();
      // A loop that may stop early must not lock many rows that it never comes to.
      rows.add(
          cursor.load(
              cursor.isReadAhead()
                  ? place.cursors().readAhead(cursor.declaration(), fetchesAll ? wanted : 1)
                  : place.cursors().feed(cursor.declaration(), wanted),
              values));
    }
    return rows;
  }

  /** A call that is abandoned is undone, and made again up to its last checkpoint. */
  private void runRoutine(
      @Nullable Object[] values, List<List<@Nullable Object[]>> rows, Return back)
      throws SQLException {
    boolean replayable = translation.routine().replayable();
    if (!replayable) {
      connection.engine().locks().limitWaits(connection.settings().timeout());
    }
    SQLException abandoned = new SQLException("abandoned", "40000");
    long[] last = {Long.MAX_VALUE};
    while (back.result == null && back.refusal == null && last[0] > 1) {
      back.result =
          connection
              .transaction()
              .attempt(
                  () -> {
                    Routines.Result result = loaded().call(values, rows, last[0]);
                    boolean kept =
                        requireNonNull(translation.stops().get(result.exit())).kind()
                            != Translation.Stop.Kind.ABANDON;
                    patience.called(result.statements(), kept);
                    if (!kept) {
                      last[0] = result.checkpoints();
                      back.gaveUp = true;
                      throw abandoned;
                    }
                    return result;
                  },
                  error -> {
                    back.refusal = error.equals(abandoned) ? null : error;
                    if (back.refusal == null) {
                      Observe.retry("routine", subject, error);
                    }
                    return replayable || !Condition.of(error).rollsBackTransaction();
                  })
              .orElse(null);
    }
  }

  /** Takes from the engine what the interpreter will need once the statement is over. */
  private void collect(Handover handover, Return back) throws SQLException {
    SQLException error = handover.engineError();
    back.engineError = error == null ? null : connection.waiter().explain(error);
    if (back.engineError == null || !Condition.CANCELLED.is(back.engineError)) {
      for (RoutineCursor cursor : handover.openCursors()) {
        Spool rows = new Spool();
        back.rows.put(cursor, rows);
        loaded().read(cursor.rows(), rows);
      }
    }
  }

  private Resumption handOver(Routines.Result result, Return back) throws SQLException {
    for (Link link : translation.links()) {
      link.store(result.values());
    }
    if (translation.footprints().stream().anyMatch(each -> each.any(SideEffects::unknown))) {
      connection.freshness().doubtNames();
    }
    Handover handover = new Handover(translation, place, result);
    for (RoutineCursor cursor : fed) {
      portionsOf(cursor)
          .taken(handover.advance(cursor), !handover.isAtCheckpoint() && !back.gaveUp);
    }
    if (back.engineError != null && Condition.CANCELLED.is(back.engineError)) {
      throw handover.fatal(back.engineError);
    }
    return handover.resume(back.rows, back.engineError);
  }

  private Portions portionsOf(RoutineCursor cursor) {
    return portions.computeIfAbsent(cursor.declared(), unused -> new Portions(firstPortion));
  }
}
