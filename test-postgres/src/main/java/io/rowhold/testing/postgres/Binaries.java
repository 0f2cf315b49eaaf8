package io.rowhold.testing.postgres;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the installed server programs, for runs that didn't come through {@code ./test}. */
final class Binaries {
  private static final Path DEBIAN_VERSIONS = Path.of("/usr/lib/postgresql");

  private Binaries() {}

  static Path find() throws IOException {
    Path initdb =
        candidates().stream()
            .filter(folder -> Files.isExecutable(folder.resolve("initdb")))
            .findFirst()
            .orElseThrow(
                () ->
                    new IOException(
                        "PostgreSQL's initdb was not found. Run ./test, which installs it, or set"
                            + " ROWHOLD_TEST_POSTGRES_BIN to its folder, or ROWHOLD_TEST_POSTGRES_URL"
                            + " to a running server."))
            .resolve("initdb")
            // A folder on the PATH may have links to only some of the programs.
            .toRealPath();
    return Objects.requireNonNull(initdb.getParent());
  }

  private static List<Path> candidates() throws IOException {
    String named = System.getenv("ROWHOLD_TEST_POSTGRES_BIN");
    if (named != null && !named.isEmpty()) {
      return List.of(Path.of(named));
    }
    List<Path> folders = new ArrayList<>();
    for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
      folders.add(Path.of(folder));
    }
    if (Files.isDirectory(DEBIAN_VERSIONS)) {
      try (Stream<Path> versions = Files.list(DEBIAN_VERSIONS)) {
        versions
            .sorted(Comparator.reverseOrder())
            .forEach(each -> folders.add(each.resolve("bin")));
      }
    }
    return folders;
  }
}
