package io.rowhold.internal.postgres.pipeline;

import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Query;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;

/**
 * COPY in place of many INSERTs. The server stores the first rows while the rest are being made.
 */
public final class Copy implements Statements.BulkInsert {
  private static final int CHUNK_CHARACTERS = 32 * 1024;

  private final Pipeline pipeline;
  private final Call call;

  /** For each column, where its value is in a list of values. */
  private final int[] sources;

  private Copy(Pipeline pipeline, DataStatement.Insert insert, int[] sources) {
    this.pipeline = pipeline;
    this.sources = sources;
    String columns = PostgresDialect.writer().names(insert.columns()).toSql().text();
    call =
        Call.of("COPY " + PostgresDialect.quote(insert.table()) + " (" + columns + ") FROM STDIN")
            .about(insert.table());
  }

  /** Empty unless the statement inserts one row of parameters, and COPY would do just the same. */
  public static Optional<Statements.BulkInsert> insteadOf(
      DataStatement statement, Table table, Pipeline pipeline) {
    if (statement instanceof DataStatement.Insert insert
        && insert.onConflict() == null
        && !insert.columns().isEmpty()
        && insert.rows().body() instanceof Query.Values values
        && values.rows().size() == 1
        && values.rows().get(0).stream().allMatch(Expression.Parameter.class::isInstance)
        && isPlain(table)) {
      int[] sources =
          values.rows().get(0).stream()
              .mapToInt(value -> ((Expression.Parameter) value).index())
              .toArray();
      return Optional.of(new Copy(pipeline, insert, sources));
    }
    return Optional.empty();
  }

  /**
   * COPY ignores rules, and fires triggers and checks foreign keys only when it has all its rows.
   */
  private static boolean isPlain(Table table) {
    return table.kind() == Table.Kind.TABLE
        && table.hooks().isEmpty()
        && table.foreignKeys().stream().noneMatch(key -> key.parent().equals(table.name()));
  }

  @Override
  public long insertAll(Statements.ValueFeed values) throws SQLException {
    pipeline.announce(call);
    pipeline.flush();
    Link link = pipeline.link();
    return link.perform(
        call,
        Preamble.NONE,
        () -> {
          CopyIn copy = link.driver().getCopyAPI().copyIn(call.sql().text());
          try {
            send(values, copy);
            return copy.endCopy();
          } finally {
            // Until then the driver lets nothing else use the connection.
            if (copy.isActive()) {
              copy.cancelCopy();
            }
          }
        });
  }

  private void send(Statements.ValueFeed values, CopyIn copy) throws SQLException {
    StringBuilder chunk = new StringBuilder();
    for (var row = values.next(); row != null; row = values.next()) {
      for (int i = 0; i < sources.length; i++) {
        append(row[sources[i]], chunk);
        chunk.append(i + 1 < sources.length ? '\t' : '\n');
      }
      if (chunk.length() >= CHUNK_CHARACTERS) {
        write(chunk, copy);
      }
    }
    write(chunk, copy);
  }

  private void append(@Nullable Object value, StringBuilder chunk) {
    if (value == null) {
      chunk.append("\\N");
    } else if (value instanceof Number
        || (value instanceof LocalDate date && date.getYear() > 0 && date.getYear() < 10_000)) {
      // Java writes these as the server reads them.
      chunk.append(value);
    } else {
      chunk.append(
          (value instanceof String text ? text : pipeline.values().text(value))
              .replace("\\", "\\\\")
              .replace("\t", "\\t")
              .replace("\n", "\\n")
              .replace("\r", "\\r"));
    }
  }

  private void write(StringBuilder chunk, CopyIn copy) throws SQLException {
    pipeline.link().stopIfCancelled();
    byte[] bytes = chunk.toString().getBytes(StandardCharsets.UTF_8);
    copy.writeToCopy(bytes, 0, bytes.length);
    chunk.setLength(0);
  }
}
