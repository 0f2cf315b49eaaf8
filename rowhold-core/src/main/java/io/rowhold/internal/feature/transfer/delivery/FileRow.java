package io.rowhold.internal.feature.transfer.delivery;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.spool.Spool;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of one record, as the variables of an INSERT with a {@code ?} for each column. */
public final class FileRow implements Variables, Batch.Entry {
  private final long line;
  private final @Nullable Object[] values;
  private final List<Table.Column> columns;
  private final List<@Nullable String> fields;

  /** The fields are the record as it was written. They may be left out if no file takes rejects. */
  public FileRow(
      long line,
      @Nullable Object[] values,
      List<Table.Column> columns,
      List<@Nullable String> fields) {
    this.line = line;
    this.values = values;
    this.columns = columns;
    this.fields = fields;
  }

  long line() {
    return line;
  }

  @Nullable Object value(int index) {
    return values[index];
  }

  RefusedRow refused(SQLException error) {
    return new RefusedRow(line, fields, error);
  }

  @Override
  public long heapBytes() {
    return Spool.heapBytes(values) + (fields.isEmpty() ? 0 : Spool.heapBytes(fields.toArray()));
  }

  @Override
  public @Nullable Variable find(Expression name) {
    return name instanceof Expression.Placeholder field
        ? new Variable(columns.get(field.index()).type(), values[field.index()])
        : null;
  }
}
