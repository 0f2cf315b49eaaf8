package io.rowhold.internal.h2;

import io.rowhold.internal.engine.EngineConnection;
import io.rowhold.internal.engine.QueueSupport;
import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.h2.dialect.H2Dialect;
import io.rowhold.internal.h2.store.QueueClock;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Source;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A queue is a table whose first column has the default that {@link #clock} gives. */
final class EmbeddedQueues implements QueueSupport {
  private static final int FIRST_CANDIDATES = 16;
  private static final Name ALIAS = Name.exact("queue");

  /** H2's clock stands still for a whole transaction. */
  private static final String CLOCK =
      "CAST(SET(@%1$s, GREATEST(%2$s, COALESCE(DATEADD(MICROSECOND, 1, CAST(@%1$s AS %3$s)), %2$s))) AS %3$s)";

  private final EngineConnection connection;

  EmbeddedQueues(EngineConnection connection) {
    this.connection = connection;
  }

  @Override
  public Expression clock(DataType type) {
    String now =
        type.kind() == DataType.Kind.TIMESTAMP ? "LOCALTIMESTAMP(6)" : "CURRENT_TIMESTAMP(6)";
    return new Expression.Opaque(
        List.of(CLOCK.formatted(QueueClock.VARIABLE, now, type)), List.of());
  }

  @Override
  public void equip(Table table) {
    // The default marks it, and the consumers in this process are told of every write.
  }

  @Override
  public Head head(Table table, List<Table.Column> wanted) {
    return () -> take(table, wanted);
  }

  /**
   * With LIMIT 1 FOR UPDATE, H2 would lock every row. So candidates are read first, and then
   * locked.
   */
  private Optional<@Nullable Object[]> take(Table table, List<Table.Column> wanted)
      throws SQLException {
    try (TableRows rows = connection.rows(table, ALIAS)) {
      TableRows.RowReader reader =
          rows.reader(
              wanted.stream()
                  .<Expression>map(column -> Expression.Reference.to(ALIAS, column.name()))
                  .toList());
      for (long most = FIRST_CANDIDATES; ; most *= 2) {
        List<RowId> candidates = oldest(table, rows, most);
        for (RowId candidate : candidates) {
          StoredRow row =
              reader
                  .read(List.of(candidate), new Object[0], TableRows.RowLocking.SKIP_LOCKED)
                  .get(0);
          if (row != null && rows.delete(row.id())) {
            return Optional.of(row.values());
          }
        }
        if (candidates.size() < most) {
          return Optional.empty();
        }
      }
    }
  }

  @Override
  public void listen(BooleanSupplier wanted, Consumer<@Nullable String> arrivals) {
    // No other process can open the database.
  }

  @Override
  public String headSql(Table table, List<Table.Column> wanted) throws SQLException {
    try (TableRows rows = connection.rows(table, ALIAS)) {
      return oldestSql(table, rows);
    }
  }

  private static String oldestSql(Table table, TableRows rows) {
    SqlWriter out = H2Dialect.writer().text("SELECT ");
    out.list(rows.identity(), ", ", out::expression)
        .text(" FROM ")
        .source(new Source.Named(table.name(), ALIAS));
    return out.text(" ORDER BY ")
        .name(table.columns().get(0).name())
        .text(" LIMIT ?")
        .toSql()
        .text();
  }

  private List<RowId> oldest(Table table, TableRows rows, long most) throws SQLException {
    List<RowId> ids = new ArrayList<>();
    connection.ownSchema().query(oldestSql(table, rows), id -> ids.add(new RowId(id)), most);
    return ids;
  }
}
