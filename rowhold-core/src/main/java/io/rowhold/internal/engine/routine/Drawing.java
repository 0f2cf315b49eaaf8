package io.rowhold.internal.engine.routine;

import io.rowhold.internal.engine.CounterKey;
import io.rowhold.internal.engine.DatePattern;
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
    CounterKey key,
    Method method,
    @Nullable QualifiedName sequence,
    List<Name> scopes,
    long increment,
    long maximum,
    List<Piece> format,
    List<Separator> separators,
    @Nullable Calendar calendar,
    List<Table.Column> scopeColumns,
    @Nullable Home home) {

  /**
   * The column that stores the values.
   *
   * @param longest how many characters it takes
   * @param search the pieces of a query that finds a stored value, or none. Between them go each
   *     value of the series' scope, with periods and no FORMAT two days around the period and its
   *     name, and then the value
   * @param hidden whether only the counter's owner can look
   */
  public record Home(QualifiedName table, int longest, List<String> search, boolean hidden) {}

  public QualifiedName name() {
    return key.name();
  }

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
   * @param period how a period is named; null if there are none
   * @param reachDays no two moments of one period are further apart
   * @param requiredFrom the column whose date must not be NULL; without one, NULL stands for today
   */
  public record Calendar(
      ZoneId zone,
      @Nullable DatePattern period,
      int reachDays,
      int firstYear,
      int lastYear,
      @Nullable Name requiredFrom) {}

  /** What follows a scope in the FORMAT, and must not be in its value. */
  public record Separator(int scope, String text) {}

  /** A part of a formatted value. */
  public sealed interface Piece {}

  public record Text(String text) implements Piece {}

  public record Digits(int width) implements Piece {}

  public record ScopeValue(int index) implements Piece {}

  /** The name is the one in the FORMAT. */
  public record DatePart(String name, DatePattern pattern) implements Piece {
    public int width() {
      return pattern.pattern().length();
    }
  }
}
