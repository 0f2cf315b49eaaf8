package io.rowhold.internal.postgres.rows;

import io.rowhold.internal.engine.Removals;
import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Rows found by their primary key. Blocks of locked rows are written by ctid where that is safe.
 */
public final class KeyedRows implements TableRows {
  /** A short cursor would gain less from the shortcut than it costs to ask about it. */
  private static final int SHORTCUT_FROM_ROWS = 64;

  /** Citus has a catalog of that name. Its tables look plain, but their rows are elsewhere. */
  private static final String IS_PLAIN_AND_LOCAL =
      """
      SELECT relkind = 'r' AND NOT relhassubclass AND amname = 'heap'
        AND has_table_privilege(pg_class.oid, 'SELECT')
        AND to_regclass('pg_catalog.pg_dist_partition') IS NULL
      FROM pg_class JOIN pg_am ON pg_am.oid = relam WHERE pg_class.oid = to_regclass(?)
      """;

  private final Pipeline pipeline;
  private final Table table;
  private final Name alias;
  private final Handle key;
  private final RowAccess access;
  private final BlockWriter blocks;
  private final CountedRemovals removals;
  private @Nullable Boolean plainAndLocal;

  public KeyedRows(Pipeline pipeline, Table table, Name alias) {
    this.pipeline = pipeline;
    this.table = table;
    this.alias = alias;
    this.key = Handle.primaryKey(table);
    this.access = new RowAccess(pipeline, table.name(), alias);
    this.blocks = new BlockWriter(access);
    this.removals = new CountedRemovals(pipeline, access, key);
  }

  @Override
  public List<Expression> identity() {
    return key.values(alias);
  }

  @Override
  public RowReader reader(List<Expression> columns) {
    RowReader plain = access.reader(key, null, columns);
    RowReader withShortcuts = access.reader(key, Handle.TUPLE, columns);
    return (ids, values, locking) -> {
      boolean shortcuts =
          locking != RowLocking.NONE
              && ids.size() >= SHORTCUT_FROM_ROWS
              && !Selection.isRange(key, ids)
              && isPlainAndLocal();
      return (shortcuts ? withShortcuts : plain).read(ids, values, locking);
    };
  }

  @Override
  public RowUpdater updater(List<Assignment> assignments) {
    return access.updater(key, assignments);
  }

  @Override
  public boolean delete(RowId id) throws SQLException {
    return access.delete(key, id);
  }

  @Override
  public void updateAll(List<Table.Column> columns, List<StoredRow> rows) throws SQLException {
    Optional<List<RowId>> tuples = BlockWriter.shortcuts(rows);
    blocks.update(
        tuples.isPresent() ? Handle.TUPLE : key, tuples.orElseGet(() -> ids(rows)), columns, rows);
  }

  @Override
  public void deleteAll(List<StoredRow> rows) throws SQLException {
    Optional<List<RowId>> tuples = BlockWriter.shortcuts(rows);
    blocks.delete(tuples.isPresent() ? Handle.TUPLE : key, tuples.orElseGet(() -> ids(rows)));
  }

  @Override
  public boolean changedByThisTransaction(RowId id) throws SQLException {
    return access.changedByThisTransaction(key, id);
  }

  @Override
  public Removals removals() {
    return removals;
  }

  @Override
  public Optional<TableRows> withoutKey() throws SQLException {
    return WriteCounts.read(pipeline, table.name()).placesReadable()
        ? Optional.of(KeylessRows.open(pipeline, table, alias))
        : Optional.empty();
  }

  /** Nothing is held on the server. */
  @Override
  public void close() {}

  private boolean isPlainAndLocal() throws SQLException {
    if (plainAndLocal == null) {
      plainAndLocal =
          pipeline.test(Call.of(IS_PLAIN_AND_LOCAL, PostgresDialect.quote(table.name())));
    }
    return plainAndLocal;
  }

  private static List<RowId> ids(List<StoredRow> rows) {
    return rows.stream().map(StoredRow::id).toList();
  }
}
