package io.rowhold.cli.program;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.cli.output.Console;
import io.rowhold.cli.output.Messages;
import io.rowhold.internal.frontend.execsql.ThreadSession;
import io.rowhold.internal.precompiler.Precompiler;
import io.rowhold.internal.precompiler.Transact;
import io.rowhold.internal.session.SessionRuntime;
import java.io.PrintWriter;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code .jsql} file that runs in this process. */
public final class Program {
  private final Path file;
  private final PrintWriter err;

  private final boolean ownsProcess;

  public Program(Path file, Console console) {
    this.file = file;
    this.err = console.err();
    this.ownsProcess = console.ownsProcess();
  }

  /**
   * Returns whether it ran to its end and left nothing uncommitted. With a locator, it starts
   * connected.
   */
  public boolean run(Transact transact, @Nullable String locator, List<String> arguments)
      throws SQLException {
    Method main = MainMethod.of(file, transact, err);
    if (main == null) {
      return false;
    }
    if (locator != null) {
      ThreadSession.current().connect(locator, null, new Properties(), false);
    }
    if (ownsProcess) {
      tellOfChangesAtExit();
    }
    Set<Thread> earlier = Thread.getAllStackTraces().keySet();
    boolean succeeded = invoke(main, arguments);
    if (ThreadSession.end()) {
      err.println(succeeded ? uncommitted() : Messages.ROLLED_BACK);
      succeeded = false;
    }
    awaitThreadsBut(earlier);
    return succeeded;
  }

  /**
   * A program that calls {@code System.exit} never comes back, and its changes would be lost in
   * silence.
   */
  private void tellOfChangesAtExit() {
    Thread main = Thread.currentThread();
    SessionRuntime session = ThreadSession.current();
    Runnable tell =
        () -> {
          // After Ctrl-C the thread may be in a statement, and asking its session would wait for
          // that.
          boolean exits =
              Stream.of(main.getStackTrace())
                  .anyMatch(frame -> frame.getClassName().equals(Runtime.class.getName()));
          if (exits && session.hasUncommittedChanges()) {
            err.println(uncommitted());
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(tell));
  }

  private String uncommitted() {
    return Messages.uncommitted(file.toString(), "program", "COMMIT");
  }

  private boolean invoke(Method main, List<String> arguments) {
    try {
      MainMethod.invoke(main, arguments);
      return true;
    } catch (ReflectiveOperationException | ExceptionInInitializerError e) {
      report(requireNonNullElse(e.getCause(), e));
      return false;
    } finally {
      System.out.flush();
    }
  }

  /** The trace leaves out the command's own calls, and for a failed statement Rowhold's too. */
  private void report(Throwable failure) {
    if (!(failure instanceof SQLException error)) {
      StackTraceElement[] trace = failure.getStackTrace();
      int end = trace.length;
      while (end > 0 && !isOwn(trace[end - 1])) {
        end--;
      }
      failure.setStackTrace(end == 0 ? trace : Arrays.copyOf(trace, end));
      failure.printStackTrace(err);
      return;
    }
    List<StackTraceElement> own = Stream.of(error.getStackTrace()).filter(this::isOwn).toList();
    err.println(
        file + (own.isEmpty() ? "" : ":" + own.get(0).getLineNumber()) + ": " + Messages.of(error));
    own.stream()
        .skip(1)
        .forEach(frame -> err.println("  called from " + file + ":" + frame.getLineNumber()));
  }

  private boolean isOwn(StackTraceElement frame) {
    String name = String.valueOf(file.getFileName());
    // An implicit class is compiled under the name of a Java file.
    return name.equals(frame.getFileName())
        || (name.replace(Precompiler.EXTENSION, ".java").equals(frame.getFileName())
            && !frame.getClassName().contains("."));
  }

  /** As Java does after main, before the command ends the process. */
  private static void awaitThreadsBut(Set<Thread> earlier) {
    while (!Thread.currentThread().isInterrupted()) {
      Optional<Thread> running =
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> !thread.isDaemon() && !earlier.contains(thread))
              .findAny();
      if (running.isEmpty()) {
        return;
      }
      try {
        running.get().join();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
