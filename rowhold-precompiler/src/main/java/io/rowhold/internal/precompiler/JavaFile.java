package io.rowhold.internal.precompiler;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.EmptyStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.VariableTree;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Java around a file's EXEC SQL statements. */
final class JavaFile {
  private final SourceFile source;
  private final JavaSyntax syntax;
  private final List<JavaNode> types;

  /** The blocks and empty statements, by their offsets. Some stand in for EXEC SQL. */
  private final Map<Integer, JavaNode> standIns = new HashMap<>();

  private JavaFile(SourceFile source, JavaSyntax syntax) {
    this.source = source;
    this.syntax = syntax;
    this.types = syntax.root().all().filter(node -> node.is(ClassTree.class)).toList();
    syntax
        .root()
        .all()
        .filter(node -> node.is(BlockTree.class) || node.is(EmptyStatementTree.class))
        .forEach(node -> standIns.put(node.start(), node));
  }

  /** Null if it has mistakes, which are then in the report. */
  static @Nullable JavaFile parse(SourceFile source, String java, Report report) {
    JavaSyntax syntax = JavaSyntax.of(java);
    for (JavaSyntax.Mistake mistake : syntax.mistakes()) {
      report.error(
          source.position(mistake.offset()),
          "This is not valid in Java "
              + Runtime.version().feature()
              + ": "
              + mistake.message()
              + ".");
    }
    return syntax.mistakes().isEmpty() ? new JavaFile(source, syntax) : null;
  }

  SourceFile source() {
    return source;
  }

  JavaNode root() {
    return syntax.root();
  }

  CompilationUnitTree unit() {
    return (CompilationUnitTree) root().tree();
  }

  /** That of its package, under a source root. */
  String folder() {
    return unit().getPackageName() == null
        ? ""
        : unit().getPackageName().toString().replace('.', '/');
  }

  /** The Java expression for the file's first class. */
  String ownClass() {
    return syntax.hasImplicitClass()
        ? "java.lang.invoke.MethodHandles.lookup().lookupClass().getNestHost()"
        : ((ClassTree) types.get(0).tree()).getSimpleName() + ".class";
  }

  /** What stands in for a statement, or else the innermost class around it, or else the root. */
  JavaNode nodeAt(ExecSqlSite statement) {
    JavaNode standIn = standIns.get(statement.start());
    return standIn != null
        ? standIn
        : types.stream()
            .filter(type -> type.holds(statement.start()))
            .reduce((outer, inner) -> inner)
            .orElse(root());
  }

  /** Whether Java allows a statement at the place of an EXEC SQL one. */
  boolean isInCode(ExecSqlSite statement) {
    JavaNode node = standIns.get(statement.start());
    return node != null && !node.parent().is(ClassTree.class) && !node.parent().equals(root());
  }

  /** The class, record or the like that this file declares under a type's name. */
  Optional<JavaNode> declarationOf(@Nullable JavaType type, JavaNode user) {
    return type == null ? Optional.empty() : typeNamed(type.simpleName(), user);
  }

  /** Of several with one name, the nearest to the node that uses it. */
  Optional<JavaNode> typeNamed(String name, JavaNode user) {
    return types.stream()
        .filter(type -> ((ClassTree) type.tree()).getSimpleName().contentEquals(name))
        .min(
            Comparator.comparingLong(
                type -> user.around().takeWhile(node -> !node.isAround(type)).count()));
  }

  /** A name that nothing in the file has. */
  String freeName(String wanted) {
    Set<String> taken = new HashSet<>();
    root()
        .all()
        .map(JavaNode::tree)
        .forEach(
            tree -> {
              if (tree instanceof IdentifierTree use) {
                taken.add(use.getName().toString());
              } else if (tree instanceof VariableTree variable) {
                taken.add(variable.getName().toString());
              }
            });
    return Stream.iterate(wanted, name -> name + "_")
        .filter(name -> !taken.contains(name))
        .findFirst()
        .orElseThrow();
  }
}
