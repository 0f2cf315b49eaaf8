package io.rowhold.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.cli.output.Console;
import io.rowhold.cli.output.Format;
import io.rowhold.cli.output.Pager;
import io.rowhold.cli.output.Tools;
import io.rowhold.cli.script.ScriptPrinter;
import io.rowhold.cli.shell.Shell;
import io.rowhold.internal.frontend.script.ScriptRunner;
import io.rowhold.internal.session.SessionOptions;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnEmbedded;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.LineDisciplineTerminal;
import org.junit.jupiter.api.io.TempDir;

/** Types into the shell through a terminal that has a real one's line discipline. */
class ShellTest {
  @TempDir Path folder;

  @OnBothEngines
  void aStatementSpansLinesAndThePromptShowsItsTransaction(Environments environments)
      throws Exception {
    try (Typist shell = new Typist(environments.locator())) {
      shell.type("CREATE TABLE t (s VARCHAR(9)); COMMIT;\r", "Done", "Done", "[Parts] isql=>");
      shell.type("BEGIN\rINSERT INTO t VALUES ('a;!\\b');\r", " >");
      shell.type("END;\r", "Done", "[Parts*] isql=>");
      shell.type("SELECT s AS Found FROM t;\r", "Found\na;!\\b\n", "isql=>");
      shell.type("SELECT x FROM nowhere;\r", "error 42000", "^", "isql=>");
      shell.type("exit\r", "Roll them back and exit?");
      shell.type("n\r", "[Parts*] isql=>");
      shell.type("COMMIT;\r", "Done", "[Parts] isql=>");
      shell.type("INFO t\r", "s,VARCHAR(9),true,false", "[Parts] isql=>");
      shell.type("help load\r", "DATE FORMAT", "isql=>");
    }
  }

  @OnBothEngines
  void tabCompletesKeywordsTablesAndConnections(Environments environments) throws Exception {
    try (Typist shell = new Typist(environments.locator())) {
      shell.type("CREATE TABLE Sales.Vendors (n INTEGER); COMMIT;\r", "Done", "Done", "isql=>");
      shell.type("sele\tCOUNT(*) AS n FROM Sal\t;\r", "n\n0\n", "isql=>");
      shell.type("COMMIT; DISCONNECT 'Pa\t;\r", "Done", "Done", "isql=>");
    }
    assertThat(Files.readString(folder.resolve("history")))
        .contains("select COUNT(*) AS n FROM sales.vendors", "DISCONNECT 'Parts'");
  }

  @OnBothEngines
  void controlCEndsAWaitAndNotTheShell(Environments environments) throws Exception {
    String locator = environments.locator();
    Connection holder = environments.connect(locator, Map.of("dialect", "portable"));
    Jdbc.execute(
        holder, "CREATE TABLE t (n INTEGER)", "BEGIN WORK", "LOCK TABLE t IN EXCLUSIVE MODE");
    try (Typist shell = new Typist(locator)) {
      shell.type("SELECT 1 AS Waiting; INSERT INTO t VALUES (1);\r", "Waiting\n1\n");
      shell.type("\u0003", "error 57014", "isql=>");
      shell.type("SELECT 2 AS Alive;\r", "Alive\n2\n", "isql=>");
    }
  }

  @OnBothEngines
  void aQueryHoldsNoLockOnceItHasAnsweredUnlessATransactionWasAskedFor(Environments environments)
      throws Exception {
    String locator = environments.locator();
    Connection other = environments.connect(locator);
    Jdbc.execute(
        other, "CREATE TABLE t (n INTEGER)", "CREATE TABLE log (n INTEGER)", "CREATE COUNTER c");
    String write = "LOCKING TABLE t FOR WRITE NOWAIT DELETE FROM t";
    try (Typist shell = new Typist(locator)) {
      shell.type("SELECT COUNT(*) AS Found FROM t;\r", "Found\n0\n", "[Parts] isql=>");
      Jdbc.execute(other, "LOCKING TABLE t FOR EXCLUSIVE NOWAIT DELETE FROM t");
      shell.type("EXPLAIN SELECT n FROM t;\r", "Done", "[Parts] isql=>");
      Jdbc.execute(other, "LOCKING TABLE t FOR EXCLUSIVE NOWAIT DELETE FROM t");
      shell.type("SELECT n FROM nowhere;\r", "error 42000", "[Parts] isql=>");

      shell.type(
          "INSERT INTO log VALUES (1); SELECT COUNT(*) AS Found FROM t;\r",
          "Found\n0\n",
          "[Parts*] isql=>");
      Jdbc.execute(other, write);
      shell.type("ROLLBACK; SELECT NEXT VALUE FOR c AS Drawn;\r", "Drawn\n1\n", "[Parts*] isql=>");

      shell.type(
          "ROLLBACK; BEGIN WORK; SELECT COUNT(*) AS Found FROM t;\r",
          "Found\n0\n",
          "[Parts*] isql=>");
      Jdbc.assertFails("40T03", () -> Jdbc.execute(other, write));
    }
    assertThat(Jdbc.rows(other, "SELECT n FROM log")).isEmpty();
  }

  @OnEmbedded
  void theHistoryKeepsNoPassword(Environments environments) throws Exception {
    try (Typist shell = new Typist(environments.locator())) {
      shell.type("CONNECT TO 'Absent' USER 'u'\rUSING 'sesame';\r", "error", "isql=>");
      shell.type("CONNECT TO 'Absent';\r", "error", "isql=>");
    }
    assertThat(Files.readString(folder.resolve("history")))
        .contains("CONNECT TO 'Absent';")
        .doesNotContain("sesame");
  }

