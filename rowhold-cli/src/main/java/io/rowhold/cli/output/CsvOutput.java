package io.rowhold.cli.output;

import io.rowhold.internal.feature.transfer.records.CsvWriter;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.Rows;
import io.rowhold.internal.support.value.ValueText;
import java.io.IOException;
import java.io.Writer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result as a header and its rows, with LF line ends. */
final class CsvOutput {
  private CsvOutput() {}

  static void print(Rows rows, Writer out, boolean verbatim) throws IOException, SQLException {
    CsvWriter csv = new CsvWriter(out, ',', "\n", verbatim);
    csv.write(rows.columns().stream().map(ResultColumn::label).toList());
    for (var row = rows.next(); row != null; row = rows.next()) {
      List<@Nullable String> fields = new ArrayList<>(row.length);
      for (Object value : row) {
        fields.add(value == null ? null : ValueText.print(value));
      }
      @Nullable Object[] values = row;
      csv.write(fields, index -> values[index] instanceof Number, text -> false);
    }
  }
}
