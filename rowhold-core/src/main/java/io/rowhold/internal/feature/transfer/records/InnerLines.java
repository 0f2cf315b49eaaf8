package io.rowhold.internal.feature.transfer.records;

import io.rowhold.internal.sql.condition.Limits;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import org.apache.commons.io.IOUtils;

/**
 * Text without its first and last lines, which need not be well-formed CSV. Empty rows at the very
 * end don't count as lines, since nobody sees them.
 */
public final class InnerLines extends Reader {
  private static final int CHUNK_CHARACTERS = 64 * 1024;

  /** Ctrl-Z ends the files of some old programs. */
  private static final String EMPTY_ROW_CHARACTERS = "\r\n \t,;|\u001A";

  private final Reader text;
  private final int lastLines;
  private final StringBuilder held = new StringBuilder();
  private int given;
  private int released;
  private boolean ended;

  private InnerLines(Reader text, int lastLines) {
    this.text = text;
    this.lastLines = lastLines;
  }

  /** The result supports marks. */
  public static BufferedReader of(Reader whole, int firstLines, int lastLines) throws IOException {
    BufferedReader text = new BufferedReader(whole);
    int skipped = 0;
    while (skipped < firstLines && skipLine(text)) {
      skipped++;
    }
    return lastLines == 0 ? text : new BufferedReader(new InnerLines(text, lastLines));
  }

  /** Unlike {@code readLine}, it keeps nothing of a long line. */
  private static boolean skipLine(BufferedReader text) throws IOException {
    int character = text.read();
    while (character >= 0 && character != '\n' && character != '\r') {
      character = text.read();
    }
    text.mark(1);
    if (character == '\r' && text.read() != '\n') {
      text.reset();
    }
    return character >= 0;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    while (given == released && !ended) {
      readAhead();
    }
    if (given == released) {
      return -1;
    }
    int count = Math.min(length, released - given);
    held.getChars(given, given + count, buffer, offset);
    given += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  private void readAhead() throws IOException {
    held.delete(0, released);
    given = 0;
    if (held.length() > Limits.TEXT_LENGTH) {
      throw new IOException("the lines to skip at its end may be longer than a field can be");
    }
    // A chunk grows with what is held, so that long lines aren't searched again and again.
    char[] chunk = new char[Math.max(CHUNK_CHARACTERS, held.length() / 4)];
    int count = IOUtils.read(text, chunk);
    ended = count < chunk.length;
    held.append(chunk, 0, count);
    released = startOfLastLines();
  }

  private int startOfLastLines() {
    int index = held.length();
    while (index > 0 && EMPTY_ROW_CHARACTERS.indexOf(held.charAt(index - 1)) >= 0) {
      index--;
    }
    int lines = 0;
    for (; index > 0; index--) {
      char before = held.charAt(index - 1);
      boolean startsLine = before == '\n' || (before == '\r' && held.charAt(index) != '\n');
      if (startsLine && ++lines == lastLines) {
        break;
      }
    }
    return index;
  }
}
