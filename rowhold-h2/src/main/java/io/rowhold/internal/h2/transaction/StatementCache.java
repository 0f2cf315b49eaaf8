package io.rowhold.internal.h2.transaction;

import java.sql.SQLException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** One connection's planned statements. DDL by anybody empties it. */
final class StatementCache {
  private static final int CAPACITY = 256;

  /** A script of long INSERTs would otherwise fill the heap. */
  private static final int MOST_CHARACTERS = 1_000_000;

  private static final long NO_VERSION = -1;

  private final EngineSession session;
  private final Map<String, PlannedStatement> byText = new LinkedHashMap<>(16, 0.75f, true);
  private long version = NO_VERSION;
  private long characters;

  StatementCache(EngineSession session) {
    this.session = session;
  }

  PlannedStatement get(String text) throws SQLException {
    PlannedStatement planned = isCurrent() ? byText.get(text) : null;
    return planned != null ? planned : session.withStableDefinitions(() -> plan(text));
  }

  boolean isCurrent() {
    return version == session.database().definitionVersion();
  }

  void outdate() {
    version = NO_VERSION;
  }

  private PlannedStatement plan(String text) throws SQLException {
    shrinkTo(isCurrent() ? CAPACITY - 1 : 0, MOST_CHARACTERS - text.length());
    version = session.database().definitionVersion();
    PlannedStatement planned = new PlannedStatement(session, text);
    byText.put(text, planned);
    characters += text.length();
    return planned;
  }

  private void shrinkTo(int size, int room) throws SQLException {
    Iterator<Map.Entry<String, PlannedStatement>> oldestFirst = byText.entrySet().iterator();
    while (oldestFirst.hasNext() && (byText.size() > size || characters > room)) {
      Map.Entry<String, PlannedStatement> oldest = oldestFirst.next();
      oldest.getValue().close();
      characters -= oldest.getKey().length();
      oldestFirst.remove();
    }
  }
}
