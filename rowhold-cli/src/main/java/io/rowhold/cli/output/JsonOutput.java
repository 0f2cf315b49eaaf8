package io.rowhold.cli.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.Rows;
import io.rowhold.internal.support.value.ValueText;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A result as one line: an array with an object for each row. */
final class JsonOutput {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
          .build();

  private JsonOutput() {}

  static void print(Rows rows, Writer out) throws IOException, SQLException {
    List<String> keys = keys(rows.columns());
    try (JsonGenerator json = JSON.createGenerator(out)) {
      json.writeStartArray();
      for (var row = rows.next(); row != null; row = rows.next()) {
        json.writeStartObject();
        for (int i = 0; i < row.length; i++) {
          json.writeFieldName(keys.get(i));
          write(row[i], json);
        }
        json.writeEndObject();
      }
      json.writeEndArray();
    }
    out.write('\n');
  }

  /** Readers of JSON keep only one value of a key, so a repeated label gets a number. */
  private static List<String> keys(List<ResultColumn> columns) {
    Set<String> keys = new LinkedHashSet<>();
    for (ResultColumn column : columns) {
      String key = column.label();
      for (int number = 2; !keys.add(key); number++) {
        key = column.label() + "_" + number;
      }
    }
    return List.copyOf(keys);
  }

  private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Boolean truth) {
      json.writeBoolean(truth);
    } else if (value instanceof BigDecimal
        || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
      json.writeNumber(ValueText.print(value));
    } else {
      json.writeString(ValueText.print(value));
    }
  }
}
