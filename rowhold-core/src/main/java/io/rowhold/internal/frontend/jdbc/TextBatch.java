package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.feature.passthrough.NativeDialect;
import io.rowhold.internal.feature.passthrough.Routes.Route;
import io.rowhold.internal.frontend.jdbc.forward.StatementForwards;
import io.rowhold.internal.sql.parse.NativeText;
import io.rowhold.internal.sql.parse.NativeText.Claim;
import io.rowhold.internal.sql.parse.NativeText.Effect;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The batch of a plain statement in the native dialect. If all of it is the engine's, it goes as
 * one.
 */
final class TextBatch {
  private final NativeConnection connection;
  private final SwitchingStatement sides;
  private final List<String> entries = new ArrayList<>();

  TextBatch(NativeConnection connection, SwitchingStatement sides) {
    this.connection = connection;
    this.sides = sides;
  }

  void add(String sql) {
    entries.add(sql);
  }

  void clear() {
    entries.clear();
  }

  Object execute(Invocation call) throws SQLException {
    List<String> batch = List.copyOf(entries);
    entries.clear();
    if (batch.isEmpty()) {
      return call.resultOn(sides.target());
    }
    Effect effect = Effect.QUERY;
    for (String sql : batch) {
      NativeText text = NativeDialect.read(sql);
      if (text.claim() == Claim.DECLARATION
          || text.claim() == Claim.OPENING
          || connection.dialect.routes().of(text, sql) != Route.ENGINE) {
        long[] counts = oneByOne(batch);
        return call.name().equals("executeBatch")
            ? Arrays.stream(counts).mapToInt(StatementForwards::narrow).toArray()
            : counts;
      }
      effect = effect.and(text.effect());
    }
    Statement engines = sides.side(false);
    try {
      for (String sql : batch) {
        engines.addBatch(sql);
      }
      return connection.run(
          NativeText.engines(effect).withSql(String.join("\n;", batch)), call, engines);
    } finally {
      engines.clearBatch();
    }
  }

  private long[] oneByOne(List<String> batch) throws SQLException {
    long[] counts = new long[batch.size()];
    for (int i = 0; i < counts.length; i++) {
      try {
        counts[i] = run(batch.get(i));
      } catch (SQLException e) {
        throw JdbcStatement.batchFailure(Arrays.copyOf(counts, i), e);
      }
    }
    return counts;
  }

  private long run(String sql) throws SQLException {
    NativeText text = NativeDialect.read(sql);
    Route route = connection.dialect.routes().of(text, sql);
    long count = route == Route.ENGINE ? 0 : sides.side(true).executeLargeUpdate(sql);
    if (route == Route.ROWHOLD) {
      return count;
    }
    Statement engines = sides.side(false);
    return connection.dialect.call(
        text, connection.portable.warnings, () -> engines.executeLargeUpdate(sql));
  }
}
