package io.rowhold.internal.feature.transfer;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.transfer.delivery.Batch;
import io.rowhold.internal.feature.transfer.delivery.FileRow;
import io.rowhold.internal.feature.transfer.delivery.RefusedRow;
import io.rowhold.internal.feature.transfer.records.CsvReader;
import io.rowhold.internal.feature.transfer.records.FileRecord;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a file, one after another, and what can only be said of it at its end. */
final class FileRows implements Batch.Source {
  private final CsvReader records;
  private final RowReader reader;
  private final Footer footer;
  private final List<Table.Column> columns;
  private final boolean setsAside;
  private boolean ended;
  private boolean broken;

  /** Unless it sets them aside, the first record that can't be read is an error. */
  FileRows(
      CsvReader records,
      RowReader reader,
      Footer footer,
      List<Table.Column> columns,
      boolean setsAside) {
    this.records = records;
    this.reader = reader;
    this.footer = footer;
    this.columns = columns;
    this.setsAside = setsAside;
  }

  @Override
  public Batch.@Nullable Entry next() throws SQLException {
    Batch.Entry entry = read();
    if (entry instanceof RefusedRow row && (!setsAside || reader.doubtsFile())) {
      throw explain(row);
    }
    return entry;
  }

  /** The error that ends the load at a row, which says so if that may be part of a footer. */
  SQLException explain(RefusedRow row) {
    try {
      for (int i = 0; i < Footer.MOST_ROWS && !ended && !broken; i++) {
        read();
      }
    } catch (SQLException furtherDown) {
      return row.error();
    }
    if (!ended) {
      return row.error();
    }
    try {
      footer.refuseUpTo(row.line());
    } catch (SQLException isFooter) {
      return isFooter;
    }
    return Condition.reworded(row.error(), row.error().getMessage() + footer.advice(row.line()));
  }

  /** Fails if something is still in doubt after the last row. */
  void finish() throws SQLException {
    footer.refuseUpTo(Long.MAX_VALUE);
    reader.finish();
  }

  private Batch.@Nullable Entry read() throws SQLException {
    FileRecord record = nextRecord();
    if (record == null) {
      ended = true;
      return null;
    }
    try {
      @Nullable Object[] values = reader.values(record);
      footer.see(record, values);
      return new FileRow(record.line(), values, columns, setsAside ? record.fields() : List.of());
    } catch (SQLException e) {
      footer.see(record, null);
      return new RefusedRow(record.line(), record.fields(), e);
    }
  }

  private @Nullable FileRecord nextRecord() throws SQLException {
    try {
      FileRecord record = records.next();
      while (record != null && reader.isEmpty(record)) {
        footer.seeEmptyRow();
        record = records.next();
      }
      return record;
    } catch (SQLException e) {
      broken = true;
      throw e;
    }
  }
}
