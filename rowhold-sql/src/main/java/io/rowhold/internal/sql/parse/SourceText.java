package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.condition.Limits;
import io.rowhold.internal.sql.condition.Position;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/**
 * The characters of one statement, read only as the lexer asks for them. Indexes count UTF-16
 * units, as those of a String do.
 */
final class SourceText implements CharStream {
  static final char BYTE_ORDER_MARK = '\uFEFF';

  /** ANTLR caches its decisions for ASCII only, so all other letters are shown as this one. */
  private static final char OTHER_LETTER = 0x7F;

  /** Of blanks and comments before a statement in a script. The parser checks the exact limit. */
  private static final int LEEWAY = 64 * 1024;

  private final StringBuilder text;
  private final Position origin;
  private @Nullable Reader rest;
  private int index;

  SourceText(String text, Position origin) {
    this.origin = origin;
    this.text = new StringBuilder(text);
  }

  /** The text of one statement, which must be within the limit. */
  static SourceText ofStatement(String text, Position origin) {
    requireWithinLimit(text.length(), origin);
    return new SourceText(text, origin);
  }

  SourceText(Reader reader, Position origin) {
    this("", origin);
    this.rest = reader;
  }

  Position origin() {
    return origin;
  }

  String slice(int start, int end) {
    return text.substring(start, end);
  }

  /** Whether the characters that were consumed last are these. */
  boolean justRead(String expected) {
    int start = index - expected.length();
    for (int i = 0; i < expected.length(); i++) {
      if (text.charAt(start + i) != expected.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  void blankLastRead() {
    text.setCharAt(index - 1, ' ');
  }

  static boolean isLetter(int shown) {
    return shown == OTHER_LETTER || shown == '_' || Character.isLetter(shown);
  }

  @Override
  @SuppressWarnings("checkstyle:MethodName")
  public int LA(int offset) {
    int at = offset > 0 ? index + offset - 1 : index + offset;
    if (at < 0 || !fill(at)) {
      return EOF;
    }
    char character = text.charAt(at);
    if (character < OTHER_LETTER) {
      return character;
    }
    return character == BYTE_ORDER_MARK || Character.isSpaceChar(character) ? ' ' : OTHER_LETTER;
  }

  private boolean fill(int at) {
    try {
      while (at >= text.length() && rest != null) {
        int character = rest.read();
        if (character < 0) {
          rest = null;
        } else {
          requireWithinLimit(text.length() - LEEWAY, origin);
          text.append((char) character);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return at < text.length();
  }

  private static void requireWithinLimit(int length, Position origin) {
    if (length > Limits.TEXT_LENGTH) {
      throw Refusal.overLimit(
          origin,
          "the statement is longer than "
              + Limits.TEXT_LENGTH / (1024 * 1024)
              + " MiB. Split it, or look for a quote that is never closed");
    }
  }

  @Override
  public void consume() {
    index++;
  }

  @Override
  public int mark() {
    return -1;
  }

  @Override
  public void release(int marker) {}

  @Override
  public int index() {
    return index;
  }

  @Override
  public void seek(int target) {
    index = target;
  }

  @Override
  public int size() {
    return text.length();
  }

  @Override
  public String getSourceName() {
    return UNKNOWN_SOURCE_NAME;
  }

  @Override
  public String getText(Interval interval) {
    return slice(interval.a, interval.b + 1);
  }
}
