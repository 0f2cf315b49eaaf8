package io.rowhold.internal.feature.transfer;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.spool.Spool;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of one record, as the variables of an INSERT with a {@code ?} for each column. */
final class FileRow implements Variables {
  private final long line;
  private final @Nullable Object[] values;
  private final List<Table.Column> columns;

  FileRow(long line, @Nullable Object[] values, List<Table.Column> columns) {
    this.line = line;
    this.values = values;
    this.columns = columns;
  }

  long line() {
    return line;
  }

  @Nullable Object value(int index) {
    return values[index];
  }

  @Override
  public long heapBytes() {
    return Spool.heapBytes(values);
  }

  @Override
  public @Nullable Variable find(Expression name) {
    return name instanceof Expression.Placeholder field
        ? new Variable(columns.get(field.index()).type(), values[field.index()])
        : null;
  }
}
