package io.rowhold.internal.postgres.catalog;

import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.ArrayList;
import java.util.List;

/** A row or an array in the server's text form, read from left to right. NULL reads as empty. */
public final class Fields {
  private final List<String> values;
  private int next;

  Fields(String text) {
    values = split(text);
  }

  public String text() {
    return values.get(next++);
  }

  public Name name() {
    return Name.exact(text());
  }

  /** A schema as the type regnamespace prints it, and then a name. */
  public QualifiedName qualifiedName() {
    String schema = text();
    return QualifiedName.exact(
        schema.startsWith("\"")
            ? schema.substring(1, schema.length() - 1).replace("\"\"", "\"")
            : schema,
        text());
  }

  public long oid() {
    return Long.parseLong(text());
  }

  public int number() {
    return Integer.parseInt(text());
  }

  public boolean flag() {
    return text().equals("t");
  }

  /** One of the catalog's codes, or a blank for none. */
  public char letter() {
    return (text() + " ").charAt(0);
  }

  public NodeTree tree() {
    return NodeTree.read(text());
  }

  public List<String> texts() {
    return split(text());
  }

  /** An array or an int2vector of column numbers. */
  public List<Integer> numbers() {
    String text = text();
    List<String> numbers = split(text.startsWith("{") ? text : "{" + text.replace(' ', ',') + "}");
    return numbers.stream().map(Integer::valueOf).toList();
  }

  private static List<String> split(String text) {
    List<String> values = new ArrayList<>();
    if (text.length() <= 2) {
      return values;
    }
    StringBuilder value = new StringBuilder();
    boolean quoted = false;
    int at = 1;
    while (at < text.length() - 1) {
      char character = text.charAt(at++);
      if (character == '\\' || (quoted && character == '"' && text.charAt(at) == '"')) {
        value.append(text.charAt(at++));
      } else if (character == '"') {
        quoted = !quoted;
      } else if (character == ',' && !quoted) {
        values.add(value.toString());
        value.setLength(0);
      } else {
        value.append(character);
      }
    }
    values.add(value.toString());
    return values;
  }
}
