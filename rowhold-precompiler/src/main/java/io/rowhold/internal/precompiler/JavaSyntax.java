package io.rowhold.internal.precompiler;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Java as the running JDK's own compiler reads it, so that each new release is understood. No name
 * is resolved.
 */
record JavaSyntax(JavaNode root, List<Mistake> mistakes) {
  record Mistake(int offset, String message) {}

  static JavaSyntax of(String java) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    JavaFileObject file =
        new SimpleJavaFileObject(URI.create("string:///Source.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return java;
          }
        };
    // Whether the build allows previews is for its own compiler to say.
    List<String> options =
        List.of(
            "-proc:none",
            "--enable-preview",
            "-source",
            Integer.toString(Runtime.version().feature()));
    try (var files =
        compiler.getStandardFileManager(diagnostics, Locale.ROOT, StandardCharsets.UTF_8)) {
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  Writer.nullWriter(), files, diagnostics, options, null, List.of(file));
      CompilationUnitTree unit = task.parse().iterator().next();
      return new JavaSyntax(
          JavaNode.of(unit, Trees.instance(task).getSourcePositions()),
          diagnostics.getDiagnostics().stream()
              .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
              .map(
                  each ->
                      new Mistake(
                          (int) Math.max(0, each.getPosition()),
                          each.getMessage(Locale.ROOT).lines().findFirst().orElse("")))
              .toList());
    } catch (IOException impossible) {
      throw new AssertionError(impossible);
    }
  }

  /** Whether its methods stand in no class, so that the compiler names one after the file. */
  boolean hasImplicitClass() {
    return root.children().stream()
        .filter(type -> type.is(ClassTree.class))
        .anyMatch(
            type ->
                type.children().stream()
                    .anyMatch(member -> member.is(MethodTree.class) && type.end() < member.end()));
  }
}
