package io.rowhold.internal.sql.tree;

import org.jspecify.annotations.Nullable;

/**
 * A Java variable as embedded SQL names it, in Java's spelling.
 *
 * @param variable a name, or names with dots between them
 */
public record HostName(String variable, @Nullable String indicator) {
  /** What a variable in the tree of an EXEC SQL statement stands for. */
  public static HostName of(Expression.HostVariable host) {
    String text =
        host.path().size() == 1
            ? host.path().get(0).text()
            : new Expression.Reference(host.path()).toString();
    int colon = text.indexOf(':');
    return colon < 0
        ? new HostName(text, null)
        : new HostName(text.substring(0, colon), text.substring(colon + 1));
  }

  /** As one SQL name. */
  @Override
  public String toString() {
    return indicator == null ? variable : variable + ":" + indicator;
  }
}
