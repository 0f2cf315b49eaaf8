package io.rowhold.internal.precompiler;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A Java type as it is written.
 *
 * @param name without annotations and type arguments
 * @param element null unless it is an array
 */
record JavaType(String name, String written, @Nullable JavaType element) {
  private static final Set<String> NUMBERS =
      Set.of("byte", "short", "int", "long", "char", "float", "double");

  static final JavaType INT = new JavaType("int", "int", null);

  /** Null for {@code var}, and where no type is written. */
  static @Nullable JavaType of(@Nullable Tree type) {
    if (type instanceof AnnotatedTypeTree annotated) {
      return of(annotated.getUnderlyingType());
    } else if (type instanceof ParameterizedTypeTree generic) {
      return new JavaType(requireNonNull(of(generic.getType())).name, generic.toString(), null);
    } else if (type instanceof ArrayTypeTree array) {
      JavaType element = of(array.getType());
      return element == null ? null : element.array();
    }
    return type == null || type.toString().equals("var")
        ? null
        : new JavaType(type.toString(), type.toString(), null);
  }

  JavaType array() {
    return new JavaType(name + "[]", written + "[]", this);
  }

  String simpleName() {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** What a field of this type starts with. */
  String initialValue() {
    return NUMBERS.contains(name) ? "0" : name.equals("boolean") ? "false" : "null";
  }

  @Override
  public String toString() {
    return written;
  }
}
