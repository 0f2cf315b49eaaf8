package io.rowhold.internal.precompiler;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import java.util.Optional;
import java.util.stream.Stream;

/** The variables that Java lets one place in a file see. */
final class JavaScope {
  private static final int MOST_SUPERTYPES = 20;

  private final JavaFile file;
  private final JavaNode place;

  JavaScope(JavaFile file, JavaNode place) {
    this.file = file;
    this.place = place;
  }

  /** A variable that the file itself declares. */
  Optional<JavaVariable> find(String name) {
    JavaNode inner = place;
    for (JavaNode outer : place.around().toList()) {
      Optional<JavaVariable> found =
          outer.is(ClassTree.class)
              ? field(outer, name)
              : locals(inner)
                  .filter(node -> isNamed(node.tree(), name))
                  .findFirst()
                  .map(JavaVariable::ofLocal);
      if (found.isPresent()) {
        return found;
      }
      inner = outer;
    }
    return Optional.empty();
  }

  /** A field of a class of this file, or of its supertypes here. */
  Optional<JavaVariable> field(JavaNode owner, String name) {
    return field(owner, name, 0);
  }

  /**
   * Whether another file may declare a variable of this name, in a supertype or for a static
   * import.
   */
  boolean mayComeFromElsewhere(String name) {
    return file.unit().getImports().stream()
            .anyMatch(
                each ->
                    each.isStatic()
                        && each.getQualifiedIdentifier() instanceof MemberSelectTree member
                        && (member.getIdentifier().contentEquals("*")
                            || member.getIdentifier().contentEquals(name)))
        || place
            .around()
            .anyMatch(owner -> owner.is(ClassTree.class) && inheritsUnseen(owner, name, 0));
  }

  /** An interface has only constants, so it is no excuse for a misspelt variable. */
  boolean inheritsUnseen(JavaNode owner, String name, int depth) {
    return depth < MOST_SUPERTYPES
        && supertypes(owner, JavaVariable.unseen(name).isFinal())
            .anyMatch(
                parent ->
                    file.declarationOf(parent, owner)
                        .map(seen -> inheritsUnseen(seen, name, depth + 1))
                        .orElse(true));
  }

  /** The declarations that a node sees among the parts of its parent. */
  private static Stream<JavaNode> locals(JavaNode inner) {
    JavaNode outer = inner.parent();
    boolean inCatchOrFinally =
        outer.tree() instanceof TryTree attempt
            && (inner.is(CatchTree.class) || inner.isOf(attempt.getFinallyBlock()));
    if (inCatchOrFinally || outer.is(CompilationUnitTree.class)) {
      return Stream.empty();
    }
    boolean inElse = outer.tree() instanceof IfTree choice && inner.isOf(choice.getElseStatement());
    return inner.earlier().stream().flatMap(node -> declaredBy(node, inElse));
  }

  /**
   * The variable of an instanceof holds inside its statement, or after an if that leaves when there
   * is no match.
   */
  private static Stream<JavaNode> declaredBy(JavaNode node, boolean inElse) {
    if (node.is(VariableTree.class)) {
      return Stream.of(node);
    } else if (node.is(CaseTree.class)) {
      return node.children().stream().filter(child -> child.is(VariableTree.class));
    } else if (node.is(IfTree.class) || node.is(WhileLoopTree.class)) {
      return patterns(node.children().get(0), true);
    }
    return node.is(StatementTree.class) || node.is(CatchTree.class)
        ? Stream.empty()
        : patterns(node, inElse);
  }

  /** The variables that have matched if a condition is true, or else if it is false. */
  private static Stream<JavaNode> patterns(JavaNode condition, boolean ifFalse) {
    return condition
        .all()
        .filter(node -> node.parent().is(BindingPatternTree.class) && node.is(VariableTree.class))
        .filter(
            node ->
                ifFalse
                    == (node.around()
                                .takeWhile(outer -> !outer.equals(condition.parent()))
                                .filter(
                                    outer -> outer.tree().getKind() == Tree.Kind.LOGICAL_COMPLEMENT)
                                .count()
                            % 2
                        == 1));
  }

  private Optional<JavaVariable> field(JavaNode owner, String name, int depth) {
    ClassTree type = (ClassTree) owner.tree();
    for (Tree member : type.getMembers()) {
      if (isNamed(member, name)) {
        return Optional.of(JavaVariable.ofField((VariableTree) member, type));
      }
    }
    return depth == MOST_SUPERTYPES
        ? Optional.empty()
        : supertypes(owner, true)
            .flatMap(parent -> file.declarationOf(parent, owner).stream())
            .flatMap(parent -> field(parent, name, depth + 1).stream())
            .findFirst();
  }

  private static boolean isNamed(Tree tree, String name) {
    return tree instanceof VariableTree variable && variable.getName().contentEquals(name);
  }

  private static Stream<JavaType> supertypes(JavaNode owner, boolean withInterfaces) {
    ClassTree type = (ClassTree) owner.tree();
    Tree extended =
        owner.parent().tree() instanceof NewClassTree creation
            ? creation.getIdentifier()
            : type.getExtendsClause();
    return Stream.<Tree>concat(
            Stream.ofNullable(extended),
            withInterfaces ? type.getImplementsClause().stream() : Stream.empty())
        .flatMap(parent -> Stream.ofNullable(JavaType.of(parent)));
  }
}
