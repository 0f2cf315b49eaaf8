package io.rowhold.internal.feature.counter.definition;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.engine.CounterKey;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.TeradataZone;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the clauses that contradict each other, or that a method can't honour. It needs no
 * database.
 */
public final class DefinitionRules {
  private static final int LARGEST_CACHE = 1_000_000;

  private DefinitionRules() {}

  /**
   * The counter that a statement describes, with its names as they were written. The condition is
   * that of WHEN, as the engine's SQL.
   */
  public static CounterDefinition of(CounterStatement.Create create, @Nullable String condition)
      throws SQLException {
    Reset reset = reset(create.reset());
    long id = CounterDefinition.newId();
    CounterDefinition counter =
        new CounterDefinition(
            new CounterKey(id, id, create.counter()),
            create.target(),
            create.scopes(),
            create.method(),
            requireNonNullElse(create.start(), 1L),
            requireNonNullElse(create.increment(), 1L),
            requireNonNullElse(create.maximum(), Long.MAX_VALUE),
            create.format() == null
                ? List.of()
                : List.of(Format.parse(create.format(), create.scopes(), reset.firstMonth())),
            reset,
            new RowRules(create.assign(), condition, create.chronological(), create.sealed()));
    if (create.condition() != null) {
      AssignCondition.check(counter, create.condition());
    }
    refuseIf(
        create.method() instanceof CounterStatement.UsingSequence using
            && using.existing() != null
            && (create.start() != null || create.increment() != null),
        counter,
        "takes its start and its increment from its sequence. Set them there.");
    refuseIf(
        create.method() instanceof CounterStatement.UsingProcedure
            && (create.start() != null || create.increment() != null),
        counter,
        "takes its start and its increment from its procedure. Set them there.");
    check(counter);
    return counter;
  }

  public static void check(CounterDefinition counter) throws SQLException {
    checkClauses(counter);
    checkMethod(counter);
    checkRowRules(counter);
  }

  private static Reset reset(CounterStatement.@Nullable Reset written) throws SQLException {
    if (written == null) {
      return Reset.NONE;
    }
    if (written.firstMonth() < 1 || written.firstMonth() > 12) {
      throw Condition.NOT_SUPPORTED.error(
          "There is no month "
              + written.firstMonth()
              + ". FROM MONTH takes a number from 1 to 12.");
    }
    return new Reset(
        written.period(),
        (int) written.firstMonth(),
        written.dateColumn(),
        written.zone() == null ? Reset.NONE.zone() : zone(written.zone()));
  }

  private static void checkRowRules(CounterDefinition counter) throws SQLException {
    RowRules rules = counter.rules();
    refuseIf(
        rules.condition() != null && !counter.staysInEngine(),
        counter,
        "can't be drawn from by " + counter.methodName() + " when a row meets its WHEN. Use ROW.");
    refuseIf(
        rules.hasChain() && counter.target() == null,
        counter,
        "needs FOR, since CHRONOLOGICAL and SEALED work on the rows of a table.");
    refuseIf(
        rules.hasChain()
            && (!counter.staysInEngine()
                || counter.method() instanceof CounterStatement.UsingSequence),
        counter,
        "can't be CHRONOLOGICAL or SEALED with "
            + counter.methodName()
            + ", whose numbers are stored in any order. Use ROW, COLUMN or MAX.");
    refuseIf(
        rules.chronological() && counter.dateColumn() == null,
        counter,
        "needs the date of each row to be CHRONOLOGICAL. Add BY with a date column to RESET, or RESET NEVER BY.");
    refuseIf(
        Set.copyOf(rules.sealed()).size() < rules.sealed().size(),
        counter,
        "names a column twice in SEALED.");
  }

