package io.rowhold.internal.statement.bind;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Source;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A FROM clause that joins the table of an updatable cursor to others. That table goes by {@link
 * RowSource#ALIAS}, and each other by an alias that no query can have, so that a bound name shows
 * whose column it is even inside a subquery.
 */
public final class JoinedSource {
  private static final Name AMBIGUOUS = Name.exact("rowhold_ambiguous");
  private static final Name LEFT = Name.exact("rowhold_left");
  private static final Name RIGHT = Name.exact("rowhold_right");

  private final Source.Named target;
  private final RowSource source;
  private final Binding binding;
  private final List<Source> from = new ArrayList<>();
  private final List<Relation.Field> columns = new ArrayList<>();
  private final List<Relation> relations = new ArrayList<>();
  private final Map<Expression, DataType> othersColumns = new HashMap<>();
  private boolean complete = true;

  /** A bound part of FROM, and the columns that a star gives of it. */
  private record Part(Source bound, List<Relation.Field> columns) {}

  /** The target is the entry of FROM whose rows the source gives. There is no FULL JOIN. */
  public JoinedSource(List<Source> written, Source.Named target, RowSource source, Binding binding)
      throws SQLException {
    this.target = target;
    this.source = source;
    this.binding = binding;
    for (Source entry : written) {
      Part part = bind(entry);
      from.add(part.bound());
      columns.addAll(part.columns());
    }
  }

  public List<Source> from() {
    return from;
  }

  /** False if some column has no name that binding knows, as those of a table function. */
  public boolean isComplete() {
    return complete;
  }

  /** Binds the rest of the query. Check what it gives with {@link #requireResolved}. */
  public RowSource.Rows rows() {
    return source.in(scope(columns), new Relation(null, columns, true), binding);
  }

  /** The type of a bound name if it is a column of one of the other tables, else null. */
  public @Nullable DataType typeOfOthers(Expression bound) {
    return othersColumns.get(bound);
  }

  /** Refuses the names that an engine would have refused in the query as it was typed. */
  public void requireResolved(Object bound) throws SQLException {
    for (Expression.Reference name : Nodes.find(List.of(from, bound), Expression.Reference.class)) {
      if (name.path().get(0).equals(AMBIGUOUS)) {
        throw Condition.ENGINE_ERROR.errorWithState(
            "42702",
            "Several tables of the join have a column " + name.last() + ". Say which is meant.",
            null);
      }
    }
    if (!binding.usage().unresolved().isEmpty()) {
      throw Variables.missing(binding.usage().unresolved().get(0));
    }
  }

  private Part bind(Source entry) throws SQLException {
    if (entry instanceof Source.Join join) {
      return join(join);
    } else if (!entry.equals(target)) {
      return other(entry);
    }
    Relation relation = source.relation(target.exposedName());
    relations.add(relation);
    return new Part(new Source.Named(source.table().name(), RowSource.ALIAS), relation.fields());
  }

  private Part other(Source entry) throws SQLException {
    Scope own = new Scope(null);
    SourceBinder binder = new SourceBinder(binding, own);
    Source bound = binder.bind(entry);
    binder.tables().forEach(table -> binding.usage().reads().add(new Usage.Read(table, null)));
    Relation relation = own.relations().get(0);
    complete &= relation.canBeListed();
    Name alias = Name.exact("rowhold_joined_" + relations.size());
    List<Relation.Field> fields = new ArrayList<>();
    for (Relation.Field field : relation.fields()) {
      Expression column = Expression.Reference.to(alias, field.name());
      othersColumns.put(column, field.type());
      fields.add(field.standingFor(column));
    }
    relations.add(new Relation(relation.name(), fields, relation.complete()));
    if (bound instanceof Source.Derived derived) {
      return new Part(new Source.Derived(derived.query(), alias, derived.columns()), fields);
    }
    return new Part(
        bound instanceof Source.Named named ? new Source.Named(named.name(), alias) : bound,
        fields);
  }

  /** USING and NATURAL become ON, since a view's column may go by another name in its table. */
  private Part join(Source.Join join) throws SQLException {
    Part left = bind(join.left());
    Part right = bind(join.right());
    Relation leftRow = unambiguous(LEFT, left.columns());
    Relation rightRow = unambiguous(RIGHT, right.columns());
    List<Name> shared =
        join.natural()
            ? left.columns().stream()
                .map(Relation.Field::name)
                .filter(name -> rightRow.field(name) != null)
                .toList()
            : join.using();
    Scope sides = Scope.of(leftRow);
    sides.add(rightRow);
    List<Expression> tests = new ArrayList<>();
    List<Relation.Field> merged = new ArrayList<>();
    for (Name name : shared) {
      if (leftRow.field(name) == null || rightRow.field(name) == null) {
        throw Variables.missing(Expression.Reference.to(name));
      }
      tests.add(
          new ExpressionBinder(binding, sides)
              .expression(
                  new Expression.Binary(
                      Operator.EQUAL,
                      Expression.Reference.to(LEFT, name),
                      Expression.Reference.to(RIGHT, name))));
      merged.add(
          requireNonNull((join.kind() == Source.JoinKind.RIGHT ? rightRow : leftRow).field(name)));
    }
    Stream.concat(left.columns().stream(), right.columns().stream())
        .filter(field -> !shared.contains(field.name()))
        .forEach(merged::add);
    if (join.on() != null) {
      tests.add(new ExpressionBinder(binding, scope(merged)).expression(join.on()));
    } else if (tests.isEmpty() && join.kind() != Source.JoinKind.CROSS) {
      tests.add(new Expression.Literal(true, DataType.BOOLEAN));
    }
    Expression on = tests.isEmpty() ? null : Expression.And.of(tests);
    return new Part(
        new Source.Join(join.kind(), false, left.bound(), right.bound(), on, List.of()), merged);
  }

  /** A bare name is looked for among these columns. */
  private Scope scope(List<Relation.Field> visible) {
    Scope scope = Scope.of(unambiguous(null, visible));
    relations.forEach(scope::add);
    scope.setRepeats(true);
    return scope;
  }

  /** With a mark in place of each column whose name another has too. */
  private static Relation unambiguous(@Nullable Name name, List<Relation.Field> fields) {
    List<Relation.Field> marked = new ArrayList<>();
    for (Relation.Field field : fields) {
      boolean repeated =
          fields.stream().filter(each -> each.name().equals(field.name())).count() > 1;
      marked.add(
          repeated ? field.standingFor(Expression.Reference.to(AMBIGUOUS, field.name())) : field);
    }
    return new Relation(name, marked, true);
  }
}
