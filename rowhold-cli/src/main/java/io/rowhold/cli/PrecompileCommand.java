package io.rowhold.cli;

import io.rowhold.internal.precompiler.JavaOutput;
import io.rowhold.internal.support.text.TextFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "precompile",
    description = "Turn Java with EXEC SQL into plain Java. It needs no database.")
final class PrecompileCommand implements Callable<Integer> {
  @ParentCommand private RowholdCommand rowhold;

  @Option(
      names = {"-d", "--output"},
      paramLabel = "FOLDER",
      description = "Write the Java here, by package, and not beside each file.")
  private @Nullable Path output;

  @Mixin private TransactFlag transact;

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A .jsql file, or a folder of them.")
  private List<Path> paths;

  @Override
  public Integer call() {
    PrintWriter err = rowhold.console().err();
    JavaOutput java =
        new JavaOutput(output, transact.value, (file, finding) -> err.println(finding.in(file)));
    boolean succeeded = true;
    for (Path path : paths) {
      try {
        List<Path> sources = JavaOutput.sources(path);
        if (sources.isEmpty()) {
          err.println(path + ": error: The folder holds no .jsql file.");
          succeeded = false;
        }
        for (Path source : sources) {
          succeeded &= java.precompile(source);
        }
      } catch (IOException e) {
        err.println(path + ": error: It can't be precompiled: " + TextFiles.reason(e) + ".");
        succeeded = false;
      }
    }
    return succeeded ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
