package io.rowhold.internal.statement.bind;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Correlation;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that one level of a query brings in. */
final class Scope {
  /** Where a column was found, and how the engine is to be told of it. */
  record Match(Relation.Field field, boolean inOuterQuery, Expression.Reference reference) {}

  /** What an alias stands for; null while its own expression is being bound. */
  interface Meaning {
    @Nullable Typed get() throws SQLException;
  }

  /**
   * A column that a bare name or a star can mean.
   *
   * @param relation null for one of USING
   */
  record Column(@Nullable Relation relation, Relation.Field field) {
    /** With what the engine is told in its place. */
    Relation.Field bound() {
      return field.standIn() != null || relation == null || relation.name() == null
          ? field
          : field.standingFor(Expression.Reference.to(relation.name(), field.name()));
    }
  }

  /** How much a scope held at some point of its FROM. */
  record Mark(int relations, int columns) {}

  private final @Nullable Scope outer;
  private final List<Relation> relations = new ArrayList<>();
  private final List<Column> columns = new ArrayList<>();
  private final Map<Name, Relation> commonTables = new HashMap<>();
  private final Map<Name, Meaning> aliases = new HashMap<>();
  private boolean repeats;

  /** Whether a bare name must mean one column, and is qualified. Else it means the first. */
  private boolean ofFrom;

  private boolean hasEnginesJoin;
  private int inventedAliases;
  private Query.@Nullable Common recursion;

  Scope(@Nullable Scope outer) {
    this.outer = outer;
  }

  static Scope of(Relation relation) {
    Scope scope = new Scope(null);
    scope.add(relation);
    return scope;
  }

  /** The scope of a FROM clause. */
  static Scope ofFrom(@Nullable Scope outer) {
    Scope scope = new Scope(outer);
    scope.ofFrom = true;
    return scope;
  }

