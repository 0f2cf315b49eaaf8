package io.rowhold.internal.feature.transfer.records;

import java.util.regex.Pattern;

/**
 * The apostrophe that keeps a spreadsheet from running text as a formula, and where a reader takes
 * it off. Text that has apostrophes before its formula gets one more, so that it comes back whole.
 */
public enum FormulaGuard {
  /** Text is as it is. */
  NONE,

  /**
   * Only in a field with quotes around it. A guarded field is always written so, which sets it
   * apart from a file's own apostrophes.
   */
  IN_QUOTES,

  /** In any field, since a spreadsheet drops the quotes when it saves the file again. */
  EVERYWHERE;

  /** With the full-width forms, which spreadsheets in East Asia run too. */
  private static final String FORMULA_STARTS = "=+-@\t\r\n\uFF1D\uFF0B\uFF0D\uFF20";

  /** How exports keep a spreadsheet from dropping the zeros of {@code 00123}. */
  private static final Pattern TEXT_FORMULA = Pattern.compile("=\"[^\"]*+\"");

  static boolean isNeededBy(String text) {
    int index = 0;
    while (index < text.length() && text.charAt(index) == '\'') {
      index++;
    }
    return startsFormula(text, index);
  }

  /** Whether a spreadsheet that splits at another delimiter would find a formula in the text. */
  static boolean hidesFormula(String text) {
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if ((character == ';' || character == ',' || character == '\t')
          && startsFormula(text, i + 1)) {
        return true;
      }
    }
    return false;
  }

  /** The text that a field, which is not empty, stands for. */
  String remove(String field, boolean quoted) {
    char first = field.charAt(0);
    if (first == '\''
        && (this == EVERYWHERE || (this == IN_QUOTES && quoted))
        && isNeededBy(field)) {
      return field.substring(1);
    }
    return first == '=' && this != NONE && !quoted && TEXT_FORMULA.matcher(field).matches()
        ? field.substring(2, field.length() - 1)
        : field;
  }

  private static boolean startsFormula(String text, int from) {
    int index = from;
    while (index < text.length() && text.charAt(index) == ' ') {
      index++;
    }
    return index < text.length() && FORMULA_STARTS.indexOf(text.charAt(index)) >= 0;
  }
}
