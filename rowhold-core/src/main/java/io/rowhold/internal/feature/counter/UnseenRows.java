package io.rowhold.internal.feature.counter;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Triggers;
import io.rowhold.internal.feature.counter.method.KnownCounters;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.runtime.transaction.Observer;
import io.rowhold.internal.sql.parse.EngineToken;
import io.rowhold.internal.sql.parse.NativeOutline;
import io.rowhold.internal.sql.parse.NativeWrite;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What counters must do about the statements whose rows Rowhold never sees, such as native ones.
 */
final class UnseenRows implements Observer {

  private static final int MOST_CACHED_CHARACTERS = 500_000;

  /** The writes of a text, and whether it resets the session. */
  private record Summary(List<NativeWrite> writes, boolean discards, boolean resets) {
    static Summary of(String text) {
      List<String> words =
          EngineToken.allOf(text).orElse(List.of()).stream().map(EngineToken::text).toList();
      List<String> firsts =
          IntStream.range(0, words.size())
              .filter(i -> i == 0 || words.get(i - 1).equals(";"))
              .mapToObj(words::get)
              .toList();
      return new Summary(
          NativeOutline.of(text).writes(), firsts.contains("DISCARD"), firsts.contains("RESET"));
    }
  }

  private static final Cache<String, Summary> SUMMARIES =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MOST_CACHED_CHARACTERS)
          .weigher((String text, Summary summary) -> text.length() + 100)
          .build();

  private final Connection connection;
  private final KnownCounters known;

  /** The counters that this transaction has found to have all their triggers. */
  private final Set<QualifiedName> checked = new HashSet<>();

  UnseenRows(Connection connection, KnownCounters known) {
    this.connection = connection;
    this.known = known;
  }

  /** Only a trigger numbers such a statement's rows, so it must be there. */
  @Override
  public void beforeChange(Change change) throws SQLException {
    if (!(connection.engine().counters().rowNumbering() instanceof RowNumbering.ByTriggers triggers)
        || !connection.engine().ownSchema().mayBeInstalled()) {
      return;
    }
    Table target = change.table();
    if (!change.nativeSql().isEmpty()) {
      for (NativeWrite write : summary(change).writes()) {
        connection
            .freshness()
            .trusting(() -> requireTriggers(write.table(), write.inserts(), triggers));
      }
    } else if (target != null && (change.kind() != Change.Kind.INSERT || target.view() != null)) {
      boolean inserts = change.kind() == Change.Kind.INSERT || change.kind() == Change.Kind.MERGE;
      if (inserts || !change.columns().isEmpty()) {
        requireWithStatement(target, inserts, triggers);
      }
    }
  }

  /** Rowhold's own INSERT into a table is checked as it gets its values. */
  private void requireWithStatement(Table target, boolean inserts, RowNumbering.ByTriggers triggers)
      throws SQLException {
    for (Table table : connection.tables().baseTables(target)) {
      for (CounterDefinition counter : known.ofTable(table.name())) {
        if (mayNumber(counter, inserts) && checked.add(counter.name())) {
          connection.transaction().onUndo(checked::clear);
          triggers.requireAtNextStatement(counter.key(), counter.table());
        }
      }
    }
  }

  private static boolean mayNumber(CounterDefinition counter, boolean inserts) {
    return counter.assign() != null && (inserts || counter.rules().condition() != null);
  }

  /** DISCARD drops the server's cached numbers, so it drops this connection's too. */
  @Override
  public void afterChange(Change change) {
    if (change.kind() == Change.Kind.DEFINITION) {
      checked.clear();
    }
    if (!change.nativeSql().isEmpty()
        && connection.engine().counters().rowNumbering()
            instanceof RowNumbering.ByTriggers triggers) {
      Summary summary = summary(change);
      if (summary.discards()) {
        known.methods().forget();
        known.forget();
      }
      if (summary.discards() || summary.resets()) {
        triggers.sessionWasReset();
      }
    }
  }

  @Override
  public void committed(boolean automatic) {
    checked.clear();
  }

  @Override
  public void rolledBack() {
    checked.clear();
  }

  /** The transaction's first write to a table locks it, which keeps its triggers as they are. */
  private void requireTriggers(
      QualifiedName name, boolean inserts, RowNumbering.ByTriggers triggers) throws SQLException {
    for (int look = 0; ; look++) {
      CounterDefinition broken = null;
      for (CounterDefinition counter : known.ofTableOrView(name)) {
        if (mayNumber(counter, inserts) && !checked.contains(counter.name())) {
          if (!triggers.work(counter.key(), counter.table())) {
            broken = counter;
          } else if (connection.inTransaction()) {
            checked.add(counter.name());
          }
        }
      }
      if (broken == null || triggers.areBypassed()) {
        return;
      }
      if (look > 0) {
        throw Triggers.broken(broken.name());
      }
      known.forget();
    }
  }

  private static Summary summary(Change change) {
    return SUMMARIES.get(change.nativeSql(), Summary::of);
  }
}
