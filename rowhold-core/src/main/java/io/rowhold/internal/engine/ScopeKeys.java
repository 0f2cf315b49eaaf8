package io.rowhold.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A scope as one text: commas between the values, and a backslash before any in them. */
public final class ScopeKeys {
  private ScopeKeys() {}

  public static String of(List<String> values) {
    return values.isEmpty()
        ? ""
        : values.stream()
            .map(value -> value.replace("\\", "\\\\").replace(",", "\\,"))
            .collect(Collectors.joining(","));
  }

  /** At least one value. */
  public static List<String> valuesIn(String key) {
    List<String> values = new ArrayList<>();
    StringBuilder value = new StringBuilder();
    boolean escaped = false;
    for (int i = 0; i < key.length(); i++) {
      char character = key.charAt(i);
      if (!escaped && character == ',') {
        values.add(value.toString());
        value.setLength(0);
      } else if (escaped || character != '\\') {
        value.append(character);
      }
      escaped = !escaped && character == '\\';
    }
    values.add(value.toString());
    return values;
  }

  /** The same in SQL, for the values of some expressions. */
  public static String sql(List<String> values) {
    return values.stream()
        .map(
            value ->
                "REPLACE(REPLACE(CAST("
                    + value
                    + " AS VARCHAR), CHR(92), REPEAT(CHR(92), 2)), ',', CHR(92) || ',')")
        .reduce((left, right) -> left + " || ',' || " + right)
        .orElse("CAST('' AS VARCHAR)");
  }
}
