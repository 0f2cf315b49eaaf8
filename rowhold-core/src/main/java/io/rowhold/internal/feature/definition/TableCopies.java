package io.rowhold.internal.feature.definition;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.data.DataStatements;
import io.rowhold.internal.feature.data.Inputs;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Makes tables in the shape of a query or of another table. */
final class TableCopies {
  private final Connection connection;
  private final Inputs inputs;
  private final DataStatements data;
  private final NewTables newTables;

  TableCopies(Connection connection, Inputs inputs, DataStatements data, NewTables newTables) {
    this.connection = connection;
    this.inputs = inputs;
    this.data = data;
    this.newTables = newTables;
  }

  Outcome copy(Definition.CopyTable copy, Variables variables) throws SQLException {
    Definition.CreateTableAs as = copy.create();
    Definition.CreateTable create =
        copy.model() == null
            ? new Definition.CreateTable(
                as.object(),
                as.ifNotExists(),
                columnsOf(as, variables),
                copy.constraints(),
                copy.traits())
            : like(
                connection.tables().get(copy.model()),
                as.object(),
                as.ifNotExists(),
                copy.constraints(),
                copy.traits());
    // Teradata's kinds of table have rules that their rows must pass, and come after the table
    // itself.
    boolean plain =
        connection.caller().mode() == SessionMode.ANSI
            && copy.model() == null
            && copy.constraints().isEmpty()
            && copy.traits().equals(Traits.NONE);
    if (plain && as.withData() && !connection.engine().transactions().undoesDefinitions()) {
      newTables.createFilled(create, as.query(), variables);
      return Outcome.NONE;
    }
    Outcome[] outcome = {Outcome.NONE};
    newTables.create(
        create,
        table -> {
          if (as.withData()) {
            outcome[0] =
                data.execute(
                    new DataStatement.Insert(List.of(), table.name(), List.of(), as.query()),
                    variables,
                    null);
          }
        });
    return outcome[0];
  }

  /** The volatile table that holds this connection's rows of a global temporary one. */
  Table instanceOf(Table global) throws SQLException {
    QualifiedName name = instanceName(global);
    if (connection.tables().find(name).isEmpty()) {
      if (connection.isReadOnly()) {
        return global; // It has no rows, as a new instance would have none.
      }
      Traits traits =
          global.traits().without(Traits.Trait.GLOBAL_TEMPORARY).with(Traits.Trait.VOLATILE);
      newTables.create(like(global, name, false, List.of(), traits), table -> {});
    }
    return connection.tables().get(name);
  }

  /** A table that is made anew with other columns must not find the old rows. */
  static QualifiedName instanceName(Table global) {
    String identity =
        global.name()
            + global.columns().stream()
                .map(column -> column.name() + " " + column.type())
                .toList()
                .toString();
    return new QualifiedName(
        null,
        Name.exact(
            "rowhold_global_" + UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8))));
  }

  private List<Definition.ColumnDefinition> columnsOf(
      Definition.CreateTableAs create, Variables variables) throws SQLException {
    Query query = create.query();
    Query noRows =
        new Query(
            query.with(),
            query.body(),
            query.orderBy(),
            new Expression.Literal(0, DataType.INTEGER),
            null);
    List<ResultColumn> shape;
    try (Spool result = data.query(DataStatement.Select.of(noRows), variables)) {
      shape = result.columns();
    }
    if (create.columns().size() > shape.size()) {
      throw create
          .object()
          .mark(
              Condition.SYNTAX_ERROR.error(
                  create.object()
                      + " has more column names than its query has columns. Give one for each."));
    }
    Binding binding = new Binding(inputs, variables);
    List<Traits> traits = binding.traitsOfColumns(query);
    List<Name> names = binding.namesOfColumns(query);
    List<Definition.ColumnDefinition> columns = new ArrayList<>();
    for (int i = 0; i < shape.size(); i++) {
      Name name = i < names.size() ? names.get(i) : Name.exact(shape.get(i).label());
      DataType type = shape.get(i).type();
      columns.add(
          new Definition.ColumnDefinition(
              i < create.columns().size() ? create.columns().get(i) : name,
              // Teradata takes a bare NULL for an integer.
              type.kind() == DataType.Kind.UNKNOWN ? DataType.INTEGER : type,
              false,
              null,
              null,
              i < traits.size()
                  ? traits.get(i).without(Traits.Trait.IDENTITY, Traits.Trait.ZONE).withRemark("")
                  : Traits.NONE));
    }
    return columns;
  }

  /** As in Teradata, new indexes replace those of the model, and foreign keys are not copied. */
  private Definition.CreateTable like(
      Table model,
      QualifiedName name,
      boolean ifNotExists,
      List<Definition.Constraint> indexes,
      Traits traits)
      throws SQLException {
    Map<Name, String> defaults = connection.engine().catalog().defaults(model);
    List<Definition.Constraint> constraints = new ArrayList<>(indexes);
    for (List<Name> key : indexes.isEmpty() ? model.uniqueKeys() : List.<List<Name>>of()) {
      constraints.add(
          key.equals(model.primaryKey())
              ? new Definition.Key(null, true, key)
              : new Definition.Key(null, false, key));
    }
    for (String check : model.checks()) {
      constraints.add(new Definition.Check(null, new Expression.Opaque(List.of(check), List.of())));
    }
    boolean stated = traits.has(Traits.Trait.SET) || traits.has(Traits.Trait.MULTISET);
    return new Definition.CreateTable(
        name,
        ifNotExists,
        model.columns().stream()
            .map(column -> Columns.copy(column, defaults.get(column.name())))
            .toList(),
        constraints,
        stated
            ? traits
            : traits.with(
                model.traits().has(Traits.Trait.SET) ? Traits.Trait.SET : Traits.Trait.MULTISET));
  }
}
