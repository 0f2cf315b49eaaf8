package io.rowhold.internal.support.value;

import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An array as text, in PostgreSQL's form on both engines: <code>{1,NULL,"a b"}</code>. */
public final class ArrayText {
  private static final String SUFFIX = " ARRAY";
  private static final String NEEDS_QUOTES = "{},\"\\ \t\n\r\f\013";

  private final String text;
  private int next;

  /** Reads one element. */
  public interface ElementReader {
    Object read(String element) throws SQLException;
  }

  private ArrayText(String text) {
    this.text = text;
    // Bounds, as in [0:1]={1,2}, are dropped.
    next = text.startsWith("[") ? text.indexOf('=') + 1 : 0;
  }

  /** The name of the innermost elements' type, or null if this is no array type. */
  public static @Nullable String elementTypeOf(String typeName) {
    if (typeName.endsWith(SUFFIX)) {
      return typeName.substring(0, typeName.indexOf(SUFFIX));
    }
    return typeName.startsWith("_") ? typeName.substring(1) : null;
  }

  /** Each element is a value, or an array of the next dimension. */
  public static String print(@Nullable Object[] elements) {
    StringJoiner text = new StringJoiner(",", "{", "}");
    for (Object element : elements) {
      if (element instanceof Object[] inner) {
        text.add(print(inner));
      } else {
        text.add(element == null ? "NULL" : quoted(ValueText.print(element)));
      }
    }
    return text.toString();
  }

  /** The reverse of {@link #print}. */
  public static @Nullable Object[] read(String text, ElementReader elements) throws SQLException {
    ArrayText reader = new ArrayText(text);
    @Nullable Object[] array = reader.array(elements);
    if (reader.next < text.length()) {
      throw reader.invalid();
    }
    return array;
  }

  private static String quoted(String element) {
    boolean isPlain =
        !element.isEmpty()
            && !element.equalsIgnoreCase("NULL")
            && element.chars().allMatch(each -> NEEDS_QUOTES.indexOf(each) < 0);
    return isPlain ? element : '"' + element.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  private @Nullable Object[] array(ElementReader elements) throws SQLException {
    if (!take('{')) {
      throw invalid();
    }
    List<@Nullable Object> array = new ArrayList<>();
    while (!take('}')) {
      if (!array.isEmpty() && !take(',')) {
        throw invalid();
      }
      array.add(peek() == '{' ? array(elements) : element(elements));
    }
    return array.toArray();
  }

  private @Nullable Object element(ElementReader elements) throws SQLException {
    boolean quoted = take('"');
    StringBuilder element = new StringBuilder();
    while (quoted ? !take('"') : (peek() != ',' && peek() != '}')) {
      take('\\');
      element.append(peek());
      next++;
    }
    String found = quoted ? element.toString() : element.toString().strip();
    return !quoted && found.equalsIgnoreCase("NULL") ? null : elements.read(found);
  }

  private boolean take(char wanted) throws SQLException {
    boolean found = peek() == wanted;
    next += found ? 1 : 0;
    return found;
  }

  private char peek() throws SQLException {
    if (next >= text.length()) {
      throw invalid();
    }
    return text.charAt(next);
  }

  private SQLException invalid() {
    return Condition.INVALID_VALUE.error(
        ValueText.quote(text) + " is not an array. Write it as {1,2}.");
  }
}
