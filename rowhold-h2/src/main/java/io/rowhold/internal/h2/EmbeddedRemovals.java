package io.rowhold.internal.h2;

import io.rowhold.internal.engine.Removals;
import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.h2.store.GuardedTable;
import io.rowhold.internal.h2.transaction.EngineSession;
import io.rowhold.internal.h2.transaction.VacatedKeys;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.h2.jdbc.JdbcResultSet;
import org.h2.result.ResultInterface;
import org.jspecify.annotations.Nullable;

/** Knows removals exactly, since the tables report each row that they write. */
final class EmbeddedRemovals implements Removals {
  private final EngineSession session;
  private final RowAddressing addressing;
  private @Nullable VacatedKeys vacated;

  EmbeddedRemovals(EngineSession session, RowAddressing addressing) {
    this.session = session;
    this.addressing = addressing;
  }

  @Override
  public void mark(@Nullable RowId likely, boolean locked) throws SQLException {
    close();
    session.run(
        () -> {
          GuardedTable table = addressing.tableWithSameKey();
          if (table != null) {
            VacatedKeys fresh = new VacatedKeys(table, addressing.table().primaryKey());
            session.vacatedKeys().add(fresh);
            vacated = fresh;
          }
        });
  }

  @Override
  public Optional<List<RowId>> sinceMark(boolean keysMayChange) throws SQLException {
    Optional<ResultInterface> keys = vacated == null ? Optional.empty() : vacated.keys();
    mark(null, false);
    return keys.isEmpty() ? Optional.empty() : Optional.of(session.call(() -> ids(keys.get())));
  }

  void close() {
    session.vacatedKeys().remove(vacated);
    vacated = null;
  }

  private List<RowId> ids(ResultInterface keys) throws SQLException {
    List<RowId> ids = new ArrayList<>();
    try (ResultSet result =
        new JdbcResultSet(session.connection(), null, null, keys, 0, false, false, false)) {
      while (result.next()) {
        ids.add(addressing.readId(result));
      }
    }
    return ids;
  }
}
