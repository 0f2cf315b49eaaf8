package io.rowhold.internal.feature.counter.method;

import io.rowhold.internal.engine.Sequences;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;

/** SEQUENCE: a sequence of the engine, either the user's or one made for the counter. */
final class SequenceMethod implements CounterMethod {
  private final CounterDefinition counter;
  private final Connection connection;
  private final Holdings holdings;
  private final Sequences sequences;
  private final QualifiedName sequence;

  private final Reserve reserve;

  SequenceMethod(
      CounterDefinition counter,
      CounterStatement.UsingSequence using,
      Connection connection,
      Holdings holdings) {
    this.counter = counter;
    this.connection = connection;
    this.holdings = holdings;
    this.sequences = connection.engine().counters().sequences();

    this.sequence = counter.sequence(connection.engine().counters().store());
    this.reserve = new Reserve(using.cache(), this::fetch);
  }

  @Override
  public long[] draw(Series series, int count) throws SQLException {
    // A number from the cache is still to be stored, so ALTER must wait for it too.
    holdings.hold(counter);
    return reserve.take(series, count);
  }

  @Override
  public OptionalLong drawInHand(Series series) {
    return reserve.takeInHand(series);
  }

  @Override
  public void list(CounterMethod.Listener listener) throws SQLException {
    long last = last(Series.ONLY).orElseThrow();
    if (last >= counter.start()) {
      listener.accept(Series.ONLY, last);
    }
  }

  @Override
  public OptionalLong last(Series series) throws SQLException {
    Optional<Sequences.Sequence> found = sequences.find(sequence);
    return OptionalLong.of(
        found.isEmpty()
            ? counter.beforeStart()
            : sequences.peek(sequence) - found.get().increment());
  }

  /** A draw between the look and the move could be repeated, so drawers are kept out. */
  @Override
  public void raise(Series series, long last) throws SQLException {
    if (lock(series) < last) {
      sequences.continueAfter(sequence, last);
    }
  }

  @Override
  public long lock(Series series) throws SQLException {
    connection.engine().counters().lockDefinition(counter.key());
    return last(series).orElseThrow();
  }

  @Override
  public OptionalLong increment() throws SQLException {
    return sequences.find(sequence).stream().mapToLong(Sequences.Sequence::increment).findFirst();
  }

  @Override
  public void create() throws SQLException {
    if (counter.ownsSequence() && sequences.find(sequence).isEmpty()) {
      // A MAXVALUE would fail a whole cache for the sake of its last numbers.
      Definition.Numbering numbering =
          new Definition.Numbering(counter.start(), counter.increment(), 0L, null, null, false);
      connection
          .engine()
          .statements()
          .define(new Definition.CreateSequence(sequence, false, numbering), new Object[0]);
    }
  }

  private long[] fetch(Series series, int needed, int wanted) throws SQLException {
    if (counter.maximum() == Long.MAX_VALUE) {
      return sequences.next(sequence, wanted);
    }
    long step = sequences.find(sequence).map(Sequences.Sequence::increment).orElse(1L);
    long room = Math.floorDiv(counter.maximum() - sequences.peek(sequence), step) + 1;
    long[] numbers =
        room < needed ? new long[0] : sequences.next(sequence, (int) Math.min(wanted, room));
    long[] allowed = Arrays.stream(numbers).filter(number -> number <= counter.maximum()).toArray();
    if (allowed.length < needed) {
      throw counter.exhausted();
    }
    return allowed;
  }
}
