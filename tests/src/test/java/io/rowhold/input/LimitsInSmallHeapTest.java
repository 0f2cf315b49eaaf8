package io.rowhold.input;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.cli.Main;
import io.rowhold.internal.sql.condition.Limits;
import io.rowhold.testing.CommandProcess;
import io.rowhold.testing.CommandRun;
import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.Jvm;
import io.rowhold.testing.Length;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnEmbedded;
import io.rowhold.testing.TestEngine;
import io.rowhold.testing.Trial;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** Input at and over each stated limit, through the command in a heap of 256 MB. */
@Trial
class LimitsInSmallHeapTest {
  private static final String HEAP = "-Xmx256m";

  /** The one that the launcher chooses. */
  private static final String COLLECTOR = "-XX:+UseSerialGC";

  private static final long SMALL_STACK_BYTES = 200 * 1024;

  /** A little under and over what that heap allows, which depends on the garbage collector. */
  private static final int TOKENS_THAT_FIT = 320_000;

  private static final int TOO_MANY_TOKENS = 350_000;

  /** How many of the limits, from the first, take megabytes of input. */
  private static final int BULKY = 3;

  private static final String SET_UP =
      """
      CREATE TABLE t (n INTEGER, words CLOB);
      INSERT INTO t VALUES (1, NULL);
      CREATE PROCEDURE dive (IN depth INTEGER) BEGIN IF depth > 1 THEN CALL dive(depth - 1); END IF; END;
      COMMIT;
      """;

  /** Statements of some size, the greatest size that works, and a size that is refused. */
  private record Limit(String name, IntFunction<String> statements, int most, int tooMany) {
    Limit(String name, IntFunction<String> statements, int most) {
      this(name, statements, most, most + 1);
    }
  }

  private static List<Limit> limits(TestEngine engine, Path folder) {
    int tableLevels =
        engine == TestEngine.EMBEDDED ? Limits.EMBEDDED_TABLE_LEVELS : Limits.NESTING_LEVELS;
    String insert = "INSERT INTO t VALUES (2, '')";
    return List.of(
        new Limit(
            "length",
            size -> insert.replace("''", "'" + "x".repeat(size - insert.length()) + "'"),
            Limits.TEXT_LENGTH),
        new Limit("field", size -> load(folder.resolve(size + ".csv"), size), Limits.TEXT_LENGTH),
        new Limit(
            "list",
            size -> "SELECT n FROM t WHERE n IN (1" + ", 7".repeat(size / 2) + ")",
            TOKENS_THAT_FIT,
            TOO_MANY_TOKENS),
        new Limit(
            "parentheses",
            size -> "SELECT " + "ABS(".repeat(size) + "n" + ")".repeat(size) + " AS n FROM t",
            Limits.NESTING_LEVELS),
        new Limit(
            "subqueries",
            size -> "SELECT " + "(SELECT ".repeat(size) + "n" + " FROM t)".repeat(size) + " AS n",
            Limits.NESTING_LEVELS),
        new Limit(
            "derived tables",
            size -> "SELECT n FROM " + "(SELECT n FROM ".repeat(size) + "t" + ") t".repeat(size),
            tableLevels),
        new Limit(
            "IN",
            size -> "SELECT n FROM t WHERE n IN (".repeat(size) + "SELECT 1" + ")".repeat(size),
            tableLevels),
        new Limit(
            "blocks",
            size -> "BEGIN ".repeat(size) + "UPDATE t SET n = n; " + "END; ".repeat(size),
            Limits.NESTING_LEVELS),
        new Limit(
            "operators",
            size -> "SELECT n" + " + n".repeat(size) + " AS n FROM t",
            Limits.CHAINED_OPERATORS),
        new Limit("digits", size -> "SELECT " + "9".repeat(size) + " AS n", Limits.NUMBER_DIGITS),
        new Limit("calls", size -> "CALL dive(" + size + ")", Limits.CALL_DEPTH),
        new Limit(
            "cursors",
            size ->
                IntStream.range(0, size)
                    .mapToObj(
                        i ->
                            "DECLARE c%1$d CURSOR FOR SELECT n FROM t FOR UPDATE; OPEN c%1$d;"
                                .formatted(i))
                    .collect(Collectors.joining("\n")),
            Limits.OPEN_CURSORS));
  }

