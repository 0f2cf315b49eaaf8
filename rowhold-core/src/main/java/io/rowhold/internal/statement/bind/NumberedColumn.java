package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.List;
import java.util.Map;

/**
 * A column that a counter fills when an INSERT gives it no value.
 *
 * @param type of the counter's values
 * @param arguments the columns that give the scope, and then perhaps the date
 * @param defaults of those columns, as the engine's SQL
 * @param byTriggers whether the engine fills it too, in the statements that Rowhold doesn't
 */
public record NumberedColumn(
    Table.Column column,
    QualifiedName counter,
    DataType type,
    boolean atCommit,
    List<Table.Column> arguments,
    Map<Name, String> defaults,
    boolean byTriggers) {}
