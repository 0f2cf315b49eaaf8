package io.rowhold.cli.output;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The user's own editor and pager.
 *
 * @param environment the variables that name them
 */
public record Tools(Map<String, String> environment) {
  /** The exit code of a command that the system's shell can't find. */
  static final int NOT_FOUND = 127;

  private static final boolean WINDOWS = File.separatorChar == '\\';

  /** Lets the user edit a file, and says whether the editor ended well. */
  public boolean edit(Path file) throws IOException {
    String editor =
        Stream.of("VISUAL", "EDITOR")
            .map(name -> environment.getOrDefault(name, ""))
            .filter(name -> !name.isBlank())
            .findFirst()
            .orElse(WINDOWS ? "notepad" : "vi");
    String path = file.toAbsolutePath().toString();
    ProcessBuilder command =
        WINDOWS
            ? new ProcessBuilder("cmd", "/c", editor, path)
            : new ProcessBuilder("sh", "-c", editor + " \"$1\"", "sh", path);
    return await(command.inheritIO().start()) == 0;
  }

  /** Null if there is none, or none is wanted. */
  @Nullable ProcessBuilder pager() {
    String pager = environment.get("PAGER");
    if (pager == null) {
      pager =
          WINDOWS
              ? "more"
              : Stream.of("less", "more").filter(this::isOnPath).findFirst().orElse("");
    }
    if (pager.isBlank()) {
      return null;
    }
    ProcessBuilder command =
        WINDOWS ? new ProcessBuilder("cmd", "/c", pager) : new ProcessBuilder("sh", "-c", pager);
    // Wide rows scroll sideways, and Ctrl-C leaves.
    command.environment().putIfAbsent("LESS", "-SK");
    command.environment().putIfAbsent("LESSCHARSET", "utf-8");
    return command.inheritIO().redirectInput(ProcessBuilder.Redirect.PIPE);
  }

  /** The tool has the terminal, so nothing may go on before it has ended. */
  static int await(Process tool) {
    return tool.onExit().join().exitValue();
  }

  private boolean isOnPath(String program) {
    return Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .anyMatch(folder -> new File(folder, program).canExecute());
  }
}