  private static String load(Path file, int fieldLength) {
    try {
      Files.writeString(file, "n,words\n3," + "x".repeat(fieldLength) + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return "LOAD FROM '" + file + "' TO t";
  }

  private static CommandRun run(Environments environments, Path folder, String script)
      throws Exception {
    Files.writeString(folder.resolve("job.sql"), SET_UP + script);
    List<?> arguments =
        List.of("run", "--connect", environments.locator(), folder.resolve("job.sql"));
    return CommandProcess.finish(Jvm.running(Main.class, arguments, HEAP, COLLECTOR).start());
  }

  private static void assertWorks(Environments environments, Path folder, List<Limit> limits)
      throws Exception {
    String script =
        limits.stream()
            .map(limit -> limit.statements().apply(limit.most()) + ";\nROLLBACK;\n")
            .collect(Collectors.joining());
    assertThat(run(environments, folder, script + "SELECT 'finished' AS job;").succeeded())
        .contains("finished");
  }

  @OnBothEngines
  void inputAtEachLimitWorks(Environments environments, @TempDir Path folder) throws Exception {
    List<Limit> limits = limits(environments.engine(), folder);
    assertWorks(environments, folder, limits.subList(BULKY, limits.size()));
    // Each has a process of its own, since an environment in memory shares the heap.
    for (Limit limit : limits.subList(0, Length.of(1, BULKY))) {
      assertWorks(environments, folder, List.of(limit));
    }
  }

  @OnBothEngines
  void longStatementsDoNotPileUp(Environments environments, @TempDir Path folder) throws Exception {
    String script =
        IntStream.range(0, Length.of(2, 150))
            .mapToObj(
                n ->
                    "DELETE FROM t WHERE n = "
                        + n
                        + " AND words = '"
                        + "x".repeat(1_000_000)
                        + "';\n")
            .collect(Collectors.joining());
    assertThat(
            run(environments, folder, script + "ROLLBACK; SELECT 'finished' AS job;").succeeded())
        .contains("finished");
  }

  @OnBothEngines
  void aSmallStackGivesARefusalAndTheTransactionGoesOn(Environments environments) throws Exception {
    Connection connection = environments.connect(environments.locator());
    Jdbc.execute(connection, "CREATE TABLE t (n INTEGER)");
    connection.setAutoCommit(false);
    Jdbc.execute(connection, "INSERT INTO t VALUES (1)");
    String deep =
        "SELECT "
            + "(SELECT ".repeat(Limits.NESTING_LEVELS)
            + "n"
            + ")".repeat(Limits.NESTING_LEVELS)
            + " FROM t";
    FutureTask<SQLException> refusal =
        new FutureTask<>(() -> Jdbc.assertFails("54000", () -> Jdbc.execute(connection, deep)));
    new Thread(null, refusal, "small stack", SMALL_STACK_BYTES).start();
    assertThat(refusal.get().getMessage()).contains("-Xss");
    assertThat(Jdbc.rows(connection, "SELECT n FROM t")).containsExactly("1");
  }

  @OnEmbedded
  void plansThatWouldFillTheHeapAreRefused(Environments environments, @TempDir Path folder)
      throws Exception {
    String query = "SELECT n FROM t";
    for (int level = 0; level < 6; level++) {
      query = "SELECT a.n FROM (" + query + ") a FULL JOIN t b ON a.n = b.n";
    }
    assertThat(run(environments, folder, query + ";").failed()).contains("error 54000", "-Xmx");
  }

  @OnBothEngines
  void inputOverALimitIsRefused(Environments environments, @TempDir Path folder) throws Exception {
    List<Limit> limits = limits(environments.engine(), folder);
    for (Limit limit : Length.of(List.of(limits.get(2), limits.get(5)), limits)) {
      assertThat(
              run(environments, folder, limit.statements().apply(limit.tooMany()) + ";").failed())
          .as(limit.name())
          .contains("error 54000");
    }
  }
}
