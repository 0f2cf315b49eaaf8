package io.rowhold.internal.postgres.pipeline;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The part of a connection's application_name that Rowhold adds to the program's. The activity in
 * it is worth no round trip, so it waits for one that is made anyway.
 */
public final class NameTag {
  public static final String MARK = " rh:";

  private Undoable<String> sent = new Undoable<>();
  private @Nullable String withActivity;
  private String usersPart = "";

  NameTag() {}

  /** Gives the program's own name, which may be cut to make room for the tag. */
  public void noteUsersPart(String name) {
    usersPart = name;
  }

  /** Gives the whole name as an SQL string, or null if it is to show no activity. */
  public void wantActivity(@Nullable String literal) {
    withActivity = literal;
  }

  String without(String name) {
    int mark = name.lastIndexOf(MARK);
    if (mark < 0) {
      return name;
    }
    String shown = name.substring(0, mark);
    return usersPart.startsWith(shown) ? usersPart : shown;
  }

  @Nullable String withActivity() {
    return withActivity;
  }

  boolean showsActivity() {
    return Objects.equals(withActivity, sent.get());
  }

  void markSent(Scope scope) {
    if (!showsActivity()) {
      sent.set(withActivity, scope);
    }
  }

  void endTransaction() {
    if (sent.get() != null) {
      sent = new Undoable<>();
    }
  }
}
