package io.rowhold.internal.precompiler;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A tree of the Java compiler's, with its place in the text and among the other trees. */
final class JavaNode {
  private final Tree tree;
  private final @Nullable JavaNode parent;
  private final List<JavaNode> children = new ArrayList<>();
  private final int start;
  private final int end;

  private JavaNode(
      Tree tree, @Nullable JavaNode parent, CompilationUnitTree unit, SourcePositions positions) {
    this.tree = tree;
    this.parent = parent;
    this.start = (int) positions.getStartPosition(unit, tree);
    this.end = (int) positions.getEndPosition(unit, tree);
  }

  static JavaNode of(CompilationUnitTree unit, SourcePositions positions) {
    JavaNode root = new JavaNode(unit, null, unit, positions);
    unit.accept(
        new TreeScanner<@Nullable Void, JavaNode>() {
          @Override
          public @Nullable Void scan(@Nullable Tree tree, JavaNode outer) {
            if (tree == null) {
              return null;
            }
            JavaNode node = new JavaNode(tree, outer, unit, positions);
            outer.children.add(node);
            return super.scan(tree, node);
          }
        },
        root);
    return root;
  }

  Tree tree() {
    return tree;
  }

  boolean is(Class<? extends Tree> kind) {
    return kind.isInstance(tree);
  }

  /** Whether it stands for that very tree. */
  boolean isOf(@Nullable Tree other) {
    return tree.equals(other);
  }

  /** Not for the root. */
  JavaNode parent() {
    return requireNonNull(parent);
  }

  /** In the order of the text. */
  List<JavaNode> children() {
    return children;
  }

  /** Its parent's children that come before it. */
  List<JavaNode> earlier() {
    return parent().children.subList(0, parent().children.indexOf(this));
  }

  int start() {
    return start;
  }

  /** The offset after it, or a negative number if the compiler has made it up. */
  int end() {
    return end;
  }

  boolean holds(int offset) {
    return start <= offset && offset < end;
  }

  /** The nodes around it, from the inside out. */
  Stream<JavaNode> around() {
    return Stream.iterate(parent, Objects::nonNull, node -> node.parent);
  }

  boolean isAround(JavaNode other) {
    return other.around().anyMatch(this::equals);
  }

  /** Itself and all inside it. */
  Stream<JavaNode> all() {
    List<JavaNode> all = new ArrayList<>(List.of(this));
    for (int i = 0; i < all.size(); i++) {
      all.addAll(all.get(i).children);
    }
    return all.stream();
  }

  /** Whether it is a field, a method, an initializer or a type inside a class. */
  boolean isMember() {
    return parent != null
        && parent.tree instanceof ClassTree type
        && type.getMembers().contains(tree);
  }
}
