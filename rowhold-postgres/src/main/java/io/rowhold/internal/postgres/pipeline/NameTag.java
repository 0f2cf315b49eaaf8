package io.rowhold.internal.postgres.pipeline;

/** The part of a connection's application_name that Rowhold adds to the program's. */
public final class NameTag {
  public static final String MARK = " rh:";

  private NameTag() {}

  static String without(String name) {
    int mark = name.lastIndexOf(MARK);
    return mark < 0 ? name : name.substring(0, mark);
  }
}
