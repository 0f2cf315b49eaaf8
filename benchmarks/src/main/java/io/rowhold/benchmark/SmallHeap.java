package io.rowhold.benchmark;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a class's main method in a JVM of its own, with a heap of 96 MB. */
final class SmallHeap {
  static final String OPTION = "-Xmx96m";

  private SmallHeap() {}

  /**
   * The numbers that it prints, one on a line. Not a number if it fails, as when the heap runs out.
   */
  static double[] run(Class<?> main, int figures, Object... arguments)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                OPTION,
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    Process child =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String printed = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return child.waitFor() == 0
        ? printed.lines().mapToDouble(Double::parseDouble).toArray()
        : IntStream.range(0, figures).mapToDouble(i -> Double.NaN).toArray();
  }
}
