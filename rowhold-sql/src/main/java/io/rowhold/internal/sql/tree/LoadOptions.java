package io.rowhold.internal.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options that only LOAD has. One that isn't given is null or empty.
 *
 * @param positions the column of each field in turn
 * @param headers the columns of headers that have another name, or none
 * @param negative how the file marks a negative number
 * @param nullTexts what stands for NULL, beside an empty field
 */
public record LoadOptions(
    @Nullable Integer skipFirst,
    @Nullable Integer skipLast,
    boolean noFooter,
    List<Position> positions,
    List<Header> headers,
    boolean skipsOtherColumns,
    @Nullable String currency,
    boolean anyCurrency,
    @Nullable String negative,
    List<String> nullTexts,
    @Nullable Percent percent,
    @Nullable Rejects rejects) {

  public static final LoadOptions NONE =
      new LoadOptions(
          null, null, false, List.of(), List.of(), false, null, false, null, List.of(), null, null);

  /** A field that is skipped has no column. */
  public record Position(@Nullable Name column) {}

  /** A header that is skipped has no column. */
  public record Header(String text, @Nullable Name column) {}

  /** Whether {@code 5%} is 0.05 or 5. */
  public enum Percent {
    FRACTION,
    WRITTEN
  }

  /** Where refused rows go, and how many there may be. The file is a literal or a variable. */
  public record Rejects(Expression file, int limit) {}
}
