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
import io.rowhold.internal.sql.tree.SessionMode;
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
      Definition.Constraint constraint =
          withNullRule(
              addition.constraint(),
              Columns.of(changeable(addition.object())),
              connection.caller().mode());
      engine.define(new Definition.AddConstraint(addition.object(), constraint), variables);
      foldKeys(addition.object(), List.of(addition.constraint()));
    } else if (definition instanceof Definition.CreateIndex index) {
      createIndex(index);
    } else if (definition instanceof Definition.Rename rename) {
      rename(rename);
    } else if (definition instanceof Definition.RenamePart rename) {
      define(
          new Definition.RenamePart(
              changeable(rename.object()).name(),
              rename.constraint(),
              rename.name(),
              rename.newName()));
    } else if (definition instanceof Definition.Comment comment) {
      comment(comment);
    } else {
      return false;
    }
    return true;
  }

  /** The table that an ALTER names. Other connections may hold rows of a global temporary one. */
  Table changeable(QualifiedName name) throws SQLException {
    Table table = connection.tables().get(name);
    if (inTeradataMode() && table.traits().has(Traits.Trait.GLOBAL_TEMPORARY)) {
      throw name.mark(
          Condition.NOT_SUPPORTED.error(
              "Not supported: ALTER of the global temporary table "
                  + table.name()
                  + " in Teradata mode, since connections would lose their rows. Drop it and create it anew."));
    }
    return table;
  }

  /** To Teradata, NULL in a unique key is a value like any other. */
  static Definition.Constraint withNullRule(
      Definition.Constraint constraint,
      List<Definition.ColumnDefinition> columns,
      SessionMode mode) {
    return mode == SessionMode.TERADATA
            && constraint instanceof Definition.Key key
            && !key.primary()
            && columns.stream()
                .anyMatch(column -> key.columns().contains(column.name()) && !column.notNull())
        ? new Definition.Index(key.name(), false, true, key.columns())
        : constraint;
  }

  private boolean inTeradataMode() {
    return connection.caller().mode() == SessionMode.TERADATA;
  }

  /** Gives each key whose text ignores case or blanks a twin that does. */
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
      define(
          new Definition.RequireDistinctRows(
              table.name(), Columns.inKey(Columns.of(table), connection.caller().mode())));
    }
  }

  void foldKey(QualifiedName name, List<Name> key) throws SQLException {
    Table table = connection.tables().get(name);
    List<Definition.ColumnDefinition> columns =
        Columns.inKey(Columns.of(table, key), connection.caller().mode());
    if (columns.stream().anyMatch(Definition.ColumnDefinition::ignoresEndBlanks)) {
      define(
          new Definition.AddCaseBlindKey(
              table.name(),
              Name.invented(Definition.AddCaseBlindKey.NAME_START),
              columns,
              inTeradataMode()));
    }
  }

  private void createIndex(Definition.CreateIndex index) throws SQLException {
    // An engine may need the full name to find a volatile table.
    QualifiedName table =
        connection.tables().find(index.object()).map(Table::name).orElse(index.object());
    define(
        new Definition.CreateIndex(
            table,
            index.name(),
            index.unique(),
            index.ifNotExists(),
            index.keys(),
            index.unique() && inTeradataMode()));
    if (!index.unique()) {
      return;
    }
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
    Table table = changeable(addition.object());
    Definition.ColumnDefinition column =
        Columns.inMode(addition.column(), connection.caller().mode());
    List<Definition.Constraint> constraints =
        addition.constraints().stream()
            .map(rule -> withNullRule(rule, List.of(column), connection.caller().mode()))
            .toList();
    engine.define(new Definition.AddColumn(table.name(), column, constraints), variables);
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
    Table table = changeable(drop.object());
    if (table.traits().has(Traits.Trait.SET)
        && (table.primaryKey().isEmpty() || table.primaryKey().contains(drop.column()))) {
      List<Definition.ColumnDefinition> rest = new ArrayList<>(Columns.of(table));
      rest.removeIf(column -> column.name().equals(drop.column()));
      define(
          new Definition.RequireDistinctRows(
              table.name(), Columns.inKey(rest, connection.caller().mode())));
    }
    define(new Definition.DropColumn(table.name(), drop.column(), drop.cascade()));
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

  /** With no word before it, {@code a.b} is a table, or else a column of the table a. */
  private void comment(Definition.Comment written) throws SQLException {
    QualifiedName name = written.object();
    Definition.Remark remark = written.remarks().get(0);
    QualifiedName owner = name.schema() == null ? null : new QualifiedName(null, name.schema());
    if (owner != null
        && remark.column() == null
        && connection.tables().find(name).isEmpty()
        && connection.tables().find(owner).isPresent()) {
      comment(owner, new Definition.Remark(name.name(), remark.text()));
    } else {
      comment(name, remark);
    }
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
