package io.rowhold.internal.precompiler;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.PackageTree;
import com.sun.source.tree.VariableTree;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the Java for EXEC SQL statements, each on the lines that it had. */
final class JavaWriter {
  static final String IMPORTS = "import io.rowhold.ExecSql; import static io.rowhold.Sqlca.sqlca;";

  private final JavaFile file;
  private final SourceFile source;
  private final Transact transact;
  private final String local;

  JavaWriter(JavaFile file, Transact transact) {
    this.file = file;
    this.source = file.source();
    this.transact = transact;
    this.local = file.freeName("exec");
  }

  /**
   * Brings the runtime and {@code sqlca} into scope. It becomes a call, since each thread has its
   * own.
   */
  void prelude(String notice) {
    Optional<JavaNode> named =
        file.root().children().stream().filter(node -> node.is(PackageTree.class)).findFirst();
    source.insert(0, notice + " " + (named.isPresent() ? "" : IMPORTS + " "));
    named.ifPresent(declaration -> source.insert(declaration.end(), " " + IMPORTS));
    for (JavaNode name : file.root().all().filter(JavaWriter::namesSqlca).toList()) {
      if (new JavaScope(file, name).find("sqlca").isEmpty()) {
        source.insert(name.end(), "()");
      }
    }
  }

  private static boolean namesSqlca(JavaNode node) {
    return node.tree() instanceof IdentifierTree name
        && name.getName().contentEquals("sqlca")
        && !(node.parent().tree() instanceof MethodInvocationTree call
            && node.isOf(call.getMethodSelect()));
  }

  /** Leaves a statement that doesn't run as a comment. */
  void comment(ExecSqlSite statement) {
    JavaNode node = file.nodeAt(statement);
    boolean needsStatement =
        file.isInCode(statement)
            && !node.parent().is(BlockTree.class)
            && !node.parent().is(CaseTree.class);
    String text =
        source
            .text()
            .substring(statement.start(), statement.end())
            .replace("*/", "* /")
            .replace("\\u", "\\ u");
    source.replace(
        statement.start(), statement.end(), "/* " + text + " */" + (needsStatement ? " {}" : ""));
  }

  void explain(ExecSqlSite statement, HostAccess target) {
    initialize(target);
    String lines = "\n".repeat(lineBreaks(statement.start(), statement.end()));
    source.replace(
        statement.start(), statement.end(), target.expression() + " = sqlca().explain();" + lines);
  }

  /** The argument of {@code cursor} for an OPEN. */
  static String cursor(ExecSqlSite declaration, boolean written) {
    return ".cursor(" + literal(String.join("\n", lines(declaration))) + ", " + written + ")";
  }

  /**
   * The call opens on the statement's first line, since that is the line which a stack trace gives.
   *
   * @param settings calls that come before those for the variables
   */
  void statement(ExecSqlSite statement, String settings, HostBindings bindings, String reactions) {
    StringBuilder call = new StringBuilder("new ExecSql(" + file.ownClass() + ")");
    call.append(transact == Transact.BTET ? ".btet()" : "").append(settings);
    bindings
        .inputs()
        .forEach(
            (name, access) ->
                call.append(".in(" + literal(name) + ", " + access.expression() + ")"));
    bindings
        .outputs()
        .forEach(
            (name, access) ->
                call.append(".out(" + literal(name) + ", " + access.classExpression() + ")"));
    String run = ".run(" + text(statement) + ");";
    StringJoiner block = new StringJoiner(" ", "{ ", " }");
    block.add(
        bindings.outputs().isEmpty()
            ? call + run
            : "var " + local + " = " + call + "; " + local + run);
    bindings
        .outputs()
        .forEach(
            (name, access) -> {
              initialize(access);
              block.add(
                  access.expression()
                      + " = "
                      + local
                      + ".value("
                      + literal(name)
                      + ", "
                      + access.expression()
                      + ");");
            });
    if (!reactions.isEmpty()) {
      block.add(reactions);
    }
    source.replace(statement.start(), statement.end(), block.toString());
  }

  /** With no row a target keeps its value, so Java demands that it has one. */
  private void initialize(HostAccess target) {
    JavaNode declared = target.variable().local();
    if (declared != null
        && ((VariableTree) declared.tree()).getInitializer() == null
        && (declared.parent().is(BlockTree.class)
            || declared.parent().is(CaseTree.class)
            || declared.parent().is(ForLoopTree.class))) {
      // A declaration may end after its comma or semicolon.
      int end =
          declared.end() - (",;".indexOf(source.text().charAt(declared.end() - 1)) < 0 ? 0 : 1);
      source.insert(end, " = " + requireNonNull(target.type()).initialValue());
    }
  }

  private String text(ExecSqlSite statement) {
    String indent = "\n" + " ".repeat(statement.position().column() + 3);
    List<String> lines = lines(statement);
    return indent.repeat(lineBreaks(statement.start(), statement.sqlStart()))
        + IntStream.range(0, lines.size())
            .mapToObj(i -> literal(lines.get(i) + (i + 1 < lines.size() ? "\n" : "")))
            .collect(joining(indent + "+ "));
  }

  private static List<String> lines(ExecSqlSite statement) {
    return Stream.of(statement.sql().split("\n", -1))
        .map(line -> statement.syntax().keepsLayout() ? line : line.strip())
        .toList();
  }

  private int lineBreaks(int start, int end) {
    return source.position(end).line() - source.position(start).line();
  }

  private static String literal(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }
}
