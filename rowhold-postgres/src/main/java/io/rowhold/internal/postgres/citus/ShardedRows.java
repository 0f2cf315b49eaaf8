package io.rowhold.internal.postgres.citus;

import io.rowhold.internal.engine.Removals;
import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.RowVersions;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table in a cluster, by their primary key. A single row is reached as on one server.
 */
public final class ShardedRows implements TableRows {
  /** This server's counts of writes don't cover the shards. */
  private static final Removals UNKNOWN =
      new Removals() {
        @Override
        public void mark(@Nullable RowId likely, boolean locked) {}

        @Override
        public Optional<List<RowId>> sinceMark(boolean keysMayChange) {
          return Optional.empty();
        }
      };

  private final Pipeline pipeline;
  private final WholeTables wholeTables;
  private final Table table;
  private final Table.Sharding sharding;
  private final ShardBlock.Key key;
  private final TableRows plain;
  private final @Nullable RowVersions versions;

  public ShardedRows(
      Pipeline pipeline, WholeTables wholeTables, Table table, Name alias, TableRows plain) {
    this.pipeline = pipeline;
    this.wholeTables = wholeTables;
    this.table = table;
    this.sharding = Objects.requireNonNull(table.sharding());
    this.key = ShardBlock.Key.of(table, alias, table.primaryKey());
    this.plain = plain;
    // A worker doesn't tell which partition a row is in.
    boolean hasPlaces =
        !table.limits().contains(Table.Limit.HIDDEN_PLACES)
            && table.columns().stream().noneMatch(Table.Column::partitions);
    this.versions = hasPlaces ? new ShardVersions(pipeline, key, plain) : null;
  }

  @Override
  public List<Expression> identity() {
    return plain.identity();
  }

  @Override
  public RowReader reader(List<Expression> columns) throws SQLException {
    RowReader inOneShard = plain.reader(columns);
    return (ids, values, locking) -> {
      if (sharding.replicated() && locking == RowLocking.NOWAIT) {
        wholeTables.lockOrFail(table);
      } else if (sharding.replicated()
          && locking == RowLocking.SKIP_LOCKED
          && !wholeTables.tryLock(table)) {
        return Arrays.asList(new StoredRow[ids.size()]);
      }
      if (ids.size() == 1) {
        return inOneShard.read(ids, values, locking);
      }
      List<@Nullable StoredRow> rows = new ArrayList<>();
      exactly(
          () -> rows.addAll(ShardReads.read(pipeline, key, ids, columns, values, clause(locking))));
      return rows;
    };
  }

  @Override
  public RowUpdater updater(List<Assignment> assignments) throws SQLException {
    List<Assignment> fitted = new ArrayList<>();
    for (Assignment each : assignments) {
      fitted.add(ClusterForms.of(pipeline, each, Assignment.class));
    }
    return plain.updater(fitted);
  }

  @Override
  public boolean delete(RowId id) throws SQLException {
    return plain.delete(id);
  }

  /** A statement for each shard, all in one round trip. */
  @Override
  public void writeAll(List<Table.Column> columns, List<StoredRow> rows) throws SQLException {
    if (rows.isEmpty()) {
      return;
    }

    List<RowId> ids = rows.stream().map(StoredRow::id).toList();
    List<ShardBlock> blocks =
        rows.stream().allMatch(row -> row.shortcut() != null)
            ? ShardBlock.divide(
                ids, index -> (Long) Objects.requireNonNull(rows.get(index).shortcut()))
            : ShardBlock.divide(pipeline, key, ids);
    ArraySql sql = new ArraySql(pipeline, new Object[0]);
    sql.out().list(blocks, ";", block -> write(block, columns, rows, sql));
    Call call = sql.call().about(table.name()).with(Call.Trait.FOLLOWS_LOCKS);
    long found =
        pipeline.limits().forRows(rows.size(), () -> pipeline.run(call, ShardedRows::sumOfCounts));
    pipeline.ledger().noteChange();
    if (found != rows.size()) {
      throw Condition.ENGINE_ERROR.error(
          "A write to "
              + rows.size()
              + " locked rows of "
              + table.name()
              + " found "
              + found
              + ". Something else in this transaction has changed them. Run it with writeBehind=false.");
    }
  }

  @Override
  public boolean changedByThisTransaction(RowId id) throws SQLException {
    return plain.changedByThisTransaction(id);
  }

  @Override
  public void exactly(IdReading reading) throws SQLException {
    plain.exactly(reading);
  }

  @Override
  public @Nullable RowVersions versions() {
    return versions;
  }

  @Override
  public Removals removals() {
    return UNKNOWN;
  }

  @Override
  public Optional<TableRows> withoutKey() {
    return Optional.empty();
  }

  @Override
  public void close() throws SQLException {
    plain.close();
  }

  private String clause(RowLocking locking) {
    String lock = " FOR NO KEY UPDATE OF " + PostgresDialect.quote(key.alias());
    return switch (locking) {
      case NONE -> "";
      case WAIT -> lock;
      case NOWAIT -> lock + " NOWAIT";
      case SKIP_LOCKED -> lock + " SKIP LOCKED";
    };
  }

  private void write(
      ShardBlock block, List<Table.Column> columns, List<StoredRow> rows, ArraySql sql) {
    SqlWriter out =
        sql.out()
            .text(columns.isEmpty() ? "DELETE FROM " : "UPDATE ")
            .name(table.name())
            .text(" AS ")
            .name(key.alias());
    for (int i = 0; i < columns.size(); i++) {
      out.text(i == 0 ? " SET " : ", ")
          .name(columns.get(i).name())
          .text(" = " + ShardBlock.NAME + ".rowhold_" + (key.columns().size() + i));
    }
    out.text(columns.isEmpty() ? " USING " : " FROM ");
    block.writeKeyArrays(key, sql);
    for (int i = 0; i < columns.size(); i++) {
      int column = i;
      out.text(", (SELECT ");
      sql.array(
              columns.get(i).type(),
              block.indexes().stream().map(index -> rows.get(index).values()[column]))
          .text(")");
    }
    block.writeJoin(key, columns.size(), sql);
  }

  private static long sumOfCounts(PreparedStatement statement) throws SQLException {
    long sum = 0;
    for (; statement.getLargeUpdateCount() >= 0; statement.getMoreResults()) {
      sum += statement.getLargeUpdateCount();
    }
    return sum;
  }
}
