package io.rowhold.cli.program;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.precompiler.MemoryCompiler;
import io.rowhold.internal.precompiler.Precompiler;
import io.rowhold.internal.precompiler.Transact;
import io.rowhold.internal.precompiler.Translation;
import io.rowhold.internal.support.text.TextFiles;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@code .jsql} file in memory. Its main method is in the class that it is named after.
 */
final class MainMethod {
  private MainMethod() {}

  /** Null if the file has mistakes, which are then printed. */
  static @Nullable Method of(Path file, Transact transact, PrintWriter err) {
    try {
      Translation translation = Precompiler.translate(file, transact);
      translation.findings().forEach(finding -> err.println(finding.in(file)));
      ClassLoader loader =
          translation.java() == null ? null : MemoryCompiler.compile(file, translation.java(), err);
      if (loader == null) {
        return null;
      }
      String path = requireNonNull(translation.path()).toString();
      String name = path.substring(0, path.lastIndexOf('.')).replace(File.separatorChar, '.');
      Method main = find(loader, name);
      if (main == null) {
        err.println(
            file
                + ": error: There is nothing to run. Give the class "
                + name
                + " a public static void main(String[] args).");
      }
      return main;
    } catch (IOException e) {
      err.println(file + ": error: It can't be read: " + TextFiles.reason(e) + ".");
      return null;
    }
  }

  private static @Nullable Method find(ClassLoader loader, String className) {
    try {
      Class<?> type = loader.loadClass(className);
      Method main =
          Stream.concat(Stream.of(type.getMethods()), Stream.of(type.getDeclaredMethods()))
              .filter(MainMethod::isMain)
              .max(Comparator.comparingInt(Method::getParameterCount))
              .orElse(null);
      if (main != null) {
        main.setAccessible(true);
      }
      return main;
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  static void invoke(Method main, List<String> arguments) throws ReflectiveOperationException {
    Object instance = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = main.getDeclaringClass().getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    main.invoke(
        instance,
        main.getParameterCount() == 0
            ? new Object[0]
            : new Object[] {arguments.toArray(String[]::new)});
  }

  /** From Java 25 on it needs no parameter, and needn't be public or static. */
  private static boolean isMain(Method method) {
    int modifiers = method.getModifiers();
    boolean takesArguments =
        Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
    return method.getName().equals("main")
        && (Runtime.version().feature() >= 25
            ? !Modifier.isPrivate(modifiers) && (takesArguments || method.getParameterCount() == 0)
            : Modifier.isPublic(modifiers) && Modifier.isStatic(modifiers) && takesArguments);
  }
}
