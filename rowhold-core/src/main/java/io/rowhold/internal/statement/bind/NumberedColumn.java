package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.List;

/**
 * A column that a counter fills when an INSERT gives it no value.
 *
 * @param type of the counter's values
 * @param arguments the columns that give the scope, and then perhaps the date
 * @param zeroIsNone whether a 0 counts as no value
 * @param leftToTriggers whether Rowhold must not fill it, since only the engine can
 * @param byTriggers whether the engine fills it too, in the statements that Rowhold doesn't
 */
public record NumberedColumn(
    Table.Column column,
    QualifiedName counter,
    DataType type,
    boolean atCommit,
    List<Table.Column> arguments,
    ColumnSources sources,
    boolean zeroIsNone,
    boolean byTriggers,
    boolean leftToTriggers) {}
