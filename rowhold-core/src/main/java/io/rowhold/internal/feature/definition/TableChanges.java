package io.rowhold.internal.feature.definition;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.data.EngineStatements;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Changes a stored table so that its traits go on holding. */
final class TableChanges {
  private final Connection connection;
  private final EngineStatements engine;

  TableChanges(Connection connection, EngineStatements engine) {
    this.connection = connection;
    this.engine = engine;
  }

  /** Returns false, having done nothing, if the definition changes no table. */
  boolean apply(Definition definition, Variables variables) throws SQLException {
    if (definition instanceof Definition.AddColumn addition) {
      addColumn(addition, variables);
    } else if (definition instanceof Definition.DropColumn drop) {
      dropColumn(drop);
    } else if (definition instanceof Definition.AddConstraint addition) {
      engine.define(addition, variables);
      foldKeys(addition.object(), List.of(addition.constraint()));
    } else if (definition instanceof Definition.CreateIndex index && index.unique()) {
      createUniqueIndex(index);
    } else if (definition instanceof Definition.Rename rename) {
      rename(rename);
    } else if (definition instanceof Definition.Comment comment) {
      comment(comment.object(), comment.remarks().get(0));
    } else {
      return false;
    }
    return true;
  }

  /** Gives each key with a NOT CASESPECIFIC column a twin that ignores case. */
  void foldKeys(QualifiedName name, List<Definition.Constraint> constraints) throws SQLException {
    for (Definition.Constraint constraint : constraints) {
      if (constraint instanceof Definition.Key key) {
        foldKey(name, key.columns());
      } else if (constraint instanceof Definition.Index index) {
        foldKey(name, index.columns());
      }
    }
  }

  /** A key that no two rows share keeps the rows of a SET table apart already. */
  void requireDistinctRows(QualifiedName name, boolean hasUniqueIndex) throws SQLException {
    Table table = connection.tables().get(name);
    if (table.traits().has(Traits.Trait.SET) && table.primaryKey().isEmpty() && !hasUniqueIndex) {
      define(new Definition.RequireDistinctRows(table.name(), Columns.of(table)));
    }
  }

  private void foldKey(QualifiedName name, List<Name> key) throws SQLException {
    Table table = connection.tables().get(name);
    List<Definition.ColumnDefinition> columns = Columns.of(table, key);
    if (columns.stream().anyMatch(Definition.ColumnDefinition::ignoresCase)) {
      define(new Definition.AddCaseBlindKey(table.name(), Name.invented("rowhold_key_"), columns));
    }
  }

  private void createUniqueIndex(Definition.CreateIndex index) throws SQLException {
    define(index);
    List<Name> key = new ArrayList<>();
    for (Query.Ordering part : index.keys()) {
      if (!(part.key() instanceof Expression.Reference column)) {
        return;
      }
      key.add(column.last());
    }
    foldKey(index.object(), key);
  }

  private void addColumn(Definition.AddColumn addition, Variables variables) throws SQLException {
    Table table = connection.tables().get(addition.object());
    Definition.ColumnDefinition column =
        Columns.inMode(addition.column(), connection.caller().mode());
    engine.define(
        new Definition.AddColumn(table.name(), column, addition.constraints()), variables);
    if (!column.traits().equals(Traits.NONE)) {
      define(
          new Definition.Comment(
              table.name(),
              false,
              List.of(new Definition.Remark(column.name(), column.traits().toComment()))));
    }
    foldKeys(table.name(), addition.constraints());
    requireDistinctRows(table.name(), false);
  }

  /**
   * The rule on the remaining columns comes first, so that nothing is lost if rows would then be
   * alike.
   */
  private void dropColumn(Definition.DropColumn drop) throws SQLException {
    Table table = connection.tables().get(drop.object());
    if (table.traits().has(Traits.Trait.SET)
        && (table.primaryKey().isEmpty() || table.primaryKey().contains(drop.column()))) {
      List<Definition.ColumnDefinition> rest = new ArrayList<>(Columns.of(table));
      rest.removeIf(column -> column.name().equals(drop.column()));
      define(new Definition.RequireDistinctRows(table.name(), rest));
    }
    define(new Definition.DropColumn(table.name(), drop.column()));
  }

  private void rename(Definition.Rename rename) throws SQLException {
    Table table = connection.tables().get(rename.object());
    Name schema = rename.newName().schema();
    if (schema != null && !schema.equals(table.name().schema())) {
      throw schema.mark(
          Condition.NOT_SUPPORTED.error(
              "RENAME can't move "
                  + table.name()
                  + " to the schema "
                  + schema
                  + ". Copy it with CREATE TABLE AS."));
    }
    define(new Definition.Rename(table.name(), rename.newName()));
  }

  private void comment(QualifiedName name, Definition.Remark remark) throws SQLException {
    Table table = connection.tables().get(name);
    Traits traits =
        remark.column() == null ? table.traits() : Binding.column(table, remark.column()).traits();
    String text = traits.withRemark(Traits.fromComment(remark.text()).remark()).toComment();
    define(
        new Definition.Comment(
            table.name(),
            table.view() != null,
            List.of(new Definition.Remark(remark.column(), text))));
  }

  private void define(Definition definition) throws SQLException {
    engine.define(definition, Arguments.NONE);
  }
}
