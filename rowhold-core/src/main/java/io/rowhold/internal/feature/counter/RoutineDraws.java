package io.rowhold.internal.feature.counter;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.Drawing;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.DrawArguments;
import io.rowhold.internal.feature.counter.definition.NumberSearch;
import io.rowhold.internal.feature.counter.definition.Scopes;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.feature.counter.method.CounterMethod;
import io.rowhold.internal.feature.counter.method.KnownCounters;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.BoundStatement;
import io.rowhold.internal.statement.bind.NumberedColumn;
import io.rowhold.internal.support.observe.Observe;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The counters of one connection, for a loop that draws many numbers with few round trips. */
public final class RoutineDraws {
  private final Connection connection;
  private final Counters counters;

  public RoutineDraws(Connection connection, Counters counters) {
    this.connection = connection;
    this.counters = counters;
  }

  /** Empty if a draw needs Rowhold itself: for a side connection, a procedure or a cache. */
  public Optional<Counter> find(QualifiedName name) throws SQLException {
    KnownCounters.Known known = counters.known().get(name);
    CounterDefinition counter = known.definition();
    boolean needsRowhold =
        !counter.staysInEngine()
            || (counter.method() instanceof CounterStatement.UsingSequence using
                && (using.cache() > 1 || counter.maximum() < Long.MAX_VALUE));
    return needsRowhold ? Optional.empty() : Optional.of(new Counter(known));
  }

  /** Makes sure that the rows which are about to be inserted get their numbers at the commit. */
  public void expectNumberAtCommit(NumberedColumn column) throws SQLException {
    counters.provisional(column, null);
  }

  /** Tells that triggers or functions may have drawn. */
  public void noteUnseenDraws() {
    counters.lastValues().afterChange(Change.UNKNOWN);
  }

  private static long largest(DataType type) {
    return switch (type.kind()) {
      case SMALLINT -> Short.MAX_VALUE;
      case INTEGER -> Integer.MAX_VALUE;
      case DECIMAL ->
          type.isBounded()
              ? BigDecimal.ONE
                  .movePointRight(type.size() - type.scale())
                  .subtract(BigDecimal.ONE)
                  .min(BigDecimal.valueOf(Long.MAX_VALUE))
                  .longValue()
              : Long.MAX_VALUE;
      default -> Long.MAX_VALUE;
    };
  }

  /** One definition of a counter. Call it inside a statement, but for {@link #noteDrawn}. */
  public final class Counter {
    private final CounterDefinition definition;
    private final CounterMethod method;
    private final long ceiling;
    private final Drawing drawing;

    private Counter(KnownCounters.Known known) throws SQLException {
      this.definition = known.definition();
      this.method = known.method();
      BoundStatement.Target parent = parent();
      this.ceiling =
          Math.min(
              definition.maximum(),
              parent == null
                  ? Long.MAX_VALUE
                  : largest(parent.table().column(parent.columns().get(0)).orElseThrow().type()));
      NumberSearch search = counters.taken().search(definition);
      CounterStatement.TableColumn target = definition.target();
      this.drawing =
          definition.drawing(
              connection.engine().counters().store(),
              Scopes.columns(definition, connection),
              target == null
                  ? null
                  : new Drawing.Home(
                      target.table(),
                      counters.taken().longest(definition),
                      search == null ? List.of() : search.inPieces(),
                      counters.taken().areHidden(definition)));
    }

    public Drawing drawing() {
      return drawing;
    }

    /** Empty if no table has the scope's columns. */
    public List<DataType> scopeTypes() {
      return drawing.scopeColumns().stream().map(Table.Column::type).toList();
    }

    /** The column that a draw by COLUMN updates. */
    public BoundStatement.@Nullable Target parent() throws SQLException {
      return definition.method() instanceof CounterStatement.UsingColumn using
          ? new BoundStatement.Target(
              connection.tables().get(using.column().table()),
              List.of(using.column().column()),
              null,
              List.of())
          : null;
    }

    /** Keeps this definition in force until the transaction ends, or fails if it is no longer. */
    public void hold() throws SQLException {
      counters.holdings().hold(definition);
      counters.lastValues().find(definition);
    }

    /** CURRVAL, or null. */
    public @Nullable Object lastValue() throws SQLException {
      return counters.lastValues().find(definition);
    }

    public SQLException nothingDrawn() {
      return LastValues.nothingDrawn(definition);
    }

    public void noteDrawn(Object value) {
      counters.lastValues().overwrite(definition, value);
    }

    public DrawArguments place(@Nullable Object[] arguments) throws SQLException {
      return DrawArguments.of(definition, connection, arguments);
    }

    public LongFunction<Object> printer(DrawArguments place) {
      return definition.printer(place);
    }

    /** Whether the FOR column is long enough for a value. */
    public boolean fits(Object value) {
      return drawing.home() == null || Counters.fits(value, drawing.home().longest());
    }

    /** Fails if the FOR table holds one of the numbers in its place. */
    public void requireFree(List<DrawArguments> places, long[] numbers) throws SQLException {
      counters.taken().requireFree(definition, places, numbers);
    }

    /**
     * The number that comes so many after another, or null if that is past the end of the counter
     * or its column.
     */
    public @Nullable Long after(long number, int steps) {
      return steps > (ceiling - number) / definition.increment()
          ? null
          : number + steps * definition.increment();
    }

    /** Takes back the last number of a series, and says whether nothing shows that it was drawn. */
    public boolean release(Series series, long number) throws SQLException {
      return number != definition.start() && method.release(series, number);
    }

    /** Draws so many numbers of each series, and returns the first of each. */
    public long[] draw(List<Series> series, int[] counts) throws SQLException {
      return Observe.draw(
              definition.name(), Arrays.stream(counts).sum(), () -> method.drawAll(series, counts))
          .stream()
          .mapToLong(numbers -> numbers[0])
          .toArray();
    }
  }
}