  private static void checkMethod(CounterDefinition counter) throws SQLException {
    CounterStatement.Method method = counter.method();
    refuseIf(
        method instanceof CounterStatement.UsingMax && counter.target() == null,
        counter,
        "needs FOR, to know whose MAX to take.");
    refuseIf(
        method instanceof CounterStatement.UsingSequence
            && (!counter.scopes().isEmpty() || counter.period() != null),
        counter,
        "can't have PER or RESET with SEQUENCE, which keeps one count. Use ROW or AUTONOMOUS.");
    refuseIf(
        (method instanceof CounterStatement.UsingColumn
                || method instanceof CounterStatement.UsingProcedure)
            && counter.period() != null,
        counter,
        "can't have RESET with "
            + counter.methodName()
            + ", which keeps no count for each period. Use ROW.");
    refuseIf(
        counter.assign() == CounterStatement.Assign.ON_COMMIT && !counter.staysInEngine(),
        counter,
        "can't be drawn from by "
            + counter.methodName()
            + " while a commit runs. Use ASSIGN ON INSERT, or ROW.");
    refuseIf(
        (method instanceof CounterStatement.UsingSequence sequence
                && sequence.cache() > LARGEST_CACHE)
            || (method instanceof CounterStatement.UsingAutonomous autonomous
                && autonomous.cache() > LARGEST_CACHE),
        counter,
        "can CACHE at most " + LARGEST_CACHE + " values.");
  }

  private static void checkClauses(CounterDefinition counter) throws SQLException {
    refuseIf(
        counter.start() < 0 || counter.increment() < 1,
        counter,
        "must count upwards from zero or more. Check START WITH and INCREMENT BY.");
    refuseIf(counter.maximum() < counter.start(), counter, "has a MAXVALUE below its start.");
    refuseIf(
        Set.copyOf(counter.scopes()).size() < counter.scopes().size(),
        counter,
        "needs a different name for each scope.");
    if (counter.target() == null) {
      refuseIf(
          counter.assign() != null || counter.dateColumn() != null,
          counter,
          "needs FOR, since ASSIGN and RESET BY work on the rows of a table.");
    } else {
      refuseIf(
          counter.scopes().contains(counter.target().column()),
          counter,
          "can't have its own column as a scope.");
      refuseIf(
          counter.period() != null && counter.format() == null && counter.dateColumn() == null,
          counter,
          "couldn't tell the period of a stored row. Add BY with a date column to RESET, or a FORMAT that prints the period.");
    }
    refuseIf(
        counter.period() != null
            && counter.format() != null
            && !counter.format().tellsApart(counter.period()),
        counter,
        "would print the same value in two periods. Put the year in its FORMAT, and the quarter, month, week or day if it is reset that often. A fiscal year is {FY}, and beside {WW} the year is that of the week.");
    refuseIf(
        counter.format() != null && !Separators.suffice(counter.format(), counter.maximum()),
        counter,
        "could print the same value in two scopes. In its FORMAT, put a character that is no digit between a scope and the number or another scope, or let MAXVALUE keep the number to its width.");
  }

  /** The engines read abbreviations and offsets differently, so only names are taken. */
  private static ZoneId zone(String written) throws SQLException {
    TeradataZone teradatas = TeradataZone.named(written);
    String name =
        teradatas == null ? written : Objects.requireNonNullElse(teradatas.region(), written);
    return ZoneId.getAvailableZoneIds().stream()
        .filter(
            id ->
                id.equalsIgnoreCase(name)
                    && ((id.contains("/") && !id.startsWith("SystemV"))
                        || id.equals("UTC")
                        || id.equals("GMT")))
        .findFirst()
        .map(ZoneId::of)
        .orElseThrow(
            () ->
                Condition.NOT_SUPPORTED.error(
                    "The time zone "
                        + ValueText.quote(name)
                        + " is unknown. Use a name such as 'Europe/Oslo' or 'UTC'."));
  }

  public static void refuseIf(boolean wrong, CounterDefinition counter, String reason)
      throws SQLException {
    if (wrong) {
      throw counter.refusal(reason);
    }
  }
}