  static SQLException ambiguous(Name column) {
    return column.mark(
        Condition.ENGINE_ERROR.errorWithState(
            "42702",
            "Several tables of the join have a column " + column + ". Say which is meant.",
            null));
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
    relation.fields().forEach(field -> columns.add(new Column(relation, field)));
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

  /** In the order of a star. */
  List<Column> columns() {
    return columns;
  }

  /** The same, each with a stand-in. */
  List<Relation.Field> fields() {
    return columns.stream().map(Column::bound).toList();
  }

  /** The names that qualify its columns once they are bound. */
  Set<Name> boundTables() {
    Set<Name> names =
        new HashSet<>(
            Correlation.outerTables(
                fields().stream().flatMap(field -> Stream.ofNullable(field.standIn())).toList()));
    relations.forEach(relation -> Stream.ofNullable(relation.name()).forEach(names::add));
    return names;
  }

  Mark mark() {
    return new Mark(relations.size(), columns.size());
  }

  /** What the ON of a join sees. */
  Scope part(Mark start, Mark end) {
    Scope part = ofFrom(outer);
    part.relations.addAll(relations.subList(start.relations(), end.relations()));
    part.columns.addAll(columns.subList(start.columns(), end.columns()));
    part.aliases.putAll(aliases);
    part.hasEnginesJoin = hasEnginesJoin;
    part.repeats = true;
    return part;
  }

  /** The same with one more relation, as its first. */
  Scope after(Relation first) {
    Scope both = part(new Mark(0, 0), mark());
    both.relations.add(0, first);
    both.columns.addAll(0, of(first).columns);
    return both;
  }

  /** Puts the columns of USING first, in place of those that they are made of. */
  void merge(Mark start, JoinBinder.Shared shared) {
    List<Column> joined = columns.subList(start.columns(), columns.size());
    joined.removeIf(column -> shared.includes(column.field()));
    joined.addAll(0, shared.merged().stream().map(field -> new Column(null, field)).toList());
  }

  /** Gives each column since the mark another stand-in. */
  void redirect(Mark start, UnaryOperator<Expression> standIn) {
    Function<Column, Relation.Field> moved =
        column ->
            column.field().standingFor(standIn.apply(requireNonNull(column.bound().standIn())));
    columns
        .subList(start.columns(), columns.size())
        .replaceAll(column -> new Column(null, moved.apply(column)));
    relations
        .subList(start.relations(), relations.size())
        .replaceAll(
            relation ->
                new Relation(
                    relation.name(),
                    relation.fields().stream()
                        .map(field -> moved.apply(new Column(relation, field)))
                        .toList(),
                    true));
  }

  /** For a USING whose columns only the engine knows. */
  void leaveNamesToEngine() {
    hasEnginesJoin = true;
  }

  boolean hasEnginesJoin() {
    return hasEnginesJoin;
  }

  /** Whether each column can be named with its table. */
  boolean canBeListed() {
    return !hasEnginesJoin
        && relations.stream().allMatch(relation -> relation.canBeListed() && isOnly(relation));
  }

  /** Unlike any other in this query or those around it. */
  Name inventAlias() {
    int depth = 0;
    for (Scope scope = outer; scope != null; scope = scope.outer) {
      depth++;
    }
    return Name.exact("rowhold_derived_" + depth + "_" + inventedAliases++);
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

  /**
   * Whether a query around this one has such an alias. One engine would read it as something else.
   */
  boolean isOuterAlias(Expression.Reference reference) {
    return outer != null
        && reference.path().size() == 1
        && (outer.aliases.containsKey(reference.last()) || outer.isOuterAlias(reference));
  }

  @Nullable Match column(Expression.Reference reference) throws SQLException {
    List<Name> qualifier = reference.path().subList(0, reference.path().size() - 1);
    boolean mayBeInner = false;
    for (Scope scope = this; scope != null; scope = scope.outer) {
      Column column =
          qualifier.isEmpty()
              ? scope.bare(reference.last(), mayBeInner)
              : scope.qualified(qualifier, reference.last());
      if (column != null) {
        Relation relation = column.relation();
        // A table that is given an alias by binding no longer answers to its schema.
        boolean named =
            relation != null
                && (qualifier.size() > 1
                    || (qualifier.isEmpty() && (scope.ofFrom || !scope.equals(this))))
                && reaches(relation, scope);
        return new Match(
            column.field(),
            !scope.equals(this),
            named
                ? Expression.Reference.to(
                    requireNonNull(requireNonNull(relation).name()), reference.last())
                : reference);
      }
      mayBeInner |= !scope.relations.stream().allMatch(Relation::complete);
    }
    return null;
  }

  /**
   * Several may have a name that a table of an inner query, whose columns aren't known, has too.
   */
  private @Nullable Column bare(Name name, boolean mayBeInner) throws SQLException {
    List<Column> called =
        columns.stream().filter(column -> column.field().name().equals(name)).toList();
    if (called.size() > 1 && ofFrom && !hasEnginesJoin && !mayBeInner) {
      throw ambiguous(name);
    }
    return called.isEmpty() ? null : called.get(0);
  }

  private @Nullable Column qualified(List<Name> qualifier, Name name) {
    for (Relation relation : relations) {
      Relation.Field field = relation.answersTo(qualifier) ? relation.field(name) : null;
      if (field != null) {
        return new Column(relation, field);
      }
    }
    return null;
  }

  /** Whether a relation's name means it here, and no other on the way may have unknown columns. */
  private boolean reaches(Relation relation, Scope owner) {
    List<Relation> seen = new ArrayList<>(relations);
    for (Scope scope = this; !scope.equals(owner); ) {
      scope = requireNonNull(scope.outer);
      seen.addAll(scope.relations);
    }
    return relation.name() != null
        && !owner.hasEnginesJoin
        && seen.stream().filter(other -> relation.name().equals(other.name())).count() == 1
        && seen.stream()
            .allMatch(
                other -> other.complete() || !other.fields().isEmpty() || other.equals(relation));
  }

  private boolean isOnly(Relation relation) {
    return relations.stream().filter(other -> Objects.equals(relation.name(), other.name())).count()
        == 1;
  }

  /** Whether two bound expressions differ at most in how they qualify their columns. */
  boolean areSame(Expression one, Expression other) {
    return one.getClass() == other.getClass()
        && (one.equals(other) || (!canBeListed() && withTables(one).equals(withTables(other))));
  }

  /** A bound expression with the table of each bare name that is a column here. */
  Expression qualified(Expression bound) {
    return hasEnginesJoin ? bound : withTables(bound);
  }

  private Expression withTables(Expression bound) {
    return Correlation.rewrite(
        bound,
        (node, place) ->
            node instanceof Expression.Reference name && !place.inSubquery()
                ? qualifiedName(name)
                : null);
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

  /** Whether it may be a whole row, or a column of a relation whose columns aren't all known. */
  boolean mayBeUnknownColumn(Expression.Reference reference) {
    List<Name> qualifier = reference.path().subList(0, reference.path().size() - 1);
    return relations.stream()
            .anyMatch(
                relation ->
                    relation.answersTo(qualifier)
                        && (!relation.complete() || reference.last().equals(relation.name())))
        || (outer != null && outer.mayBeUnknownColumn(reference));
  }
}
