package io.rowhold.internal.frontend.script;

import java.util.BitSet;
import java.util.Locale;

/**
 * psql's pattern for objects: {@code [schema.]name}, with {@code *} and {@code ?}. Case and quotes
 * don't count.
 */
record NamePattern(String schema, String name) {
  static NamePattern of(String written) {
    String text = written.replace("\"", "").toLowerCase(Locale.ROOT);
    int dot = text.indexOf('.');
    return new NamePattern(
        dot < 0 ? "*" : text.substring(0, dot), text.isEmpty() ? "*" : text.substring(dot + 1));
  }

  boolean matches(String itsSchema, String itsName) {
    return fits(schema, itsSchema.toLowerCase(Locale.ROOT))
        && fits(name, itsName.toLowerCase(Locale.ROOT));
  }

  private static boolean fits(String pattern, String text) {
    // Which beginnings of the text the pattern so far fits.
    BitSet lengths = new BitSet();
    lengths.set(0);
    for (int i = 0; i < pattern.length() && !lengths.isEmpty(); i++) {
      char wanted = pattern.charAt(i);
      BitSet next = new BitSet();
      if (wanted == '*') {
        next.set(lengths.nextSetBit(0), text.length() + 1);
      } else {
        lengths.stream()
            .filter(at -> at < text.length() && (wanted == '?' || wanted == text.charAt(at)))
            .forEach(at -> next.set(at + 1));
      }
      lengths = next;
    }
    return lengths.get(text.length());
  }
}
