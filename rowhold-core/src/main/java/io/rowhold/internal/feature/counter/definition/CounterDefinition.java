package io.rowhold.internal.feature.counter.definition;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.engine.CounterKey;
import io.rowhold.internal.engine.CounterStore;
import io.rowhold.internal.engine.DatePattern;
import io.rowhold.internal.engine.SeriesMoves;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.DrawErrors;
import io.rowhold.internal.engine.routine.Drawing;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A counter as it is stored, with a schema in each of its names.
 *
 * @param formats the one in force, and then those that it had before. Empty if it has never had one
 */
public record CounterDefinition(
    CounterKey key,
    CounterStatement.@Nullable TableColumn target,
    List<Name> scopes,
    CounterStatement.Method method,
    long start,
    long increment,
    long maximum,
    List<Format> formats,
    Reset reset,
    RowRules rules) {
  /** The id of a plain sequence, which is drawn from as if it were a counter. */
  public static final long UNDEFINED = 0;

  private static final SecureRandom IDS = new SecureRandom();

  static long newId() {
    return IDS.nextLong(1, Long.MAX_VALUE);
  }

  public static CounterDefinition ofSequence(QualifiedName sequence) {
    return new CounterDefinition(
        new CounterKey(UNDEFINED, UNDEFINED, sequence),
        null,
        List.of(),
        new CounterStatement.UsingSequence(sequence, 1),
        1,
        1,
        Long.MAX_VALUE,
        List.of(),
        Reset.NONE,
        RowRules.NONE);
  }

  /** The definition that takes this one's place. */
  public CounterDefinition altered(CounterStatement.Alter alter) throws SQLException {
    List<Format> all = formats;
    if (alter.format() != null) {
      Format next = Format.parse(alter.format(), scopes, reset.firstMonth());
      all = Stream.concat(Stream.of(next), readFormats().stream()).distinct().toList();
    }
    return new CounterDefinition(
        new CounterKey(newId(), key.origin(), name()),
        target,
        scopes,
        requireNonNullElse(alter.method(), method),
        start,
        increment,
        requireNonNullElse(alter.maximum(), maximum),
        all,
        reset,
        rules);
  }

  public long id() {
    return key.id();
  }

  public QualifiedName name() {
    return key.name();
  }

  public @Nullable Format format() {
    return formats.isEmpty() ? null : formats.get(0);
  }

  /** How its stored values may look, the latest way first. */
  List<Format> readFormats() {
    return formats.isEmpty() ? List.of(Format.PLAIN) : formats;
  }

  public CounterStatement.@Nullable Period period() {
    return reset.period();
  }

  public @Nullable Name dateColumn() {
    return reset.dateColumn();
  }

  public ZoneId zone() {
    return reset.zone();
  }

  public CounterStatement.@Nullable Assign assign() {
    return rules.assign();
  }

  /** Only with FOR. */
  public QualifiedName table() {
    return requireNonNull(target).table();
  }

  public String methodName() {
    if (method instanceof CounterStatement.UsingRow) {
      return "ROW";
    } else if (method instanceof CounterStatement.UsingColumn) {
      return "COLUMN";
    } else if (method instanceof CounterStatement.UsingMax) {
      return "MAX";
    } else if (method instanceof CounterStatement.UsingSequence) {
      return "SEQUENCE";
    }
    return method instanceof CounterStatement.UsingAutonomous ? "AUTONOMOUS" : "PROCEDURE";
  }

  /** Whether a draw needs nothing outside the engine, so that a trigger could make it. */
  public boolean staysInEngine() {
    return !(method instanceof CounterStatement.UsingAutonomous
        || method instanceof CounterStatement.UsingProcedure);
  }

  public boolean ownsSequence() {
    return method instanceof CounterStatement.UsingSequence using && using.existing() == null;
  }

  /** Whether a 0 in a column of numbers stands for no number, since the counter can't give it. */
  public boolean takesZeroForNone() {
    return !(method instanceof CounterStatement.UsingProcedure)
        && (start > 0 || readFormats().get(0).numberPlace() > 0);
  }

  public DataType type() {
    return formats.isEmpty() ? DataType.BIGINT : DataType.TEXT;
  }

  /** What a draw gives for a number. */
  public Object valueOf(long number, DrawArguments place) {
    return formats.isEmpty()
        ? (Object) number
        : formats.get(0).print(number, place.scope(), place.day());
  }

  /** As {@link #valueOf}, for many numbers. */
  public LongFunction<Object> printer(DrawArguments place) {
    if (formats.isEmpty()) {
      return number -> number;
    }
    Format format = formats.get(0);
    String prefix = format.prefix(place.scope(), place.day());
    String suffix = format.suffix(place.scope(), place.day());
    int width = format.width();
    return number -> prefix + DatePattern.digits(number, width) + suffix;
  }

  /** The columns of a row that are the arguments of its draw. */
  public List<Name> argumentColumns() {
    return Stream.concat(scopes.stream(), Stream.ofNullable(dateColumn())).toList();
  }

  public boolean takesDate() {
    return period() != null || dateColumn() != null || readFormats().get(0).printsDate();
  }

  /** What an engine needs to move the series of a ROW or a COLUMN counter. */
  public SeriesMoves.Home home(List<Table.Column> parentKey) {
    return new SeriesMoves.Home(
        key,
        start,
        beforeStart(),
        maximum,
        method instanceof CounterStatement.UsingColumn using ? using.column() : null,
        parentKey,
        rules.atCommit());
  }

  /** The sequence of a SEQUENCE counter: the one that it names, or else its own. */
  public QualifiedName sequence(CounterStore store) {
    return method instanceof CounterStatement.UsingSequence using && using.existing() != null
        ? using.existing()
        : store.ownSequence(key);
  }

  /** What a routine needs to draw. Only for a counter that {@link #staysInEngine}. */
  public Drawing drawing(
      CounterStore store, List<Table.Column> scopeColumns, Drawing.@Nullable Home home) {
    return new Drawing(
        key,
        Drawing.Method.valueOf(methodName()),
        method instanceof CounterStatement.UsingSequence ? sequence(store) : null,
        scopes,
        increment,
        maximum,
        formats.isEmpty() ? List.of() : formats.get(0).pieces(),
        Separators.of(this, scopeColumns),
        takesDate() ? calendar() : null,
        scopeColumns,
        home);
  }

  Drawing.Calendar calendar() {
    Format format = readFormats().get(0);
    CounterStatement.Period period = period();
    Drawing.DatePart year = period == null ? null : format.year(period);
    boolean shortYear = year != null && year.width() == 2;
    // A fiscal year or a week reaches into the next year.
    int margin =
        reset.firstMonth() > 1
                || period == CounterStatement.Period.WEEKLY
                || format.part("WW") != null
            ? 1
            : 0;
    return new Drawing.Calendar(
        zone(),
        reset.naming(),
        reset.reachDays(),
        (shortYear ? DrawArguments.FIRST_SHORT_YEAR : 1) + margin,
        (shortYear ? DrawArguments.FIRST_SHORT_YEAR + 99 : DrawArguments.LAST_YEAR) - margin,
        formats.isEmpty() ? dateColumn() : null);
  }

  /** Where a series stands before its first draw. */
  public long beforeStart() {
    return start - increment;
  }

  /** Whether a whole series holds that many numbers. */
  public boolean hasRoomFor(int count) {
    return count - 1 <= (maximum - start) / increment && increment <= Long.MAX_VALUE / count;
  }

  /** How far a draw of several numbers moves a series. */
  public long span(int count) throws SQLException {
    if (!hasRoomFor(count)) {
      throw exhausted();
    }
    return increment * count;
  }

  /** The numbers of a draw that has moved its series to the last. */
  public long[] upTo(long last, int count) {
    long[] numbers = new long[count];
    for (int i = 0; i < count; i++) {
      numbers[i] = last - (count - 1 - i) * increment;
    }
    return numbers;
  }

  public SQLException exhausted() {
    return DrawErrors.exhausted(name(), maximum);
  }

  public SQLException refusal(String reason) {
    return Condition.NOT_SUPPORTED.error("The counter " + name() + " " + reason);
  }
}
