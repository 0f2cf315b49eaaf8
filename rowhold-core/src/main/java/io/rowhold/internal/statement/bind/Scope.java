package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that one level of a query brings in. */
final class Scope {
  /** Where a column was found, and how the engine is to be told of it. */
  record Match(Relation.Field field, boolean inOuterQuery, Expression.Reference reference) {}

  /** What an alias stands for; null while its own expression is being bound. */
  interface Meaning {
    @Nullable Typed get() throws SQLException;
  }

  private final @Nullable Scope outer;
  private final List<Relation> relations = new ArrayList<>();
  private final Map<Name, Relation> commonTables = new HashMap<>();
  private final Map<Name, Meaning> aliases = new HashMap<>();
  private boolean repeats;
  private Query.@Nullable Common recursion;

  Scope(@Nullable Scope outer) {
    this.outer = outer;
  }

  static Scope of(Relation relation) {
    Scope scope = new Scope(null);
    scope.add(relation);
    return scope;
  }

  @Nullable Scope outer() {
    return outer;
  }

  void setRepeats(boolean forEachRow) {
    repeats = forEachRow;
  }

  /** Whether an expression here may be evaluated any number of times, rather than just once. */
  boolean repeats() {
    return repeats || (outer != null && outer.repeats());
  }

  /** The recursive table of this WITH clause that is being bound. */
  Query.@Nullable Common recursion() {
    return recursion;
  }

  void setRecursion(Query.@Nullable Common table) {
    recursion = table;
  }

  void add(Relation relation) {
    relations.add(relation);
  }

  void addCommonTable(Name name, Relation relation) {
    commonTables.put(name, relation);
  }

  void addAlias(Name name, Meaning meaning) {
    aliases.putIfAbsent(name, meaning);
  }

  List<Relation> relations() {
    return relations;
  }

  @Nullable Relation commonTable(Name name) {
    Relation found = commonTables.get(name);
    return found != null || outer == null ? found : outer.commonTable(name);
  }

  /** What an alias in this select list stands for, unless a column might have that name. */
  @Nullable Typed alias(Expression.Reference reference) throws SQLException {
    Meaning meaning =
        reference.path().size() == 1 && relations.stream().allMatch(Relation::complete)
            ? aliases.get(reference.last())
            : null;
    return meaning == null ? null : meaning.get();
  }

  @Nullable Match column(Expression.Reference reference) {
    List<Name> qualifier = reference.path().subList(0, reference.path().size() - 1);
    for (Scope scope = this; scope != null; scope = scope.outer) {
      for (Relation relation : scope.relations) {
        Relation.Field field =
            relation.answersTo(qualifier) ? relation.field(reference.last()) : null;
        if (field != null) {
          // A table that is given an alias by binding no longer answers to its schema.
          boolean unique =
              qualifier.size() > 1
                  && scope.relations.stream().filter(each -> each.answersTo(qualifier)).count() == 1
                  && scope.equals(this);
          return new Match(
              field,
              !scope.equals(this),
              unique
                  ? Expression.Reference.to(qualifier.get(qualifier.size() - 1), reference.last())
                  : reference);
        }
      }
    }
    return null;
  }

  /** Whether two bound expressions differ at most in how they qualify their columns. */
  boolean areSame(Expression one, Expression other) {
    return one.getClass() == other.getClass()
        && (one.equals(other) || qualified(one).equals(qualified(other)));
  }

  /** A bound name as GROUP BY needs it: one engine would take an alias before a column. */
  Expression pastAliases(Expression.Reference name) {
    // A name in two relations is that of USING, and no one relation's.
    long owners = relations.stream().filter(each -> each.field(name.last()) != null).count();
    return aliases.containsKey(name.last()) && owners == 1 ? qualifiedName(name) : name;
  }

  private Object qualified(Expression bound) {
    return Nodes.rewrite(
        bound, node -> node instanceof Expression.Reference name ? qualifiedName(name) : null);
  }

  private Expression qualifiedName(Expression.Reference reference) {
    for (Relation relation : reference.path().size() == 1 ? relations : List.<Relation>of()) {
      if (relation.name() != null && relation.field(reference.last()) != null) {
        return Expression.Reference.to(relation.name(), reference.last());
      }
    }
    return reference;
  }

  boolean hasUnknownColumns() {
    return !relations.stream().allMatch(Relation::complete)
        || (outer != null && outer.hasUnknownColumns());
  }

  /** Whether the engine might find a column by this name that binding doesn't know of. */
  boolean mayHide(Expression.Reference reference) {
    List<Name> qualifier = reference.path().subList(0, reference.path().size() - 1);
    return relations.stream().anyMatch(relation -> relation.answersTo(qualifier))
        || (outer != null && outer.mayHide(reference));
  }
}
