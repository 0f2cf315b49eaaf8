package io.rowhold.internal.postgres.counter;

import io.rowhold.internal.engine.Sequences;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Optional;

/** The server's sequences. */
final class PostgresSequences implements Sequences {
  private static final String FIND =
      """
      SELECT nspname, relname, seqincrement, seqcycle
      FROM pg_sequence JOIN pg_class ON pg_class.oid = seqrelid
      JOIN pg_namespace space ON space.oid = relnamespace
      WHERE seqrelid = to_regclass(?)
      """;

  /**
   * One array of bytes is quicker to send than as many rows. The subquery looks the name up once.
   */
  private static final String NEXT =
      "SELECT string_agg(int8send(nextval((SELECT CAST(? AS regclass)))), '') FROM generate_series(1, ?)";

  private final Pipeline pipeline;

  PostgresSequences(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  @Override
  public Optional<Sequences.Sequence> find(QualifiedName name) throws SQLException {
    return pipeline
        .list(
            Call.of(FIND, PostgresDialect.quote(name)),
            row ->
                new Sequences.Sequence(
                    QualifiedName.exact(row.getString(1), row.getString(2)),
                    row.getLong(3),
                    row.getBoolean(4)))
        .stream()
        .findFirst();
  }

  @Override
  public long[] next(QualifiedName sequence, int count) throws SQLException {
    Call draw = Call.of(NEXT, PostgresDialect.quote(sequence), count).about(sequence);
    long[] values = new long[count];
    ByteBuffer.wrap(pipeline.list(draw, row -> row.getBytes(1)).get(0)).asLongBuffer().get(values);
    return values;
  }

  @Override
  public long peek(QualifiedName sequence) throws SQLException {
    String name = PostgresDialect.quote(sequence);
    String sql =
        "SELECT last_value + CASE WHEN is_called THEN seqincrement ELSE 0 END FROM "
            + name
            + ", pg_sequence WHERE seqrelid = CAST(? AS regclass)";
    return pipeline.list(Call.of(sql, name), row -> row.getLong(1)).get(0);
  }

  @Override
  public void continueAfter(QualifiedName sequence, long last) throws SQLException {
    pipeline.execute(
        Call.of("SELECT setval(CAST(? AS regclass), ?)", PostgresDialect.quote(sequence), last));
  }
}
