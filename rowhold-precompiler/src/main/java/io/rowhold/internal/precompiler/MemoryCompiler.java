package io.rowhold.internal.precompiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * Compiles generated Java under the name of its {@code .jsql} file, so that errors and stack traces
 * name that.
 */
public final class MemoryCompiler {
  private MemoryCompiler() {}

  /** The loader of the file's classes, or null if it has errors, which are then printed. */
  public static @Nullable ClassLoader compile(Path file, String java, PrintWriter err)
      throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();

    DiagnosticListener<JavaFileObject> listener =
        diagnostic -> {
          if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
            err.println(
                file
                    + ":"
                    + diagnostic.getLineNumber()
                    + ": error: "
                    + diagnostic.getMessage(Locale.ROOT));
          }
        };
    List<String> options =
        List.of(
            "-proc:none",
            "-g",
            "-classpath",
            System.getProperty("java.class.path"),
            "-sourcepath",
            "");
    try (Classes classes =
        new Classes(compiler.getStandardFileManager(listener, Locale.ROOT, UTF_8))) {
      boolean compiled =
          compiler
              .getTask(err, classes, listener, options, null, List.of(new SourceText(file, java)))
              .call();
      return compiled ? new Loader(classes.byName) : null;
    }
  }

  private static final class SourceText extends SimpleJavaFileObject {
    private final String text;

    SourceText(Path file, String text) {
      // The compiler names an implicit class after its file, and takes off no other extension.
      super(
          JavaSyntax.of(text).hasImplicitClass() ? asJava(file).toUri() : file.toUri(),
          Kind.SOURCE);
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind wanted) {
      return getName().endsWith("/" + simpleName + Precompiler.EXTENSION)
          || super.isNameCompatible(simpleName, wanted);
    }

    private static Path asJava(Path file) {
      return file.resolveSibling(
          String.valueOf(file.getFileName()).replace(Precompiler.EXTENSION, ".java"));
    }
  }

  private static final class Classes extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private final Map<String, ByteArrayOutputStream> byName = new HashMap<>();

    Classes(StandardJavaFileManager standard) {
      super(standard);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        JavaFileManager.Location location,
        String name,
        JavaFileObject.Kind kind,
        FileObject source) {
      return new SimpleJavaFileObject(source.toUri(), kind) {
        @Override
        public OutputStream openOutputStream() {
          return byName.compute(name, (unused, earlier) -> new ByteArrayOutputStream());
        }
      };
    }
  }

  private static final class Loader extends ClassLoader {
    private final Map<String, ByteArrayOutputStream> classes;

    Loader(Map<String, ByteArrayOutputStream> classes) {
      super(MemoryCompiler.class.getClassLoader());
      this.classes = classes;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      ByteArrayOutputStream code = classes.get(name);
      if (code == null) {
        throw new ClassNotFoundException(name);
      }
      return defineClass(name, code.toByteArray(), 0, code.size());
    }
  }
}
