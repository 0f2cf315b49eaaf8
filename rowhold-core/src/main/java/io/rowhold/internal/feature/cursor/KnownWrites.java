package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.Catalog;
import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.WrittenTables;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Freshness;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.parse.EngineToken;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the statements in a cursor's loop write, as the engine has told. A cursor whose table they
 * leave alone keeps the rows that it has read ahead.
 */
final class KnownWrites {
  /**
   * Each takes a few queries of the catalog. Any further statement is taken to write everything.
   */
  private static final int MOST_INQUIRIES = 32;

  private static final int MOST_CHANGES = 256;

  private final Connection connection;
  private final Map<Object, Optional<WrittenTables>> byStatement = new HashMap<>();
  private final Map<Object, Optional<WrittenTables>> byShape = new HashMap<>();
  private Freshness.@Nullable Stamp stamp;

  KnownWrites(Connection connection) {
    this.connection = connection;
  }

  /**
   * Null if it may write anything. For a write with a target, these are only the tables behind it.
   */
  @Nullable WrittenTables of(Change change) throws SQLException {
    Table target = change.table();
    String sql = change.nativeSql().isEmpty() ? change.callingSql() : change.nativeSql();
    if (target == null && (sql.isEmpty() || change.kind() != Change.Kind.UNKNOWN)) {
      return null;
    }
    if (stamp == null || !stamp.isRecent()) {
      stamp = connection.freshness().uncheckedStamp();
      byStatement.clear();
      byShape.clear();
    }
    Object statement =
        target == null ? sql : List.of(target.name(), change.kind(), change.columns());
    Optional<WrittenTables> known = byStatement.get(statement);
    if (known == null) {
      Object shape = target == null ? EngineToken.allOf(sql).map(EngineToken::shapeOf) : statement;
      known = byShape.get(shape);
      if (known == null && byShape.size() < MOST_INQUIRIES) {
        known = inquire(change, sql);
        byShape.put(shape, known);
      }
      if (byStatement.size() == MOST_CHANGES) {
        byStatement.clear();
      }
      byStatement.put(statement, known == null ? Optional.empty() : known);
    }
    return known == null ? null : known.orElse(null);
  }

  /**
   * The same once the statement has run. Its locks now keep others from adding a trigger unseen.
   */
  @Nullable WrittenTables confirmed(Change change) throws SQLException {
    WrittenTables known = of(change);
    for (QualifiedName table : known == null ? Set.<QualifiedName>of() : known.named()) {
      if (connection.tables().isUnconfirmed(table) && connection.tables().find(table).isPresent()) {
        connection.tables().confirmed(table);
      }
    }
    return known == null ? null : of(change);
  }

  private Optional<WrittenTables> inquire(Change change, String sql) throws SQLException {
    Catalog catalog = connection.engine().catalog();
    Table target = change.table();
    Optional<WrittenTables> written =
        target == null
            ? catalog.writtenBy(sql)
            : catalog.writtenBehind(target, events(change), Set.copyOf(change.columns()));
    // A later change shows only against a definition that has been read.
    for (QualifiedName table : written.map(WrittenTables::named).orElse(Set.of())) {
      connection.tables().find(table);
    }
    return written;
  }

  private static Set<SideEffects.Event> events(Change change) {
    if (change.kind() == Change.Kind.MERGE) {
      return EnumSet.allOf(SideEffects.Event.class);
    } else if (change.kind() == Change.Kind.INSERT) {
      return Set.of(SideEffects.Event.INSERT);
    }
    return Set.of(change.mayDelete() ? SideEffects.Event.DELETE : SideEffects.Event.UPDATE);
  }
}
