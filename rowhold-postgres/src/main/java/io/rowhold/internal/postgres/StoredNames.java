package io.rowhold.internal.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Stream;

/** The server cuts a long name short with no error, so that two names could mean one table. */
final class StoredNames {
  private static final int MOST_BYTES = 63;

  private StoredNames() {}

  static boolean fits(QualifiedName name) {
    return parts(name).allMatch(StoredNames::fits);
  }

  /**
   * Checks the names of the object and its columns. Nothing refers to an index or a constraint by
   * name.
   */
  static void requireFit(Definition definition) throws SQLException {
    Optional<Name> tooLong =
        Stream.concat(parts(definition.object()), newNames(definition))
            .filter(name -> !fits(name))
            .findFirst();
    if (tooLong.isPresent()) {
      throw tooLong
          .get()
          .mark(
              Condition.OVER_LIMIT.error(
                  "The name "
                      + ValueText.quote(tooLong.get().text())
                      + " is longer than the "
                      + MOST_BYTES
                      + " bytes that PostgreSQL keeps. Shorten it."));
    }
  }

  private static Stream<Name> newNames(Definition definition) {
    if (definition instanceof Definition.CreateTable create) {
      return create.columns().stream().map(Definition.ColumnDefinition::name);
    } else if (definition instanceof Definition.RenamePart rename) {
      return Stream.of(rename.newName());
    } else if (definition instanceof Definition.AddColumn add) {
      return Stream.of(add.column().name());
    }
    return definition instanceof Definition.Rename rename
        ? parts(rename.newName())
        : Stream.empty();
  }

  private static Stream<Name> parts(QualifiedName name) {
    return Stream.concat(Stream.ofNullable(name.schema()), Stream.of(name.name()));
  }

  private static boolean fits(Name name) {
    return name.folded().getBytes(UTF_8).length <= MOST_BYTES;
  }
}
