package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.statement.translation.Cases;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Binds DDL: the queries in it, and the names of the tables that it needs. */
final class DefinitionBinder {
  private final Binding binding;

  DefinitionBinder(Binding binding) {
    this.binding = binding;
  }

  Definition bind(Definition definition) throws SQLException {
    if (definition instanceof Definition.CreateTableAs create) {
      return new Definition.CreateTableAs(
          create.object(),
          create.ifNotExists(),
          create.columns(),
          query(create.query()),
          create.withData());
    }
    binding.usage().noteStored();
    if (definition instanceof Definition.CreateView create) {
      Query query = query(create.query());
      if (!binding.usage().inputs().isEmpty()) {
        throw Condition.NOT_SUPPORTED.error(
            "The view "
                + create.object()
                + " can't hold a variable or a counter. Write the value itself.");
      }
      return new Definition.CreateView(create.object(), create.replace(), create.columns(), query);
    }
    if (definition instanceof Definition.CreateTable create) {
      return new Definition.CreateTable(
          create.object(),
          create.ifNotExists(),
          withDefaults(create.columns()),
          withChecks(constraints(create.constraints(), create.object()), create),
          create.traits());
    }
    if (definition instanceof Definition.AddColumn add) {
      return new Definition.AddColumn(
          binding.dictionary().storedTable(add.object()).name(),
          withDefaults(List.of(add.column())).get(0),
          constraints(add.constraints(), add.object()));
    }
    if (definition instanceof Definition.AddConstraint add) {
      return new Definition.AddConstraint(
          binding.dictionary().storedTable(add.object()).name(),
          constraints(List.of(add.constraint()), add.object()).get(0));
    }
    return definition;
  }

  private List<Definition.ColumnDefinition> withDefaults(List<Definition.ColumnDefinition> columns)
      throws SQLException {
    List<Definition.ColumnDefinition> bound = new ArrayList<>();
    for (Definition.ColumnDefinition column : columns) {
      Expression value = column.defaultValue();
      if (value != null && isTeradatas(value)) {
        value = binding.expression(value).expression();
      }
      bound.add(
          new Definition.ColumnDefinition(
              column.name(),
              column.type(),
              column.notNull(),
              value,
              column.identity(),
              column.traits()));
    }
    return bound;
  }

  /** A default is otherwise the engine's own to read, since it may draw from a sequence. */
  private static boolean isTeradatas(Expression value) {
    return Expressions.walk(value)
        .anyMatch(
            node ->
                node instanceof Expression.Convert
                    || (node instanceof Expression.Reference word && word.isBuiltInValue()));
  }

  /** A CHECK on a column that ignores case does so too. */
  private List<Definition.Constraint> withChecks(
      List<Definition.Constraint> constraints, Definition.CreateTable create) throws SQLException {
    List<Relation.Field> fields =
        create.columns().stream()
            .map(
                column ->
                    new Relation.Field(
                        column.name(),
                        column.type(),
                        null,
                        Cases.ofColumn(column.type(), column.traits()),
                        false))
            .toList();
    ExpressionBinder binder =
        new ExpressionBinder(binding, Scope.of(new Relation(create.object().name(), fields, true)));
    boolean caseBlind =
        create.columns().stream().anyMatch(Definition.ColumnDefinition::ignoresCase);
    List<Definition.Constraint> bound = new ArrayList<>();
    for (Definition.Constraint constraint : constraints) {
      bound.add(
          constraint instanceof Definition.Check check
                  && (caseBlind || isTeradatas(check.condition()))
              ? new Definition.Check(check.name(), binder.expression(check.condition()))
              : constraint);
    }
    return bound;
  }

  private Query query(Query query) throws SQLException {
    return new QueryBinder(binding).bind(query, null, List.of()).query();
  }

  /**
   * The engines look for an unqualified parent in different schemas, so it gets its schema here.
   */
  private List<Definition.Constraint> constraints(
      List<Definition.Constraint> constraints, QualifiedName child) throws SQLException {
    List<Definition.Constraint> bound = new ArrayList<>();
    for (Definition.Constraint constraint : constraints) {
      bound.add(
          constraint instanceof Definition.ForeignKey key && !key.parent().equals(child)
              ? new Definition.ForeignKey(
                  key.name(),
                  key.columns(),
                  binding.table(key.parent()).name(),
                  key.parentColumns(),
                  key.onDelete(),
                  key.onUpdate())
              : constraint);
    }
    return bound;
  }
}
