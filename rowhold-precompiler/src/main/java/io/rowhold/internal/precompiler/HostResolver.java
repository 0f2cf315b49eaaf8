package io.rowhold.internal.precompiler;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import io.rowhold.internal.sql.condition.Position;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the Java behind the host variables of one statement. */
final class HostResolver {
  private final JavaFile file;
  private final JavaNode place;
  private final JavaScope scope;
  private final Report report;

  HostResolver(JavaFile file, ExecSqlSite statement, Report report) {
    this.file = file;
    this.place = file.nodeAt(statement);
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
    JavaNode local = access.variable().local();
    if (local == null) {
      return false;
    }
    JavaNode reach = local.around().filter(node -> node.isAround(place)).findFirst().orElseThrow();
    Pattern use =
        Pattern.compile("(?<![\\w.$\"])" + Pattern.quote(access.expression()) + "(?![\\w$\"(])");
    return reach
        .all()
        .filter(node -> node.is(LambdaExpressionTree.class) || node.isMember())
        .filter(
            node ->
                !node.isAround(local) && node.start() >= local.end() && node.holds(node.start()))
        .anyMatch(
            node -> use.matcher(file.source().text()).region(node.start(), node.end()).find());
  }

  /** The record that this file declares under a type's name. */
  Optional<ClassTree> declarationOf(JavaType type) {
    return file.declarationOf(type, place).map(node -> (ClassTree) node.tree());
  }

  /** A field after {@code this}, {@code sqlca} or the name of a class. */
  private Optional<HostAccess> qualified(String owner, String name) {
    if (owner.equals("sqlca")) {
      return Optional.of(new HostAccess("sqlca()." + name, new JavaVariable(null, true, null)));
    }
    Optional<JavaNode> type =
        owner.equals("this")
            ? place.around().filter(node -> node.is(ClassTree.class)).findFirst()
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
    if (owner.type() != null && owner.type().element() != null && name.equals("length")) {
      return new HostAccess(direct, new JavaVariable(JavaType.INT, true, null));
    }
    JavaNode declared = file.declarationOf(owner.type(), place).orElse(null);
    ClassTree type = declared == null ? null : (ClassTree) declared.tree();
    JavaVariable field = declared == null ? null : scope.field(declared, name).orElse(null);
    if (type != null && field != null) {
      boolean generic = !type.getTypeParameters().isEmpty();
      return new HostAccess(
          type.getKind() == Tree.Kind.RECORD ? direct + "()" : direct,
          generic ? new JavaVariable(null, field.isFinal(), null) : field);
    }
    if (type != null
        && !hasAccessor(type, name)
        && !scope.inheritsUnseen(requireNonNull(declared), name, 0)) {
      report.error(
          position,
          type.getSimpleName()
              + " has no component, field or getter "
              + name
              + ". Check its spelling.");
      return null;
    }
    return new HostAccess(
        "ExecSql.member(" + owner.expression() + ", \"" + name + "\")",
        new JavaVariable(null, true, null));
  }

  private static boolean hasAccessor(ClassTree type, String name) {
    return type.getMembers().stream()
        .anyMatch(
            member ->
                member instanceof MethodTree method
                    && Stream.of("", "get", "is")
                        .anyMatch(
                            prefix -> method.getName().toString().equalsIgnoreCase(prefix + name)));
  }
}
