package io.rowhold.internal.feature.counter.definition;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Set;

/**
 * Refuses the clauses that contradict each other, or that a method can't honour. It needs no
 * database.
 */
public final class DefinitionRules {
  private static final int LARGEST_CACHE = 1_000_000;

  private DefinitionRules() {}

  /** The counter that a statement describes, with its names as they were written. */
  public static CounterDefinition of(CounterStatement.Create create) throws SQLException {
    CounterStatement.Reset reset = create.reset();
    CounterDefinition counter =
        new CounterDefinition(
            CounterDefinition.newId(),
            create.counter(),
            create.target(),
            create.scopes(),
            create.method(),
            requireNonNullElse(create.start(), 1L),
            requireNonNullElse(create.increment(), 1L),
            requireNonNullElse(create.maximum(), Long.MAX_VALUE),
            create.format() == null ? null : Format.parse(create.format(), create.scopes()),
            reset == null ? null : reset.period(),
            reset == null ? null : reset.dateColumn(),
            reset == null || reset.zone() == null ? CounterDefinition.UTC : zone(reset.zone()),
            create.assign());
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
    checkClauses(counter);
    checkMethod(counter);
    return counter;
  }

  public static void checkMethod(CounterDefinition counter) throws SQLException {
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
        Set.copyOf(counter.scopes()).size() < counter.scopes().size()
            || counter.scopes().stream().anyMatch(scope -> scope.text().contains(",")),
        counter,
        "needs a different name for each scope, with no comma in it.");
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
        "would print the same value in two periods. Put the year in its FORMAT, and the month and day if it is reset that often.");
    refuseIf(
        counter.format() != null && !Separators.suffice(counter.format(), counter.maximum()),
        counter,
        "could print the same value in two scopes. In its FORMAT, put a character that is no digit between a scope and the number or another scope, or let MAXVALUE keep the number to its width.");
  }

  /** The engines read abbreviations and offsets differently, so only names are taken. */
  private static ZoneId zone(String name) throws SQLException {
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
