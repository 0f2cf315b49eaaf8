package io.rowhold.agreement;

import java.util.List;
import java.util.Locale;

/** A session mode, and how the text of its tables compares. Each has an environment of its own. */
enum Setting {
  ANSI("ANSI", "", List.of("a", "A", "b", "ab", "Ab", "")),
  TERADATA("TERADATA", "", List.of("a", "A", "a ", "b", "ab", "Ab", "")),
  /**
   * One spelling of each word, since either of two that are equal may come first or stand for both.
   */
  TERADATA_MIXED("TERADATA", " CASESPECIFIC", List.of("a", "b", "ab", "c", ""));

  private final String mode;
  private final String caseRule;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> words;

  Setting(String mode, String caseRule, List<String> words) {
    this.mode = mode;
    this.caseRule = caseRule;
    this.words = words;
  }

  String mode() {
    return mode;
  }

  /** What some of the columns of text are declared with. */
  String caseRule() {
    return caseRule;
  }

  List<String> words() {
    return words;
  }

  /** Text in the form in which the engines must agree on it. */
  String comparable(String text) {
    return this == TERADATA ? text.stripTrailing().toUpperCase(Locale.ROOT) : text.stripTrailing();
  }
}
