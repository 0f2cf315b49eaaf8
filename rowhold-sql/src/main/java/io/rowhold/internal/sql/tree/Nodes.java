package io.rowhold.internal.sql.tree;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds and replaces the parts of any tree, whatever its kind of statement. */
public final class Nodes {
  private static final ClassValue<RecordComponent[]> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
          RecordComponent[] components = type.getRecordComponents();
          // A check of access at each call would take longer than the call.
          Stream.of(components).forEach(component -> component.getAccessor().trySetAccessible());
          return components;
        }
      };

  private Nodes() {}

  /** The nodes of a class at or below the root, parents first. */
  public static <T> List<T> find(Object root, Class<T> wanted) {
    return find(root, wanted, node -> true);
  }

  /** The same, but looks only inside the nodes that pass the test. */
  public static <T> List<T> find(Object root, Class<T> wanted, Predicate<Object> enters) {
    List<T> found = new ArrayList<>();
    collect(root, wanted, enters, found);
    return found;
  }

  /** The functions that a tree calls, each once, with the position of its first call. */
  public static Set<QualifiedName> functions(Object root) {
    Set<QualifiedName> functions = new LinkedHashSet<>();
    for (Expression node : find(root, Expression.class)) {
      if (node instanceof Expression.Call call) {
        functions.add(call.function());
      } else if (node instanceof Expression.Aggregate aggregate) {
        functions.add(aggregate.function());
      }
    }
    return functions;
  }

  /** A copy of a tree with each node that equals one replaced by another. */
  public static Object replace(Object root, Object old, Object replacement) {
    return rewrite(root, node -> node.equals(old) ? replacement : null);
  }

  /** A copy of a tree with each node replaced for which the function doesn't give null. */
  public static Object rewrite(Object root, Function<Object, @Nullable Object> replacements) {
    Object replacement = replacements.apply(root);
    if (replacement != null) {
      return replacement;
    } else if (root instanceof List<?> list) {
      return mapItems(list, item -> rewrite(item, replacements));
    }
    return root instanceof Record ? mapParts(root, part -> rewrite(part, replacements)) : root;
  }

  /** A stream would take nine frames of the stack at each level of a deep statement. */
  static Object mapItems(List<?> list, UnaryOperator<Object> replacement) {
    List<Object> items = new ArrayList<>(list.size());
    boolean changed = false;
    for (Object item : list) {
      Object replaced = replacement.apply(item);
      items.add(replaced);
      changed |= replaced != item;
    }
    return changed ? Collections.unmodifiableList(items) : list;
  }

  /** A copy of a record with each of its parts replaced. It is the same one if they all stay. */
  static Object mapParts(Object root, UnaryOperator<Object> replacement) {
    RecordComponent[] components = COMPONENTS.get(root.getClass());
    @Nullable Object[] parts = new Object[components.length];
    boolean changed = false;
    for (int i = 0; i < parts.length; i++) {
      Object part = read(components[i], root);
      parts[i] = part == null ? null : replacement.apply(part);
      changed |= parts[i] != part;
    }
    return changed ? rebuilt(root, components, parts) : root;
  }

  private static Object rebuilt(
      Object root, RecordComponent[] components, @Nullable Object[] parts) {
    try {
      Class<?>[] types =
          Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
      return root.getClass().getConstructor(types).newInstance(parts);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("A tree's records must be public", e);
    }
  }

  private static <T> void collect(
      @Nullable Object node, Class<T> wanted, Predicate<Object> enters, List<T> found) {
    if (wanted.isInstance(node)) {
      found.add(wanted.cast(node));
    }
    if (node instanceof List<?> list) {
      list.forEach(item -> collect(item, wanted, enters, found));
    } else if (node instanceof Record && enters.test(node)) {
      for (RecordComponent component : COMPONENTS.get(node.getClass())) {
        collect(read(component, node), wanted, enters, found);
      }
    }
  }

  private static @Nullable Object read(RecordComponent component, Object node) {
    try {
      return component.getAccessor().invoke(node);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("A tree's records must be public", e);
    }
  }
}
