package io.rowhold.internal.precompiler;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.Problem;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.InitializerDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.SimpleName;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.EmptyStmt;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.Type;
import io.rowhold.internal.sql.condition.Position;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Java around a file's EXEC SQL statements. */
final class JavaFile {
  private final SourceFile source;
  private final CompilationUnit unit;

  private JavaFile(SourceFile source, CompilationUnit unit) {
    this.source = source;
    this.unit = unit;
  }

  /** Null if it has mistakes, which are then in the report. */
  static @Nullable JavaFile parse(SourceFile source, String java, Report report) {
    ParserConfiguration configuration =
        new ParserConfiguration()
            .setLanguageLevel(ParserConfiguration.LanguageLevel.JAVA_21)
            .setAttributeComments(false)
            .setTabSize(1);
    ParseResult<CompilationUnit> result = new JavaParser(configuration).parse(java);
    result.getProblems().forEach(problem -> report.error(placeOf(problem), describe(problem)));
    return result.isSuccessful() ? new JavaFile(source, result.getResult().orElseThrow()) : null;
  }

  private static Position placeOf(Problem problem) {
    // The lexer gives its place only in words.
    Matcher lexical =
        Pattern.compile("at line (\\d+), column (\\d+)").matcher(problem.getMessage());
    return problem
        .getLocation()
        .flatMap(location -> location.getBegin().getRange())
        .map(range -> new Position(range.begin.line, range.begin.column))
        .orElseGet(
            () ->
                lexical.find()
                    ? new Position(
                        Integer.parseInt(lexical.group(1)), Integer.parseInt(lexical.group(2)))
                    : Position.START);
  }

  private static String describe(Problem problem) {
    String message = problem.getMessage();
    int choices = message.indexOf(", expected one of");
    return "The Java is not valid here, or just after. "
        + (choices < 0 ? message : message.substring(0, choices) + ".").replace('\n', ' ');
  }

  SourceFile source() {
    return source;
  }

  CompilationUnit unit() {
    return unit;
  }

  /** The innermost node that holds an offset. */
  Node nodeAt(int offset) {
    Node node = unit;
    Optional<Node> inner = Optional.of(node);
    while (inner.isPresent()) {
      node = inner.get();
      inner = node.getChildNodes().stream().filter(child -> holds(child, offset)).findFirst();
    }
    return node;
  }

  boolean holds(Node node, int offset) {
    return node.getRange().isPresent() && source.start(node) <= offset && offset < source.end(node);
  }

  /** Whether Java allows a statement at the place of an EXEC SQL one. */
  boolean isInCode(ExecSqlSite statement) {
    Node node = nodeAt(statement.start());
    return node instanceof EmptyStmt
        || (node instanceof BlockStmt
            && !(node.getParentNode().orElseThrow() instanceof InitializerDeclaration));
  }

  /** The nodes around one, from the inside out. */
  static List<Node> around(Node node) {
    return node.stream(Node.TreeTraversal.PARENTS).toList();
  }

  /** The class, record or the like that this file declares under a type's name. */
  Optional<TypeDeclaration<?>> declarationOf(@Nullable Type type, Node user) {
    return type instanceof ClassOrInterfaceType named
        ? typeNamed(named.getNameAsString(), user)
        : Optional.empty();
  }

  /** Of several with one name, the nearest to the node that uses it. */
  Optional<TypeDeclaration<?>> typeNamed(String name, Node user) {
    List<Node> around = around(user);
    return unit.stream()
        .<TypeDeclaration<?>>mapMulti(
            (node, types) -> {
              if (node instanceof TypeDeclaration<?> type && type.getNameAsString().equals(name)) {
                types.accept(type);
              }
            })
        .min(
            Comparator.comparingLong(
                type -> around.stream().takeWhile(node -> !node.isAncestorOf(type)).count()));
  }

  /** A name that nothing in the file has. */
  String freeName(String wanted) {
    Set<String> taken =
        unit.findAll(SimpleName.class).stream()
            .map(SimpleName::getIdentifier)
            .collect(Collectors.toSet());
    return Stream.iterate(wanted, name -> name + "_")
        .filter(name -> !taken.contains(name))
        .findFirst()
        .orElseThrow();
  }
}
