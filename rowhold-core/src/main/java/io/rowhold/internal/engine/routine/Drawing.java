package io.rowhold.internal.engine.routine;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A counter, as far as a draw in a routine needs to know it.
 *
 * @param sequence for the method SEQUENCE
 * @param format empty if its values are plain numbers
 * @param calendar null unless it takes a date
 * @param scopeColumns empty if no table has them
 * @param home null without FOR
 */
public record Drawing(
    long id,
    QualifiedName name,
    Method method,
    @Nullable QualifiedName sequence,
    List<Name> scopes,
    long increment,
    long maximum,
    List<Piece> format,
    @Nullable Calendar calendar,
    List<Table.Column> scopeColumns,
    @Nullable Home home) {

  /**
   * The column that stores the values.
   *
   * @param longest how many characters it takes
   * @param search the pieces of a query that finds a stored value, or none. Between them go each
   *     value of the series' scope, its period if there is one and no FORMAT, and then the value
   */
  public record Home(QualifiedName table, int longest, List<String> search) {}

  /** The methods that need nothing outside the engine. */
  public enum Method {
    ROW,
    COLUMN,
    MAX,
    SEQUENCE
  }

  /**
   * How a date is used.
   *
   * @param periodLength how many characters of an ISO date name a period
   * @param requiredFrom the column whose date must not be NULL; without one, NULL stands for today
   */
  public record Calendar(
      ZoneId zone, int periodLength, int firstYear, int lastYear, @Nullable Name requiredFrom) {}

  /** A part of a formatted value. */
  public sealed interface Piece {}

  public record Text(String text) implements Piece {}

  public record Digits(int width) implements Piece {}

  public record ScopeValue(int index) implements Piece {}

  /** YYYY, YY, MM or DD. */
  public record DatePart(String name) implements Piece {}
}
