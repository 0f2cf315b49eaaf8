package io.rowhold.internal.sql.tree;

import io.rowhold.internal.sql.condition.Position;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** An identifier. Two are equal if they name the same thing: unquoted ones fold to lower case. */
public final class Name {
  private final String text;
  private final String folded;
  private final @Nullable Position position;

  public Name(String text, boolean quoted, @Nullable Position position) {
    this.text = text;
    this.folded = quoted ? text : text.toLowerCase(Locale.ROOT);
    this.position = position;
  }

  /** A name just as an engine stores it. */
  public static Name exact(String text) {
    return new Name(text, true, null);
  }

  public static Name unquoted(String text) {
    return new Name(text, false, null);
  }

  /** A name for an object of Rowhold's own making, unlike any other. */
  public static Name invented(String start) {
    return exact(start + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()));
  }

  /** The same name as if it had no quotes. */
  public Name ignoringCase() {
    return new Name(text, false, position);
  }

  /** As written, without quotes. */
  public String text() {
    return text;
  }

  /** As an engine stores it. */
  public String folded() {
    return folded;
  }

  /** Notes on an error that it is about this name. */
  public SQLException mark(SQLException error) {
    return position == null ? error : position.mark(error);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Name name && folded.equals(name.folded);
  }

  @Override
  public int hashCode() {
    return folded.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
