package io.rowhold.execsql;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.frontend.execsql.ThreadSession;
import io.rowhold.internal.precompiler.MemoryCompiler;
import io.rowhold.internal.precompiler.Precompiler;
import io.rowhold.internal.precompiler.Transact;
import io.rowhold.internal.precompiler.Translation;
import io.rowhold.testing.Environments;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Precompiles, compiles and runs the body of a method. It is connected to {@code db}, and {@code
 * say} notes a line.
 */
final class Programs {
  /** On one line, so that the body's lines keep their numbers. */
  private static final String HEAD =
      "import io.rowhold.Session; import java.math.*; import java.sql.*; import java.time.*; import java.util.*;"
          + " public class P { static StringBuilder said;"
          + " static void say(Object... parts) { said.append(String.join(\" \", Arrays.stream(parts).map(String::valueOf).toList())).append('\\n'); }"
          + " public static void run(String db, StringBuilder into) throws Exception { said = into; EXEC SQL CONNECT TO :db AS 'main'; ";

  private static final Map<String, ClassLoader> COMPILED = new ConcurrentHashMap<>();

  private Programs() {}

  static Translation translate(String body, String members) {
    return Precompiler.translate("P.jsql", HEAD + body + "}\n" + members + "}\n", Transact.ANSI);
  }

  static String run(Environments environments, String body) throws Exception {
    return run(environments, body, "");
  }

  /** Returns what the program said. */
  static String run(Environments environments, String body, String members) throws Exception {
    ClassLoader loader =
        COMPILED.computeIfAbsent(body + members, unused -> compile(translate(body, members)));
    StringBuilder said = new StringBuilder();
    try {
      loader
          .loadClass("P")
          .getMethod("run", String.class, StringBuilder.class)
          .invoke(null, environments.locator(), said);
    } catch (InvocationTargetException e) {
      throw (Exception) e.getCause();
    } finally {
      ThreadSession.end();
    }
    return said.toString();
  }

  private static ClassLoader compile(Translation translation) {
    assertThat(translation.java()).as(translation.findings().toString()).isNotNull();
    StringWriter errors = new StringWriter();
    try {
      ClassLoader loader =
          MemoryCompiler.compile(
              Path.of("P.jsql"), translation.java(), new PrintWriter(errors, true));
      assertThat(loader).as(errors.toString()).isNotNull();
      return loader;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
