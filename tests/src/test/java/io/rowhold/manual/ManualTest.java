package io.rowhold.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.testing.CommandRun;
import io.rowhold.testing.Environments;
import io.rowhold.testing.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * The {@code sql} blocks of a page are one script, and its {@code csv} blocks are what that prints.
 */
class ManualTest {
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final Pattern LINK = Pattern.compile("]\\((?!http)([^)#]*)#?([^)]*)\\)");

  @TestFactory
  List<DynamicTest> everyPagesExamplesPrintWhatItSays(@TempDir Path scratch) throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path page : pages()) {
      String text = Files.readString(page);
      for (TestEngine engine :
          blocks(text, "sql").isEmpty() ? new TestEngine[0] : TestEngine.values()) {
        tests.add(
            DynamicTest.dynamicTest(
                page.getFileName() + " [" + engine + "]", () -> run(text, engine, scratch)));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : pages()) {
      for (Matcher link = LINK.matcher(Files.readString(page)); link.find(); ) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        if (!Files.exists(target)
            || !(link.group(2).isEmpty() || anchors(target).contains(link.group(2)))) {
          broken.add(page.getFileName() + link.group());
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theTableOfConditionsIsTheProducts() throws IOException {
    String page = Files.readString(ROOT.resolve("docs/errors.md"));
    assertThat(Condition.values())
        .filteredOn(
            each ->
                !page.contains(
                    "| "
                        + each.sqlState()
                        + " | "
                        + each.number()
                        + (each.rollsBackTransaction() ? " | T |" : " | |")))
        .as("conditions that the page lacks")
        .isEmpty();
  }

  private static void run(String page, TestEngine engine, Path scratch)
      throws IOException, SQLException {
    try (Environments environments = new Environments(engine)) {
      String ending = "DISCONNECT ALL;";
      Path script =
          Files.writeString(
              Files.createTempDirectory(scratch, "page").resolve("page.sql"),
              blocks(page, "sql") + ending);
      CommandRun run =
          CommandRun.rowhold(
              "run",
              "--format=csv",
              "--connect=" + environments.locator(),
              "--set=live=" + environments.locator(),
              "--set=archive=" + environments.locator(),
              script);
      assertThat(run.succeeded()).isEqualTo(blocks(page, "csv"));
    }
  }

  private static String blocks(String page, String language) {
    return Pattern.compile("^```" + language + "\n(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE)
        .matcher(page)
        .results()
        .map(block -> block.group(1))
        .collect(joining());
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip().replace(' ', '-'))
        .toList();
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(
                  ROOT.resolve("README.md"),
                  ROOT.resolve("CONTRIBUTING.md"),
                  ROOT.resolve("CHANGELOG.md")),
              docs.sorted())
          .toList();
    }
  }
}
