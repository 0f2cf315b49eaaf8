package io.rowhold.internal.feature.counter.definition;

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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A counter as it is stored, with a schema in each of its names.
 *
 * @param id new at each CREATE and ALTER, and random so that environments can share a store
 */
public record CounterDefinition(
    long id,
    QualifiedName name,
    CounterStatement.@Nullable TableColumn target,
    List<Name> scopes,
    CounterStatement.Method method,
    long start,
    long increment,
    long maximum,
    @Nullable Format format,
    CounterStatement.@Nullable Period period,
    @Nullable Name dateColumn,
    ZoneId zone,
    CounterStatement.@Nullable Assign assign) {

  /** The id of a plain sequence, which is drawn from as if it were a counter. */
  public static final long UNDEFINED = 0;

  static final ZoneId UTC = ZoneId.of("UTC");
  private static final SecureRandom IDS = new SecureRandom();

  static long newId() {
    return IDS.nextLong(1, Long.MAX_VALUE);
  }

  public static CounterDefinition ofSequence(QualifiedName sequence) {
    return new CounterDefinition(
        UNDEFINED,
        sequence,
        null,
        List.of(),
        new CounterStatement.UsingSequence(sequence, 1),
        1,
        1,
        Long.MAX_VALUE,
        null,
        null,
        null,
        UTC,
        null);
  }

  /** The definition that takes this one's place. */
  public CounterDefinition using(CounterStatement.Method other) {
    return new CounterDefinition(
        newId(),
        name,
        target,
        scopes,
        other,
        start,
        increment,
        maximum,
        format,
        period,
        dateColumn,
        zone,
        assign);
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

  public boolean isCached() {
    return (method instanceof CounterStatement.UsingSequence sequence && sequence.cache() > 1)
        || (method instanceof CounterStatement.UsingAutonomous autonomous
            && autonomous.cache() > 1);
  }

  /** Whether a 0 in a column of numbers stands for no number, since the counter can't give it. */
  public boolean takesZeroForNone() {
    return !(method instanceof CounterStatement.UsingProcedure)
        && (start > 0 || (format != null && format.numberPlace() > 0));
  }

  public DataType type() {
    return format == null ? DataType.BIGINT : DataType.TEXT;
  }

  /** What a draw gives for a number. */
  public Object valueOf(long number, DrawArguments place) {
    return format == null ? (Object) number : format.print(number, place.scope(), place.day());
  }

  /** The columns of a row that are the arguments of its draw. */
  public List<Name> argumentColumns() {
    return Stream.concat(scopes.stream(), Stream.ofNullable(dateColumn)).toList();
  }

  public boolean takesDate() {
    return period != null || (format != null && format.printsDate());
  }

  /** What an engine needs to move the series of a ROW or a COLUMN counter. */
  public SeriesMoves.Home home(List<Table.Column> parentKey) {
    return new SeriesMoves.Home(
        id,
        start,
        beforeStart(),
        maximum,
        method instanceof CounterStatement.UsingColumn using ? using.column() : null,
        parentKey,
        assign == CounterStatement.Assign.ON_COMMIT);
  }

  /** The sequence of a SEQUENCE counter: the one that it names, or else its own. */
  public QualifiedName sequence() {
    return method instanceof CounterStatement.UsingSequence using && using.existing() != null
        ? using.existing()
        : ownSequence();
  }

  public QualifiedName ownSequence() {
    return QualifiedName.exact("rowhold", "counter_" + id);
  }

  /** What a routine needs to draw. Only for a counter that {@link #staysInEngine}. */
  public Drawing drawing(List<Table.Column> scopeColumns, Drawing.@Nullable Home home) {
    return new Drawing(
        id,
        name,
        Drawing.Method.valueOf(methodName()),
        method instanceof CounterStatement.UsingSequence ? sequence() : null,
        scopes,
        increment,
        maximum,
        format == null ? List.of() : format.pieces().stream().map(Format::forRoutine).toList(),
        takesDate() ? calendar() : null,
        scopeColumns,
        home);
  }

  Drawing.Calendar calendar() {
    boolean shortYear = period != null && format != null && !format.printsCentury();
    return new Drawing.Calendar(
        zone,
        Series.periodLength(period),
        shortYear ? DrawArguments.FIRST_SHORT_YEAR : 1,
        shortYear ? DrawArguments.FIRST_SHORT_YEAR + 99 : DrawArguments.LAST_YEAR,
        format == null ? dateColumn : null);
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
    return DrawErrors.exhausted(name, maximum);
  }

  SQLException refusal(String reason) {
    return Condition.NOT_SUPPORTED.error("The counter " + name + " " + reason);
  }
}
