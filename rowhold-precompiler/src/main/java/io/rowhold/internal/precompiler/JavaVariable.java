package io.rowhold.internal.precompiler;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import java.util.Locale;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * A Java variable, as the precompiler sees it.
 *
 * @param type null if only the compiler knows it
 * @param local the declaration of a local variable or parameter, else null
 */
record JavaVariable(@Nullable JavaType type, boolean isFinal, @Nullable JavaNode local) {
  static JavaVariable ofLocal(JavaNode declaration) {
    VariableTree variable = (VariableTree) declaration.tree();
    JavaType written = JavaType.of(variable.getType());
    return new JavaVariable(
        written == null ? evidentType(variable.getInitializer()) : written,
        saysFinal(variable) || declaration.parent().is(TryTree.class),
        declaration);
  }

  static JavaVariable ofField(VariableTree field, ClassTree owner) {
    return new JavaVariable(
        JavaType.of(field.getType()),
        saysFinal(field) || owner.getKind() == Tree.Kind.INTERFACE || isComponent(field, owner),
        null);
  }

  /** The compiler gives a record's components as its only fields that are not static. */
  static boolean isComponent(Tree member, ClassTree owner) {
    return owner.getKind() == Tree.Kind.RECORD
        && member instanceof VariableTree field
        && !field.getModifiers().getFlags().contains(Modifier.STATIC);
  }

  /** One that another file may declare. By custom, a name with no small letter is a constant's. */
  static JavaVariable unseen(String name) {
    return new JavaVariable(null, name.equals(name.toUpperCase(Locale.ROOT)), null);
  }

  private static boolean saysFinal(VariableTree variable) {
    return variable.getModifiers().getFlags().contains(Modifier.FINAL);
  }

  private static @Nullable JavaType evidentType(@Nullable Tree initializer) {
    if (initializer instanceof NewClassTree creation) {
      return JavaType.of(creation.getIdentifier());
    } else if (!(initializer instanceof NewArrayTree)) {
      return null;
    }
    NewArrayTree creation = (NewArrayTree) initializer;
    JavaType type = JavaType.of(creation.getType());
    for (int i = 0; type != null && i < Math.max(1, creation.getDimensions().size()); i++) {
      type = type.array();
    }
    return type;
  }
}
