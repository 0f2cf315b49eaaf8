package io.rowhold.cli.shell;

import io.rowhold.cli.output.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Optional;

/** Lets the user write a statement in their own editor. */
record Editing(Tools tools) {
  /** The text as it was saved, or empty if the editor failed or saved nothing. */
  Optional<String> ofText(String text) throws IOException {
    // Only its owner may read it.
    Path file = Files.createTempFile("rowhold", ".sql");
    try {
      Files.writeString(file, text.isEmpty() ? "" : text.stripTrailing() + "\n");
      // So that a save within the same second shows.
      Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(10)));
      return ofFile(file);
    } finally {
      Files.deleteIfExists(file);
    }
  }

  /** The same for a file, which needn't exist. */
  Optional<String> ofFile(Path file) throws IOException {
    FileTime before = Files.exists(file) ? Files.getLastModifiedTime(file) : null;
    boolean saved =
        tools.edit(file) && Files.exists(file) && !Files.getLastModifiedTime(file).equals(before);
    return saved ? Optional.of(Files.readString(file).stripTrailing()) : Optional.empty();
  }
}
