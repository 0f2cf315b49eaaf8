package io.rowhold.cli;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "classpath",
    description = "Print the class path of the JDBC driver and all it needs.")
final class ClasspathCommand implements Callable<Integer> {
  /** Left out, since a program may have its own versions of these. */
  private static final List<String> COMMAND_JARS =
      List.of("rowhold-cli", "rowhold-precompiler", "picocli", "jline", "jackson");

  @ParentCommand private RowholdCommand rowhold;

  @Override
  public Integer call() throws IOException {
    rowhold
        .console()
        .println(
            entries()
                .filter(entry -> COMMAND_JARS.stream().noneMatch(entry.getName()::startsWith))
                .map(File::getPath)
                .collect(Collectors.joining(File.pathSeparator)));
    return ExitCode.OK;
  }

  static Stream<File> entries() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(entry -> new File(entry).getAbsoluteFile());
  }
}
