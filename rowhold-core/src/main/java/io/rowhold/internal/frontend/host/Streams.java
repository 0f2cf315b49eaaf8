package io.rowhold.internal.frontend.host;

import io.rowhold.internal.sql.condition.Condition;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reads the streams that a program gives as values. They stay open, being the program's. */
public final class Streams {
  /** The length of a stream that is read to its end. */
  public static final long ALL = Long.MAX_VALUE;

  private Streams() {}

  /** What a stream or a reader holds. Any other object is returned as it is. */
  public static @Nullable Object read(@Nullable Object object, long length) throws SQLException {
    if (object instanceof InputStream stream) {
      return bytes(stream, length);
    }
    return object instanceof Reader reader ? text(reader, length) : object;
  }

  public static byte @Nullable [] bytes(@Nullable InputStream stream, long length)
      throws SQLException {
    if (stream == null) {
      return null;
    }
    Misuse.requireNotNegative(length, "stream's length");
    try {
      byte[] bytes = stream.readNBytes((int) Math.min(length, Integer.MAX_VALUE));
      requireLength(bytes.length, length);
      return bytes;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  public static @Nullable String ascii(@Nullable InputStream stream, long length)
      throws SQLException {
    byte[] bytes = bytes(stream, length);
    return bytes == null ? null : new String(bytes, StandardCharsets.US_ASCII);
  }

  public static @Nullable String text(@Nullable Reader stream, long length) throws SQLException {
    if (stream == null) {
      return null;
    }
    Misuse.requireNotNegative(length, "stream's length");
    StringBuilder text = new StringBuilder();
    char[] block = new char[4096];
    try {
      while (text.length() < length) {
        int count = stream.read(block, 0, (int) Math.min(block.length, length - text.length()));
        if (count < 0) {
          break;
        }
        text.append(block, 0, count);
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
    requireLength(text.length(), length);
    return text.toString();
  }

  private static void requireLength(int found, long stated) throws SQLException {
    if (stated != ALL && found != stated) {
      throw Misuse.wrongArgument(
          "The stream ended after "
              + found
              + " of its stated length of "
              + stated
              + ". Give the right length, or none.");
    }
  }

  private static SQLException unreadable(IOException cause) {
    return Condition.UNREADABLE_FILE.error(
        "The stream of a value can't be read: " + cause.getMessage(), cause);
  }
}
