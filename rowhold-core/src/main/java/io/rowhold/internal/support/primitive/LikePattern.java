package io.rowhold.internal.support.primitive;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/** LIKE, in time that is at most the product of the two lengths. */
final class LikePattern {
  private static final int ANY_RUN = -1;
  private static final int ANY_ONE = -2;
  private static final String BAD_ESCAPE = "22025";

  private LikePattern() {}

  static boolean matches(String text, String pattern, String escape) throws SQLException {
    int[] wanted = read(pattern, escape);
    int[] given = text.codePoints().toArray();
    int place = 0;
    int lastRun = -1;
    int runEnd = 0;
    for (int at = 0; at < given.length; ) {
      if (place < wanted.length && wanted[place] == ANY_RUN) {
        lastRun = place++;
        runEnd = at;
      } else if (place < wanted.length
          && (wanted[place] == ANY_ONE || wanted[place] == given[at])) {
        place++;
        at++;
      } else if (lastRun >= 0) {
        place = lastRun + 1;
        at = ++runEnd;
      } else {
        return false;
      }
    }
    return Arrays.stream(wanted, place, wanted.length).allMatch(rest -> rest == ANY_RUN);
  }

  private static int[] read(String pattern, String escape) throws SQLException {
    if (escape.codePointCount(0, escape.length()) > 1) {
      throw Primitives.error(BAD_ESCAPE, "The ESCAPE of LIKE is one character, or none.");
    }
    int marker = escape.isEmpty() ? -1 : escape.codePointAt(0);
    IntStream.Builder wanted = IntStream.builder();
    for (PrimitiveIterator.OfInt rest = pattern.codePoints().iterator(); rest.hasNext(); ) {
      int next = rest.nextInt();
      if (next == marker && !rest.hasNext()) {
        throw Primitives.error(
            BAD_ESCAPE, "The pattern of LIKE ends in its escape character. Write that twice.");
      }
      wanted.add(
          next == marker ? rest.nextInt() : next == '%' ? ANY_RUN : next == '_' ? ANY_ONE : next);
    }
    return wanted.build().toArray();
  }
}
