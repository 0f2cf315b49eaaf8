package io.rowhold.internal.frontend.jdbc;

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
import org.jspecify.annotations.Nullable;

/**
 * The batch of a plain statement in the native dialect. If all of it is the engine's, it goes as
 * one.
 */
final class TextBatch {
  private final NativeConnection connection;
  private final SwitchingStatement sides;
  private final NativeResults results;
  private final List<String> entries = new ArrayList<>();

  /** The statement of the engine's driver that has all the entries too, if one has. */
  private @Nullable Statement holder;

  TextBatch(NativeConnection connection, SwitchingStatement sides, NativeResults results) {
    this.results = results;
    this.connection = connection;
    this.sides = sides;
  }

  /** The driver gets an entry at once, since it refuses some as they are added. */
  @SuppressWarnings("ReferenceEquality") // Statements are known by their identity.
  void add(String sql) throws SQLException {
    Statement target = sides.target();
    if (!sides.isOwn() && connection.dialect.read(sql).claim() == Claim.ENGINE) {
      target.addBatch(sql);
      holder = entries.isEmpty() || holder == target ? target : null;
    } else {
      holder = null;
    }
    entries.add(sql);
  }

  @SuppressWarnings("ReferenceEquality")
  Object execute(Invocation call) throws SQLException {
    List<String> batch = List.copyOf(entries);
    entries.clear();
    if (batch.isEmpty() || sides.target().isClosed()) {
      return call.resultOn(sides.target());
    }
    Effect effect = Effect.QUERY;
    for (String sql : batch) {
      NativeText text = connection.dialect.read(sql);
      if (text.claim() == Claim.DECLARATION
          || text.claim() == Claim.OPENING
          || connection.dialect.routes().of(text, sql) != Route.ENGINE) {
        sides.target().clearBatch();
        long[] counts = oneByOne(batch);
        return call.name().equals("executeBatch")
            ? Arrays.stream(counts).mapToInt(StatementForwards::narrow).toArray()
            : counts;
      }
      effect = effect.and(text.effect());
    }
    Statement engines = sides.side(false);
    try {
      if (holder != engines) {
        engines.clearBatch();
        for (String sql : batch) {
          engines.addBatch(sql);
        }
      }
      return results.run(
          NativeText.engines(effect).withSql(String.join("\n;", batch)), call, engines);
    } finally {
      if (!engines.isClosed()) {
        engines.clearBatch();
      }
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
    NativeText text = connection.dialect.read(sql);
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
