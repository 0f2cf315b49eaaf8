package io.rowhold.internal.feature.transfer.fields;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.LoadOptions;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a statement says of how a file writes values. What it doesn't say is null.
 *
 * @param currency the only one that amounts may have
 * @param anyCurrency whether one column may have several
 * @param nullTexts what stands for NULL, beside an empty field
 */
public record Notation(
    @Nullable Character decimalMark,
    @Nullable DatePattern dates,
    @Nullable String currency,
    boolean anyCurrency,
    @Nullable Negative negative,
    LoadOptions.@Nullable Percent percent,
    List<String> nullTexts) {

  /** What marks a negative amount, where a file could mean either. */
  public enum Negative {
    DEBIT("DR", "DB", "D", "S"),
    CREDIT("CR", "C", "H"),
    LEADING_MINUS("-1"),
    TRAILING_MINUS("1-");

    private final String spellings;

    Negative(String... spellings) {
      this.spellings = " " + String.join(" ", spellings) + " ";
    }

    public static Negative of(String given) throws SQLException {
      Negative negative = find(given);
      if (negative == null) {
        throw Condition.INVALID_VALUE.error(
            "NEGATIVE takes 'DR', 'CR', '-1' or '1-', not " + ValueText.quote(given) + ".");
      }
      return negative;
    }

    static @Nullable Negative find(String word) {
      String sought = " " + word.toUpperCase(Locale.ROOT) + " ";
      return Arrays.stream(values())
          .filter(each -> each.spellings.contains(sought))
          .findFirst()
          .orElse(null);
    }
  }
}
