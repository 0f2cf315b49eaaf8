package io.rowhold.internal.postgres.effects;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.postgres.catalog.Family;
import io.rowhold.internal.postgres.catalog.NodeTree;
import io.rowhold.internal.postgres.catalog.Relation;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an inquiry has found so far, and what it has yet to follow. */
final class Findings {
  /** Beyond this, following the code would cost more than knowing could save. */
  private static final int MOST_STEPS = 500;

  final Set<QualifiedName> touches = new HashSet<>();
  final Set<QualifiedName> changed = new HashSet<>();
  final Set<QualifiedName> filled = new HashSet<>();
  final Set<QualifiedName> written = new HashSet<>();

  /** Whether the question is only which of the users' tables are written. */
  boolean asksForWrites;

  boolean unknown;
  boolean lasting;
  boolean varies;

  /** Whether a user's function or a policy has been followed. */
  boolean ranCode;

  private final Deque<Step> pending = new ArrayDeque<>();
  private final Set<Step> seen = new LinkedHashSet<>();
  private boolean anySchema;

  void add(Step step) {
    if (seen.add(step)) {
      pending.add(step);
      unknown |= seen.size() > MOST_STEPS;
    }
  }

  void addConversion(long type, boolean mayUseDefault) {
    if (type >= NodeTree.FIRST_ADDED_OID) {
      add(new Step.Conversion(type, mayUseDefault));
    }
  }

  void addCalls(Set<Long> functions) {
    if (!functions.isEmpty()) {
      add(new Step.Calls(functions));
    }
  }

  /** Notes all that a stored expression or query may do. */
  void evaluate(NodeTree tree) {
    addCalls(tree.functions());
    tree.types().forEach(type -> addConversion(type, false));
    for (long relation : tree.relations()) {
      add(new Step.Read(relation));
      if (tree.writes()) {
        for (SideEffects.Event event : SideEffects.Event.values()) {
          add(new Step.Write(relation, event, true));
        }
      }
    }
  }

  void touch(Family family) {
    touches.addAll(names(family));
  }

  void write(Family family, SideEffects.Event event) {
    touch(family);
    written.add(family.head().name());
    (event == SideEffects.Event.INSERT ? filled : changed).addAll(names(family));
  }

  private static List<QualifiedName> names(Family family) {
    return Stream.concat(family.members().stream(), family.ancestors().stream())
        .map(Relation::name)
        .toList();
  }

  /** Null when nothing is left, or nothing more can change the answer. */
  @Nullable Step next() {
    return unknown ? null : pending.poll();
  }

  /** A function sets its own search path, which all that it causes inherits. */
  void leaveSearchPath() {
    if (!anySchema) {
      anySchema = true;
      seen.stream().filter(Step.Calls.class::isInstance).forEach(pending::add);
    }
  }

  /** Whether a bare name may mean an object in any schema. */
  boolean hasLeftSearchPath() {
    return anySchema;
  }
}
