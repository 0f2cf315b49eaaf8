package io.rowhold.internal.feature.definition;

import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.ColumnChange;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.bind.Binding;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Teradata's ADD of a column that exists, which may widen it but never changes a value. */
final class Widening {
  private Widening() {}

  static boolean isMeant(Definition.AddColumn addition, Connection connection) throws SQLException {
    return connection.caller().mode() == SessionMode.TERADATA
        && connection.tables().get(addition.object()).column(addition.column().name()).isPresent();
  }

  static Definition of(Definition.AddColumn addition, Connection connection) throws SQLException {
    Definition.ColumnDefinition column = addition.column();
    DataType old = Binding.column(connection.tables().get(addition.object()), column.name()).type();
    DataType type = Columns.inMode(column, SessionMode.TERADATA).type();
    boolean widens =
        type.kind() == old.kind()
            && old.isBounded()
            && type.size() >= old.size()
            && type.scale() == old.scale()
            && (type.kind() == DataType.Kind.VARCHAR || type.kind() == DataType.Kind.DECIMAL);
    if (!(widens || type.equals(old))
        || column.identity() != null
        || !addition.constraints().isEmpty()) {
      throw column
          .name()
          .mark(
              Condition.OBJECT_EXISTS.error(
                  addition.object()
                      + " has a column "
                      + column.name()
                      + " already, which ADD can only make longer. Use ALTER COLUMN."));
    }
    List<ColumnChange> changes =
        new ArrayList<>(List.of(new ColumnChange.Type(column.type(), column.traits(), null)));
    if (column.notNull()) {
      changes.add(0, new ColumnChange.NotNull(true));
    }
    if (column.defaultValue() != null) {
      changes.add(new ColumnChange.Default(column.defaultValue()));
    }
    return new Definition.Alterations(
        addition.object(),
        changes.stream()
            .<Definition>map(
                change -> new Definition.AlterColumn(addition.object(), column.name(), change))
            .toList());
  }
}
