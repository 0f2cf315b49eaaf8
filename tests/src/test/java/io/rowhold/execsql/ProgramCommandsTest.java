package io.rowhold.execsql;

import static io.rowhold.testing.CommandRun.rowhold;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.CommandProcess;
import io.rowhold.testing.CommandRun;
import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramCommandsTest {
  /** The newest syntax that the running JDK has. */
  @Test
  void theJavaOfTheRunningJdkIsTaken(@TempDir Path files) throws IOException {
    int java = Runtime.version().feature();
    String body =
        """
        EXEC SQL CONNECT TO 'mem:newest';
        record Box(int side, int depth) {}
        Object shape = new Box(3, 4);
        int area;
        %s { EXEC SQL SELECT :side * :side INTO :area; if (area == 9) EXEC SQL SELECT 1 / 0 INTO :area; } %s
        """
            .formatted(
                java < 21
                    ? "if (shape instanceof Box box) for (int side : new int[] {box.side()})"
                    : "switch (shape) { case Box(int side, var "
                        + (java < 22 ? "depth" : "_")
                        + ") ->",
                java < 21 ? "" : "default -> {} }");
    String text =
        java < 25
            ? "public class Newest { public static void main(String[] args) throws Exception {\n"
                + body
                + "} }"
            : "import module java.sql; EXEC SQL WHENEVER SQLERROR THROW; import java.util.List; void main() throws SQLException {\n"
                + body
                + "}";

    assertThat(
            CommandRun.rowhold("run", Files.writeString(files.resolve("Newest.jsql"), text))
                .failed())
        .contains("Newest.jsql:6: error 22012");
  }

  @TempDir Path folder;

  @OnBothEngines
  void repriceTriesAgainAfterAChecksumFailure(Environments environments) throws Exception {
    assertThat(example("Reprice", environments.locator()))
        .isEqualTo(
            """
        Part 1 now costs 11.00.
        Part 2 has changed to 25.00. Trying again.
        Part 2 now costs 27.50.
        Part 3 now costs 33.00.
        """);
  }

  @OnBothEngines
  void copyOrdersGoesOnAfterATimeout(Environments environments) throws Exception {
    assertThat(example("CopyOrders", environments.locator(), environments.locator()))
        .isEqualTo(
            """
        SQLCODE -2825: the target is locked. Trying again.
        Copied 500 orders.
        Copied 500 orders.
        Copied 170 orders.
        The archive holds 1170 orders.
        """);
  }

  @OnBothEngines
  void theAuditRecordSurvivesTheEnquirysRollback(Environments environments) throws Exception {
    assertThat(example("BankEnquiry", environments.locator()))
        .isEqualTo(
            """
        The withdrawal would leave 380.00.
        The balance is still 500.00.
        Audited: Enquiry[teller=Window 3, account=4711, amount=120.00]
        """);
  }

  @OnBothEngines
  void theManualsProgramPrintsWhatItSays(Environments environments) throws Exception {
    String page = Files.readString(Path.of("..", "docs", "embedded-sql.md"));
    int start = page.indexOf("```jsql") + "```jsql".length();
    Path file =
        Files.writeString(
            folder.resolve("Raise.jsql"), page.substring(start, page.indexOf("```", start)));

    assertThat(page)
        .contains(
            "prints `"
                + CommandProcess.run(folder, "run", file, environments.locator())
                    .succeeded()
                    .strip()
                + "`.");
  }

  @Test
  void stopEndsTheProcessWithTheStatus() throws Exception {
    Path file =
        program(
            "System.out.println(args[0]); EXEC SQL WHENEVER SQLERROR STOP; EXEC SQL COMMIT; System.out.println(2);");

    CommandRun run = CommandProcess.run(folder, "run", file, "--format");

    assertThat(run.failed())
        .startsWith("Stopped at SQLCODE -20003, SQLSTATE 2E000: There is no current connection.");
    assertThat(run.out()).isEqualTo("--format\n");
  }

  @OnBothEngines
  void nothingCommitsByItselfAtTheEnd(Environments environments) throws Exception {
    String locator = environments.locator();
    Path file =
        program(
            "EXEC SQL CREATE TABLE t (a INTEGER); EXEC SQL COMMIT; EXEC SQL INSERT INTO t VALUES (1);");

    assertThat(rowhold("run", "--connect", locator, file).failed())
        .contains("ended with uncommitted changes");
    assertThat(
            CommandRun.rowholdReading(
                    "SELECT COUNT(*) AS n FROM t",
                    "run",
                    "--connect",
                    locator,
                    "--format",
                    "csv",
                    "-")
                .succeeded())
        .isEqualTo("n\n0\n");
  }

  @Test
  void aProgramThatExitsIsToldOfItsLostChanges() throws Exception {
    Path file =
        program(
            "EXEC SQL CREATE TABLE t (a INTEGER); EXEC SQL INSERT INTO t VALUES (1); System.exit(3);");

    CommandRun run = CommandProcess.run(folder, "run", "--connect", "mem:exit", file);

    assertThat(run.err()).contains("ended with uncommitted changes");
    assertThat(run.exitCode()).isEqualTo(3);
  }

  @Test
  void aStackTraceEndsAtTheProgram() throws IOException {
    assertThat(rowhold("run", program("throw new IllegalStateException();")).err().lines())
        .containsExactly("java.lang.IllegalStateException", "\tat shop.Job.main(Job.jsql:2)");
  }

  @Test
  void errorsOfTheCompilerAndOfAStatementPointIntoTheFile() throws IOException {
    assertThat(rowhold("run", program("EXEC SQL COMMIT\n WORK;\nint i = \"\";")).failed())
        .contains("Job.jsql:4: error: incompatible types");
    assertThat(rowhold("run", program("\nEXEC SQL COMMIT;")).failed())
        .contains("Job.jsql:3: error 2E000 (20003)");
  }

  @Test
  void precompileLeavesNoJavaForAFileWithMistakesAndNeverReplacesOtherJava() throws IOException {
    Path java = folder.resolve("Job.java");
    rowhold("precompile", "-tr", "btet", program("EXEC SQL BT;")).succeeded();
    assertThat(java).content().contains(".btet().run(\"BT\")");

    assertThat(rowhold("precompile", program("EXEC SQL OPEN c;")).failed())
        .contains("Job.jsql:2:15: error: There is no cursor c");
    assertThat(java).doesNotExist();

    Files.writeString(java, "class Mine {}");
    assertThat(rowhold("precompile", program("")).failed()).contains("Rowhold didn't write it");
    assertThat(java).hasContent("class Mine {}");

    rowhold("precompile", "-d", folder.resolve("out"), folder).succeeded();
    assertThat(folder.resolve("out/shop/Job.java")).exists();
  }

  private Path program(String body) throws IOException {
    return Files.writeString(
        folder.resolve("Job.jsql"),
        "package shop; public class Job { public static void main(String[] args) throws Exception {\n"
            + body
            + "\n} }");
  }

  private String example(String name, String... locators) throws Exception {
    Path file = Path.of("..", "examples", name + ".jsql").toAbsolutePath();
    CommandRun run =
        CommandProcess.run(
            folder, Stream.concat(Stream.of("run", file), Stream.of(locators)).toArray());
    assertThat(run.err()).isEmpty();
    return run.succeeded();
  }
}
