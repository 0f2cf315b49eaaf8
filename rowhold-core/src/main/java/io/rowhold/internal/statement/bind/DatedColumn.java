package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;

/**
 * The FOR column of a counter with BY.
 *
 * @param scopes how many arguments a draw has before its date
 */
public record DatedColumn(
    QualifiedName table, Name column, int scopes, Table.Column date, ColumnSources sources) {}
