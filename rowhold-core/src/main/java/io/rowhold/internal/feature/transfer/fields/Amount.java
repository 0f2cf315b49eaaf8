package io.rowhold.internal.feature.transfer.fields;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number's digits, and what stands around them: a sign, brackets, a currency or a percent sign.
 */
final class Amount {
  private static final Pattern TOKEN =
      Pattern.compile("[\\p{L}\\p{Sc}][\\p{L}\\p{Sc}./]*+|[^ '\\p{Cf}]");

  /** With the triangles of Japanese accounts. */
  private static final String MINUS_SIGNS = "-\u2212\u2013\u2010\u2011\u25B2\u25B3";

  /** In {@code 45,--} the dashes stand for no cents. */
  private static final Pattern NO_CENTS = Pattern.compile("--|[-\u2013\u2014]");

  private final String text;
  private final Notation notation;
  private String digits = "";
  private int signs;
  private int openBrackets;
  private boolean negative;
  private boolean marked;
  private boolean percent;
  private boolean wellFormed = true;
  private @Nullable String currency;

  private Amount(String text, Notation notation) {
    this.text = text;
    this.notation = notation;
  }

  /** Null if the text is no amount. It fails if the sign depends on an option that is missing. */
  static @Nullable Amount of(String text, Notation notation) throws SQLException {
    Amount amount = new Amount(narrow(text), notation);
    amount.split();
    return amount.wellFormed && amount.signs <= 1 && amount.openBrackets == 0 ? amount : null;
  }

  /** With their marks and exponent, which may still be wrong. */
  String digits() {
    return digits;
  }

  boolean isNegative() {
    return negative;
  }

  /** Whether a word says that it is a debit or a credit. */
  boolean isMarked() {
    return marked;
  }

  boolean isPercent() {
    return percent;
  }

  @Nullable String currency() {
    return currency;
  }

  /** East Asian keyboards type digits and signs in full width. */
  private static String narrow(String text) {
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      if (characters[i] >= '\uFF01' && characters[i] <= '\uFF5E') {
        characters[i] = (char) (characters[i] - '\uFF01' + '!');
      }
    }
    return new String(characters);
  }

  private void split() throws SQLException {
    int start = 0;
    while (start < text.length() && !isDigit(start)) {
      start++;
    }
    if (start == text.length()) {
      // A spreadsheet's accounting format shows zero as a dash beside the currency.
      readAround(text, true);
      wellFormed &= negative && currency != null;
      negative = false;
      digits = "0";
      return;
    }
    // The point of "Rs.500" is the currency's.
    if (isMark(start - 1) && (start == 1 || !Character.isLetter(text.charAt(start - 2)))) {
      start--;
    }
    int end = text.length();
    while (!isDigit(end - 1)) {
      end--;
    }
    boolean endsInMark = isMark(end);
    end += endsInMark ? 1 : 0;
    digits = text.substring(start, end);
    readAround(text.substring(0, start), true);
    readAround(text.substring(endsInMark ? afterNoCents(end) : end), false);
  }

  private int afterNoCents(int index) throws SQLException {
    Matcher dashes = NO_CENTS.matcher(text).region(index, text.length());
    if (!dashes.lookingAt()) {
      return index;
    }
    if (signs > 0 || !dashes.group().equals("-")) {
      return dashes.end();
    }
    if (notation.negative() == null) {
      throw refusal(
          "may have no cents, or be negative. Add NEGATIVE '-1' for the first, or NEGATIVE '1-' for the second.");
    }
    return notation.negative() == Notation.Negative.TRAILING_MINUS ? index : dashes.end();
  }

  private void readAround(String part, boolean before) throws SQLException {
    if (part.isEmpty()) {
      return;
    }
    for (Matcher tokens = TOKEN.matcher(part); tokens.find(); ) {
      String token = tokens.group();
      if (token.equals("+") || (token.length() == 1 && MINUS_SIGNS.contains(token))) {
        sign(!token.equals("+"));
      } else if (token.equals("(") && before) {
        openBrackets++;
        sign(true);
      } else if (token.equals(")") && !before) {
        openBrackets--;
      } else if (token.equals("%")) {
        wellFormed &= !percent && currency == null;
        percent = true;
      } else {
        readWord(token);
      }
    }
  }

  private void readWord(String word) throws SQLException {
    if (word.equalsIgnoreCase(notation.currency()) || Currencies.isOne(word)) {
      wellFormed &= !percent && currency == null;
      currency = word;
      return;
    }
    Notation.Negative side =
        Notation.Negative.find(word.endsWith(".") ? word.substring(0, word.length() - 1) : word);
    if (side == null) {
      wellFormed = false;
    } else if (notation.negative() == Notation.Negative.DEBIT
        || notation.negative() == Notation.Negative.CREDIT) {
      marked = true;
      sign(side == notation.negative());
    } else if (wellFormed) {
      throw refusal(
          "is marked as a debit or a credit. Say which is negative, with NEGATIVE 'DR' or NEGATIVE 'CR'.");
    }
  }

  private void sign(boolean minus) {
    signs++;
    negative = minus;
  }

  private boolean isDigit(int index) {
    return text.charAt(index) >= '0' && text.charAt(index) <= '9';
  }

  private boolean isMark(int index) {
    return index >= 0 && index < text.length() && ".,".indexOf(text.charAt(index)) >= 0;
  }

  private SQLException refusal(String problem) {
    return Condition.INVALID_VALUE.error(ValueText.quote(text) + " " + problem);
  }
}
