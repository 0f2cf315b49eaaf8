package io.rowhold.internal.statement.plan;

import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.render.Sql;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Returning;
import io.rowhold.internal.statement.bind.RowSource;
import io.rowhold.internal.statement.bind.Usage;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds a write to a view's CHECK OPTION. The engine returns the test of each row as it is stored.
 */
final class CheckedWrite implements Statements.Prepared {
  private final Statements.Prepared tested;
  private final QualifiedName view;

  private CheckedWrite(Statements.Prepared tested, QualifiedName view) {
    this.tested = tested;
    this.view = view;
  }

  static Statements.Prepared prepare(
      DataStatement bound, Usage.@Nullable Checked rule, Statements engine) throws SQLException {
    if (rule != null && bound instanceof DataStatement.Merge) {
      throw Condition.NOT_SUPPORTED.error(
          "Not supported: MERGE, UPDATE ... FROM or ELSE INSERT through the view "
              + rule.view()
              + ", which has a CHECK OPTION. Use UPDATE and INSERT.");
    }
    if (rule == null
        || !(bound instanceof DataStatement.Write write)
        || write instanceof DataStatement.Delete) {
      return engine.prepare(bound);
    }
    List<Query.Item> items = new ArrayList<>(List.of(Query.Single.of(rule.condition())));
    Returning own = write.returning();
    items.addAll(own == null ? List.of() : own.items());
    DataStatement.Write named =
        write instanceof DataStatement.Insert insert ? insert.withAlias(RowSource.ALIAS) : write;
    return new CheckedWrite(
        engine.prepare(named.withReturning(new Returning(items, List.of()))), rule.view());
  }

  @Override
  public Sql sql() {
    return tested.sql();
  }

  @Override
  public List<String> plan(@Nullable Object[] values) throws SQLException {
    return tested.plan(values);
  }

  @Override
  public void query(@Nullable Object[] values, RowSink sink) throws SQLException {
    writeReturning(values, List.of(), sink);
  }

  @Override
  public long write(@Nullable Object[] values) throws SQLException {
    return writeReturning(values, List.of(), row -> {});
  }

  @Override
  public long writeReturning(@Nullable Object[] values, List<Name> columns, RowSink sink)
      throws SQLException {
    return tested.writeReturning(
        values,
        columns,
        new RowSink() {
          @Override
          public void start(List<ResultColumn> all) throws SQLException {
            sink.start(all.subList(1, all.size()));
          }

          @Override
          public void accept(@Nullable Object[] row) throws SQLException {
            if (!Boolean.TRUE.equals(row[0])) {
              throw RowSource.outside(view);
            }
            sink.accept(Arrays.copyOfRange(row, 1, row.length));
          }
        });
  }

  @Override
  public long[] writeAll(List<@Nullable Object[]> values) throws SQLException {
    long[] counts = new long[values.size()];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = write(values.get(i));
    }
    return counts;
  }
}