  @OnBothEngines
  void psqlsCommandsWork(Environments environments) throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("my script.sql"),
            "\\x on\nSELECT 7 AS n, 'a' AS text;\n\\x\n\\q\nSELECT 8;");
    try (Typist shell = new Typist(environments.locator())) {
      shell.type(
          "CREATE TABLE Sales.t (n INTEGER); CREATE VIEW tv AS SELECT 1 AS n; CREATE PROCEDURE p () BEGIN END; COMMIT;\r",
          "Done",
          "Done",
          "Done",
          "Done",
          "[Parts] isql=>");
      shell.type("\\d\r", "public,tv,view,\nsales,t,table,\n", "[Parts] isql=>");
      shell.type("\\dt t*\r", "comment\nsales,t,table,\n", "isql=>");
      shell.type("\\dv P?blic.*;\r", "comment\npublic,tv,view,\n", "isql=>");
      shell.type("\\df\r", "public,p,", "isql=>");
      shell.type("\\d sales.t\r", "n,INTEGER,true", "isql=>");
      shell.type("\\i '" + script + "'\r", "-[ RECORD 1 ]-\nn    | 7\ntext | a\n(1 row)", "isql=>");
      shell.type("SELECT '\r\\q' AS kept\r\\x auto\r", "Expanded display is auto.", "AS kept");
      shell.type(";\r", "kept\n----\n\\n\\q\n", "isql=>");
      shell.type("\\z\r", "Rowhold has no such command", "isql=>");
      shell.type("INSERT INTO sales.t VALUES (1); \\q\r", "1 row", "Roll them back and exit?");
      shell.type("n\rROLLBACK;\r", "Done", "isql=>");
    }
  }

  @OnEmbedded
  void onlyWhatTheEditorSavesIsRun(Environments environments) throws Exception {
    Path editor =
        Files.writeString(
            folder.resolve("editor"),
            "if grep -q 11 \"$1\"; then text=$(sed s/11/22/ \"$1\"); echo \"$text\" > \"$1\"; fi");
    try (Typist shell = new Typist(environments.locator(), Map.of("EDITOR", "sh " + editor))) {
      shell.type("SELECT 11 AS n;\r", "n\n11\n", "isql=>");
      shell.type("\\e\r", "n\n22\n", "isql=>");
      shell.type("\\e\r", "Nothing was saved", "isql=>");
      shell.type("SELECT 11 + 1 AS n\r\\e\r", "SELECT 22 + 1 AS n");
      shell.type(";\r", "n\n23\n", "isql=>");
    }
  }

  @OnEmbedded
  void aResultThatDoesNotFitGoesToThePagerWhichMayLeaveEarly(Environments environments)
      throws Exception {
    Path paged = folder.resolve("paged");
    String days = "SELECT day_of_calendar AS n FROM Sys_Calendar.Calendar ORDER BY 1";
    try (Typist shell = new Typist(environments.locator(), Map.of("PAGER", "head -3 > " + paged))) {
      shell.type(days + " LIMIT 2;\r", "n\n1\n2\n", "isql=>");
      assertThat(paged).doesNotExist();
      shell.type(days + ";\r", "Done", "isql=>");
      assertThat(paged).hasContent("n\n1\n2\n");
      shell.type("\\pset pager off\r" + days + " LIMIT 60;\r", "59\n60\n", "isql=>");
    }
  }

  private final class Typist implements AutoCloseable {
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private final LineDisciplineTerminal terminal =
        new LineDisciplineTerminal("test", "xterm", screen, StandardCharsets.UTF_8);
    private final SessionRuntime session = new SessionRuntime(SessionOptions.DEFAULTS);
    private final FutureTask<Boolean> running;
    private int seen;

    Typist(String locator) throws Exception {
      this(locator, Map.of());
    }

    Typist(String locator, Map<String, String> environment) throws Exception {
      terminal.setSize(Size.of(200, 50));
      session.connect(locator, "Parts", new Properties(), false);
      Console console = Console.of(InputStream.nullInputStream(), screen, screen);
      Tools tools = new Tools(environment);
      ScriptRunner runner =
          new ScriptRunner(
              session,
              Arguments.NONE,
              new ScriptPrinter(Format.CSV, console, new Pager(terminal, console, tools)),
              false);
      running =
          new FutureTask<>(
              () -> {
                new Shell(terminal, session, runner, folder.resolve("history"), tools).run();
                return true;
              });
      new Thread(running).start();
      type("", "isql=>");
    }

    /** Types keys, and waits until the screen has shown these texts in order. */
    void type(String keys, String... expected) throws Exception {
      terminal.processInputBytes(keys.getBytes(StandardCharsets.UTF_8));
      long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
      for (String text : expected) {
        while (shown().indexOf(text, seen) < 0 && System.nanoTime() < deadline) {
          Thread.sleep(5);
        }
        assertThat(shown().substring(seen)).contains(text);
        seen = shown().indexOf(text, seen) + text.length();
      }
    }

    private String shown() {
      return screen.toString(StandardCharsets.UTF_8);
    }

    @Override
    public void close() throws Exception {
      try (Terminal closing = terminal;
          session) {
        type("\u0004");
        running.get(20, TimeUnit.SECONDS);
      }
    }
  }
}
