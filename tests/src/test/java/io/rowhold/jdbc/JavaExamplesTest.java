package io.rowhold.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the Java blocks of the manual. Those of a page run in order on one environment, and a text
 * block right after one is what it prints.
 */
class JavaExamplesTest {
  private static final List<String> PAGES =
      List.of("README.md", "docs/jdbc.md", "docs/java-api.md", "docs/jobs.md");
  private static final String PROGRAM =
      """
      import io.rowhold.*;
      import java.math.*;
      import java.sql.*;
      import java.time.*;
      import java.util.*;

      public class Page {
        public static class System {
          public static java.io.PrintStream out;
        }

        public static void run(java.io.PrintStream printed) throws Exception {
          System.out = printed;
          %s
        }
      }
      """;

  @OnBothEngines
  void eachPagePrintsWhatItShows(Environments environments, @TempDir Path folder) throws Exception {
    for (String page : PAGES) {
      StringBuilder code = new StringBuilder();
      StringBuilder shown = new StringBuilder();
      String[] parts = Files.readString(Path.of("..", page)).split("```", -1);
      for (int i = 1; i < parts.length; i += 2) {
        if (parts[i].startsWith("java\n")) {
          code.append('{').append(parts[i].substring("java".length())).append('}');
          if (i + 2 < parts.length && parts[i + 1].isBlank() && parts[i + 2].startsWith("text\n")) {
            shown.append(parts[i + 2].substring("text\n".length()));
          }
        }
      }
      String body = code.toString().replace("mem:shop", environments.locator());
      assertThat(run(body, folder)).as(page).isNotEmpty().isEqualToNormalizingNewlines(shown);
    }
  }

  private static String run(String body, Path folder) throws Exception {
    Path source = Files.writeString(folder.resolve("Page.java"), PROGRAM.formatted(body));
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, printed, "-proc:none", source.toString());
    assertThat(status).as(printed.toString(StandardCharsets.UTF_8)).isZero();
    try (URLClassLoader loader =
        new URLClassLoader(
            new URL[] {folder.toUri().toURL()}, JavaExamplesTest.class.getClassLoader())) {
      loader
          .loadClass("Page")
          .getMethod("run", PrintStream.class)
          .invoke(null, new PrintStream(printed, true, StandardCharsets.UTF_8));
    }
    return printed.toString(StandardCharsets.UTF_8);
  }
}
