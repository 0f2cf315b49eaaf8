package io.rowhold.internal.feature.procedure.ir;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.sql.tree.Name;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What lies around the statement that is being compiled.
 *
 * @param labels where LEAVE and ITERATE go for each label
 */
record Surroundings(
    Scope scope,
    Region region,
    Handlers handlers,
    Map<Name, Targets> labels,
    Map<Name, ConditionStatement.DeclareCondition> conditions) {
  /** A block has no next turn. */
  record Targets(Instruction.Jump leave, Instruction.@Nullable Jump iterate) {}

  Surroundings with(Scope inner) {
    return new Surroundings(inner, region, handlers, labels, conditions);
  }

  Surroundings with(Region inner) {
    return new Surroundings(scope, inner, handlers, labels, conditions);
  }

  Surroundings with(Handlers nearer) {
    return new Surroundings(scope, region, nearer, labels, conditions);
  }

  Surroundings with(@Nullable Name label, Targets targets) {
    return label == null
        ? this
        : new Surroundings(scope, region, handlers, plus(labels, label, targets), conditions);
  }

  Surroundings with(ConditionStatement.DeclareCondition condition) {
    return new Surroundings(
        scope, region, handlers, labels, plus(conditions, condition.name(), condition));
  }

  /** The checks have made sure that there is one. */
  ConditionStatement.DeclareCondition condition(Name name) {
    return requireNonNull(conditions.get(name));
  }

  private static <V> Map<Name, V> plus(Map<Name, V> map, Name name, V value) {
    Map<Name, V> more = new HashMap<>(map);
    more.put(name, value);
    return more;
  }
}
