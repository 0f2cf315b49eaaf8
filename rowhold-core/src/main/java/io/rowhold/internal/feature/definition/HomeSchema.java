package io.rowhold.internal.feature.definition;

import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Traits;
import java.sql.SQLException;

/** Makes DDL mean the same tables as queries do, in a procedure or after DATABASE. */
final class HomeSchema {
  private HomeSchema() {}

  /** A bare table or view is made in the home schema, and looked for there first. */
  static Definition place(Definition definition, Connection connection) throws SQLException {
    QualifiedName object = definition.object();
    Name home = connection.caller().homeSchema();
    if (isVolatile(definition)) {
      return renamed(definition, new QualifiedName(null, object.name()));
    } else if (home == null || object.schema() != null || !isAboutTable(definition)) {
      return definition;
    }
    QualifiedName placed = new QualifiedName(home, object.name());
    boolean creates =
        definition instanceof Definition.CreateTable
            || definition instanceof Definition.CreateTableAs
            || definition instanceof Definition.CopyTable
            || definition instanceof Definition.CreateView;
    boolean nowhereElse =
        connection.caller().confinesNamesToHome() && connection.tables().find(object).isEmpty();
    return creates || nowhereElse || connection.tables().find(placed).isPresent()
        ? renamed(definition, placed)
        : definition;
  }

  /** A query in the definition may read another table of the same name. */
  private static Definition renamed(Definition definition, QualifiedName name) {
    return (Definition)
        Nodes.rewrite(
            definition,
            node -> node instanceof Query ? node : node.equals(definition.object()) ? name : null);
  }

  private static boolean isVolatile(Definition definition) {
    return (definition instanceof Definition.CreateTable create
            && create.traits().has(Traits.Trait.VOLATILE))
        || (definition instanceof Definition.CopyTable copy
            && copy.traits().has(Traits.Trait.VOLATILE));
  }

  private static boolean isAboutTable(Definition definition) {
    if (definition instanceof Definition.Drop drop) {
      return drop.kind() == Definition.ObjectKind.TABLE
          || drop.kind() == Definition.ObjectKind.VIEW;
    }
    return !(definition instanceof Definition.CreateSchema
        || definition instanceof Definition.CreateSequence);
  }
}
