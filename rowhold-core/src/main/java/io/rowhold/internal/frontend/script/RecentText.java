package io.rowhold.internal.frontend.script;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.parse.Secrets;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.Optional;

/**
 * Passes a script on, and remembers the lines of the statement being read, to show them in an
 * error.
 */
final class RecentText extends Reader {
  /** Of a line that holds other statements too. */
  private static final int MOST_NEIGHBOURING_CHARACTERS = 10_000;

  private final BufferedReader script;

  /** Starts between two statements, since only from there can passwords be found. */
  private final StringBuilder text = new StringBuilder();

  private Position start = Position.START;
  private int line = 1;
  private int column = 1;

  private Position lastEnd = Position.START;
  private int lastEndIndex;

  RecentText(Reader script) {
    this.script = new BufferedReader(script);
  }

  @Override
  public int read() throws IOException {
    int character = script.read();
    if (character >= 0) {
      text.append((char) character);
      line += character == '\n' ? 1 : 0;
      column = character == '\n' ? 1 : column + 1;
    }
    return character;
  }

  @Override
  public int read(char[] buffer, int offset, int wanted) throws IOException {
    int character = read();
    if (character < 0) {
      return -1;
    }
    buffer[offset] = (char) character;
    return 1;
  }

  /** Notes that a statement has been read to its end, and forgets those on earlier lines. */
  void statementRead(Position statement) {
    if (statement.line() > lastEnd.line() || lastEndIndex > MOST_NEIGHBOURING_CHARACTERS) {
      text.delete(0, lastEndIndex);
      start = lastEnd;
    }
    lastEnd = new Position(line, column);
    lastEndIndex = text.length();
  }

  /** The line of a place in the latest statement. */
  Optional<Script.Excerpt> excerpt(Position place) {
    if (place.line() < start.line()) {
      return Optional.empty();
    }
    int firstColumn = place.line() == start.line() ? start.column() : 1;
    return Arrays.stream(Secrets.hide(text + restOfLine()).split("\n", -1))
        .skip(place.line() - start.line())
        .findFirst()
        .map(found -> new Script.Excerpt(found, place.column() - firstColumn));
  }

  /** Looks ahead as far as it can without waiting on a pipe. */
  private String restOfLine() {
    StringBuilder rest = new StringBuilder();
    try {
      script.mark(MOST_NEIGHBOURING_CHARACTERS + 1);
      while (rest.length() < MOST_NEIGHBOURING_CHARACTERS && script.ready()) {
        int character = script.read();
        if (character < 0 || character == '\n' || character == '\r') {
          break;
        }
        rest.append((char) character);
      }
      script.reset();
      return rest.toString();
    } catch (IOException reportedByTheNextRead) {
      return "";
    }
  }

  @Override
  public void close() throws IOException {
    script.close();
  }
}
