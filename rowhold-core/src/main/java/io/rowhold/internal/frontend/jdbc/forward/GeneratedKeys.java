package io.rowhold.internal.frontend.jdbc.forward;

import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** JDBC's ways to ask for generated keys, as the columns of a request. Null asks for none. */
final class GeneratedKeys {
  private GeneratedKeys() {}

  static @Nullable List<Name> of(int choice) throws SQLException {
    return switch (choice) {
      case Statement.RETURN_GENERATED_KEYS -> List.of();
      case Statement.NO_GENERATED_KEYS -> null;
      default ->
          throw Misuse.wrongArgument(
              "Give RETURN_GENERATED_KEYS or NO_GENERATED_KEYS, not " + choice + ".");
    };
  }

  static @Nullable List<Name> of(int @Nullable [] positions) throws SQLException {
    if (positions != null && positions.length > 0) {
      throw Misuse.refusal("Asking for generated keys by position", "Give the columns' names.");
    }
    return null;
  }

  static @Nullable List<Name> of(String @Nullable [] names) {
    return names == null || names.length == 0
        ? null
        : Arrays.stream(names).map(GeneratedKeys::name).toList();
  }

  private static Name name(String text) {
    boolean quoted = text.length() > 2 && text.startsWith("\"") && text.endsWith("\"");
    return quoted
        ? Name.exact(text.substring(1, text.length() - 1).replace("\"\"", "\""))
        : Name.unquoted(text);
  }
}
