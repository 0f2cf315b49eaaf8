package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.sql.tree.CursorRules;

/** Says why a query makes no updatable cursor, and the way out. */
final class BrokenRule extends Exception {
  private static final long serialVersionUID = 1;

  private BrokenRule(String message) {
    super(message, null, false, false);
  }

  static BrokenRule of(String construct) {
    return new BrokenRule(
        "Its query has " + construct + ". Select the rows from one table, or write them by key.");
  }

  static void when(boolean broken, String construct) throws BrokenRule {
    if (broken) {
      throw of(construct);
    }
  }

  static void whenStrict(boolean broken, CursorRules rules, String construct) throws BrokenRule {
    if (broken && rules == CursorRules.STRICT) {
      throw new BrokenRule(
          "Its query has "
              + construct
              + ", which the STRICT rules forbid. Leave that out, or SET CURSOR RULES EXTENDED.");
    }
  }

  String explanation() {
    return String.valueOf(getMessage());
  }
}
