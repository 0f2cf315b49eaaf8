package io.rowhold.internal.feature.transfer.fields;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.Conversions;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Reads the fields of one column. */
public final class FieldReader {
  /** Spreadsheets save a boolean in their own language. */
  private static final Set<String> TRUE_WORDS =
      Set.of(
          "wahr",
          "vrai",
          "verdadero",
          "verdadeiro",
          "vero",
          "waar",
          "sant",
          "sand",
          "prawda",
          "pravda",
          "истина",
          "ja",
          "oui",
          "sí",
          "sì",
          "sim");

  private static final Set<String> FALSE_WORDS =
      Set.of(
          "falsch",
          "faux",
          "falso",
          "onwaar",
          "falskt",
          "falsk",
          "usant",
          "fałsz",
          "nepravda",
          "ложь",
          "nein",
          "nee",
          "nej",
          "non",
          "não");

  private final DataType type;
  private final boolean keepsBlanks;
  private final List<String> nullTexts;
  private final @Nullable NumberReader numbers;
  private final DateReader dates;

  /** The columns of one file share its decimal mark. */
  public FieldReader(DataType type, Notation notation, DecimalMark mark) {
    this.type = type;
    keepsBlanks = keepsBlanks(type);
    nullTexts = notation.nullTexts();
    numbers = type.isNumber() ? new NumberReader(type, notation, mark) : null;
    dates = new DateReader(notation.dates());
  }

  /** In any other type, a blank field is NULL. */
  public static boolean keepsBlanks(DataType type) {
    return type.isText() || type.kind() == DataType.Kind.OTHER;
  }

  /** Quotes make text of what would stand for NULL. */
  public @Nullable Object read(String field, boolean quoted, long line) throws SQLException {
    if (keepsBlanks) {
      return !quoted && nullTexts.contains(field) ? null : Conversions.convert(field, type);
    }
    String text = stripped(field);
    if (text.isEmpty() || nullTexts.contains(text)) {
      return null;
    }
    if (numbers != null) {
      return numbers.read(text, line);
    }
    return switch (type.kind()) {
      case TIME -> Conversions.convert(Clocks.standardTime(text), type);
      case DATE, TIMESTAMP, TIMESTAMP_WITH_ZONE -> dates.read(text, type);
      case BOOLEAN -> truth(text);
      default -> Conversions.convert(text, type);
    };
  }

  /** Learns from a field that will be read later. */
  public void preview(String field) {
    if (numbers != null && !nullTexts.contains(stripped(field))) {
      numbers.preview(stripped(field));
    }
  }

  /** Whether a refusal has put other rows in doubt too, so that it is not enough to drop one. */
  public boolean doubtsFile() {
    return numbers != null && numbers.doubtsFile();
  }

  /**
   * Fails if a value stays ambiguous at the end of the file. The place is that of a line's field.
   */
  public void finish(LongFunction<String> place) throws SQLException {
    if (numbers != null) {
      numbers.requireSettled(place);
    }
  }

  private Object truth(String text) throws SQLException {
    String word = text.toLowerCase(Locale.ROOT);
    return TRUE_WORDS.contains(word) || FALSE_WORDS.contains(word)
        ? (Object) TRUE_WORDS.contains(word)
        : Conversions.convert(text, type);
  }

  private static String stripped(String field) {
    return field.replace('\u00A0', ' ').replace('\u202F', ' ').replace('\u2009', ' ').strip();
  }
}
