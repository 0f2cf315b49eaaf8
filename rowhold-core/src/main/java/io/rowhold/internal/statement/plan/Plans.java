package io.rowhold.internal.statement.plan;

import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.Dictionary;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps plans by the identity of their syntax trees, so that a statement in a loop is bound once.
 */
public final class Plans<T> {
  private static final int MOST_TREES = 512;

  /** A script of long INSERTs would otherwise fill the heap. */
  private static final long MOST_BYTES = 16 * 1024 * 1024;

  /** A tree needs a plan for each set of types that its variables have had, NULL being one. */
  private static final int MOST_VARIANTS = 16;

  /** Binds one tree. */
  public interface Planner<T> {
    T plan(Binding binding) throws SQLException;
  }

  private final IdentityHashMap<Object, Deque<Plan<T>>> byTree = new IdentityHashMap<>();

  private SessionMode mode = SessionMode.ANSI;
  private long bytes;

  /** A plan that is at hand and needs nothing of the engine, or null. */
  public @Nullable Plan<T> ready(Object tree, SessionMode currentMode, Variables variables) {
    enter(currentMode);
    Plan<T> plan = find(tree, variables);
    return plan != null && plan.isSelfContained() ? plan : null;
  }

  /** The plan for a tree, made anew if a table or a variable's type has changed. */
  public Plan<T> get(Object tree, Dictionary dictionary, Variables variables, Planner<T> planner)
      throws SQLException {
    enter(dictionary.mode());
    Plan<T> known = find(tree, variables);
    if (known != null && known.isCurrent(dictionary)) {
      return known;
    }
    if (known != null) {
      byTree.remove(tree);
    }
    Binding binding = new Binding(dictionary, variables);
    Plan<T> plan = new Plan<>(planner.plan(binding), binding.usage());
    if (plan.usage().weight() > MOST_BYTES) {
      return plan;
    }
    if (byTree.size() == MOST_TREES || bytes > MOST_BYTES) {
      clear();
    }
    bytes += plan.usage().weight();
    Deque<Plan<T>> variants = byTree.computeIfAbsent(tree, unused -> new ArrayDeque<>(2));
    if (variants.size() == MOST_VARIANTS) {
      variants.removeLast();
    }
    variants.addFirst(plan);
    return plan;
  }

  public void clear() {
    byTree.clear();
    bytes = 0;
  }

  /** A statement means something else in each mode. */
  private void enter(SessionMode currentMode) {
    if (mode != currentMode) {
      mode = currentMode;
      clear();
    }
  }

  private @Nullable Plan<T> find(Object tree, Variables variables) {
    Deque<Plan<T>> variants = byTree.get(tree);
    if (variants != null) {
      for (Plan<T> plan : variants) {
        if (plan.fits(variables)) {
          return plan;
        }
      }
    }
    return null;
  }
}
