package io.rowhold.internal.precompiler;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithTypeParameters;
import com.github.javaparser.ast.type.ArrayType;
import com.github.javaparser.ast.type.PrimitiveType;
import com.github.javaparser.ast.type.Type;
import io.rowhold.internal.sql.condition.Position;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the Java behind the host variables of one statement. */
final class HostResolver {
  private final JavaFile file;
  private final Node place;
  private final JavaScope scope;
  private final Report report;

  HostResolver(JavaFile file, ExecSqlSite statement, Report report) {
    this.file = file;
    this.place = file.nodeAt(statement.start());
    this.scope = new JavaScope(file, place);
    this.report = report;
  }

  /**
   * Null if there is no such variable, which is then in the report.
   *
   * @param where completes "There is no variable :x"
   */
  @Nullable HostAccess resolve(String name, Position position, String where) {
    List<String> path = List.of(name.split("\\.", -1));
    String first = path.get(0);
    Optional<HostAccess> access =
        scope.find(first).map(variable -> new HostAccess(first, variable));
    int used = 1;
    if (access.isEmpty() && path.size() > 1) {
      access = qualified(first, path.get(1));
      used = access.isPresent() ? 2 : 1;
    }
    if (access.isEmpty() && scope.mayComeFromElsewhere(first)) {
      access = Optional.of(new HostAccess(first, JavaVariable.unseen(first)));
    }
    if (access.isEmpty()) {
      report.error(
          position,
          "There is no Java variable "
              + name
              + " "
              + where
              + ". Check its spelling and case, or declare it above.");
      return null;
    }
    HostAccess found = access.get();
    for (String part : path.subList(used, path.size())) {
      found = found == null ? null : member(found, part, position);
    }
    return found;
  }

  /**
   * Whether Java lets the statement assign the variable. Java forbids that for a local which a
   * lambda or an inner class uses.
   */
  boolean isCaptured(HostAccess access) {
    Node local = access.variable().local();
    if (local == null) {
      return false;
    }
    Node reach =
        JavaFile.around(local).stream()
            .filter(node -> node.isAncestorOf(place))
            .findFirst()
            .orElseThrow();
    Pattern use =
        Pattern.compile("(?<![\\w.$\"])" + Pattern.quote(access.expression()) + "(?![\\w$\"(])");
    SourceFile source = file.source();
    return reach.stream()
        .filter(node -> node instanceof LambdaExpr || node instanceof BodyDeclaration)
        .filter(node -> !node.isAncestorOf(local) && source.start(node) >= source.end(local))
        .anyMatch(
            node -> use.matcher(source.text()).region(source.start(node), source.end(node)).find());
  }

  /** The record that this file declares under a type's name. */
  Optional<TypeDeclaration<?>> declarationOf(Type type) {
    return file.declarationOf(type, place);
  }

  /** A field after {@code this}, {@code sqlca} or the name of a class. */
  private Optional<HostAccess> qualified(String owner, String name) {
    if (owner.equals("sqlca")) {
      return Optional.of(new HostAccess("sqlca()." + name, new JavaVariable(null, true, null)));
    }
    Optional<? extends Node> type =
        owner.equals("this")
            ? JavaFile.around(place).stream()
                .filter(BodyDeclaration.class::isInstance)
                .findFirst()
                .flatMap(Node::getParentNode)
            : file.typeNamed(owner, place);
    Optional<JavaVariable> field = type.flatMap(found -> scope.field(found, name));
    boolean elsewhere =
        type.map(found -> scope.inheritsUnseen(found, name, 0))
            .orElse(Character.isUpperCase(owner.charAt(0)));
    return field
        .or(() -> elsewhere ? Optional.of(JavaVariable.unseen(name)) : Optional.empty())
        .map(variable -> new HostAccess(owner + "." + name, variable));
  }

  private @Nullable HostAccess member(HostAccess owner, String name, Position position) {
    String direct = owner.expression() + "." + name;
    if (owner.type() instanceof ArrayType && name.equals("length")) {
      return new HostAccess(direct, new JavaVariable(PrimitiveType.intType(), true, null));
    }
    TypeDeclaration<?> type = file.declarationOf(owner.type(), place).orElse(null);
    JavaVariable field = type == null ? null : scope.field(type, name).orElse(null);
    if (type != null && field != null) {
      boolean generic =
          type instanceof NodeWithTypeParameters<?> parameterized && parameterized.isGeneric();
      return new HostAccess(
          type.isRecordDeclaration() ? direct + "()" : direct,
          generic ? new JavaVariable(null, field.isFinal(), null) : field);
    }
    if (type != null && !hasAccessor(type, name) && !scope.inheritsUnseen(type, name, 0)) {
      report.error(
          position,
          type.getNameAsString()
              + " has no component, field or getter "
              + name
              + ". Check its spelling.");
      return null;
    }
    return new HostAccess(
        "ExecSql.member(" + owner.expression() + ", \"" + name + "\")",
        new JavaVariable(null, true, null));
  }

  private static boolean hasAccessor(TypeDeclaration<?> type, String name) {
    return type.getMethods().stream()
        .anyMatch(
            method ->
                Stream.of("", "get", "is")
                    .anyMatch(prefix -> method.getNameAsString().equalsIgnoreCase(prefix + name)));
  }
}
