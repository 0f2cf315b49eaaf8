package io.rowhold.internal.feature.counter;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Triggers;
import io.rowhold.internal.feature.counter.method.KnownCounters;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Tables;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.runtime.transaction.Observer;
import io.rowhold.internal.sql.parse.EngineToken;
import io.rowhold.internal.sql.parse.NativeOutline;
import io.rowhold.internal.sql.parse.NativeWrite;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** What counters must do about the statements that go to the engine as typed. */
final class NativeStatements implements Observer {
  private static final int MOST_ENTRIES = 2_000;
  private static final int MOST_CACHED_CHARACTERS = 500_000;

  /** The tables that a text inserts into, and whether it resets the session. */
  private record Summary(List<QualifiedName> inserted, boolean discards, boolean resets) {
    static Summary of(String text) {
      List<String> words =
          EngineToken.allOf(text).orElse(List.of()).stream().map(EngineToken::text).toList();
      List<String> firsts =
          IntStream.range(0, words.size())
              .filter(i -> i == 0 || words.get(i - 1).equals(";"))
              .mapToObj(words::get)
              .toList();
      return new Summary(
          NativeOutline.of(text).writes().stream()
              .filter(NativeWrite::inserts)
              .map(NativeWrite::table)
              .toList(),
          firsts.contains("DISCARD"),
          firsts.contains("RESET"));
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

  /** When each table was found to have all the triggers that it needs. */
  private final Map<QualifiedName, Tables.Stamp> sound = new HashMap<>();

  NativeStatements(Connection connection, KnownCounters known) {
    this.connection = connection;
    this.known = known;
  }

  /** Only a trigger numbers such a statement's rows, so it must be there. */
  @Override
  public void beforeChange(Change change) throws SQLException {
    if (!change.nativeSql().isEmpty()
        && connection.engine().counters().rowNumbering() instanceof RowNumbering.ByTriggers triggers
        && connection.engine().ownSchema().mayBeInstalled()) {
      for (QualifiedName table : summary(change).inserted()) {
        Tables.Stamp stamp = sound.get(table);
        if (stamp == null || !stamp.isFresh()) {
          requireTriggers(table, triggers);
        }
      }
    }
  }

  /** DISCARD drops the server's cached numbers, so it drops this connection's too. */
  @Override
  public void afterChange(Change change) {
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

  private void requireTriggers(QualifiedName name, RowNumbering.ByTriggers triggers)
      throws SQLException {
    Tables.Stamp stamp = Tables.Stamp.now();
    for (CounterDefinition counter :
        known.where("table_name = ? AND assign_on IS NOT NULL", name.name().folded())) {
      Optional<QualifiedName> meant = connection.tables().find(name).map(Table::name);
      if (meant.equals(Optional.of(requireNonNull(counter.target()).table()))
          && !triggers.work(counter.id())) {
        throw Triggers.broken(counter.name());
      }
    }
    if (sound.size() == MOST_ENTRIES) {
      sound.clear();
    }
    sound.put(name, stamp);
  }

  private static Summary summary(Change change) {
    return SUMMARIES.get(change.nativeSql(), Summary::of);
  }
}
