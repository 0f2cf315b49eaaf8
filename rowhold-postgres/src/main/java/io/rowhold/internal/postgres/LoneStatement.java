package io.rowhold.internal.postgres;

import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.pipeline.Requirements;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.render.Sql;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Query;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query by key or a searched write that the server commits by itself. Its premises go into its
 * WHERE, where the server tests them once, before any row. That costs a third of a query of their
 * own.
 */
final class LoneStatement {
  private final Pipeline pipeline;
  private final DataStatement statement;
  private final Sql plain;
  private List<Requirements.Test> tests = List.of();
  private Sql withTests;

  /** Sends a call, and gives its count. */
  interface Sending {
    long send(Call call) throws SQLException;
  }

  LoneStatement(Pipeline pipeline, DataStatement statement, Sql plain) {
    this.pipeline = pipeline;
    this.statement = statement;
    this.plain = plain;
    this.withTests = plain;
  }

  long run(@Nullable Object[] values, Sending sending) throws SQLException {
    boolean writes = !(statement instanceof DataStatement.Select);
    Call call =
        Call.of(pipeline.canGoAlone() ? testing() : plain, values).about(Call.subjectOf(statement));
    return pipeline.alone(writes, () -> sending.send(call));
  }

  private Sql testing() {
    Requirements required = pipeline.requirements();
    if (!required.are(tests)) {
      tests = required.all();
      withTests =
          tests.isEmpty()
              ? plain
              : PostgresDialect.writer().statement(and(required.ofColumns())).toSql();
    }
    required.clear();
    return withTests;
  }

  private DataStatement and(String condition) {
    if (statement instanceof DataStatement.Update update) {
      return new DataStatement.Update(
          update.locks(),
          update.table(),
          update.assignments(),
          both(update.where(), condition),
          update.returning());
    } else if (statement instanceof DataStatement.Delete delete) {
      return new DataStatement.Delete(
          delete.locks(), delete.table(), both(delete.where(), condition), delete.returning());
    }
    Query query = ((DataStatement.Select) statement).query();
    Query.Select body = (Query.Select) query.body();
    Query.Select tested =
        new Query.Select(
            body.distinct(),
            body.items(),
            body.from(),
            both(body.where(), condition),
            body.groupBy(),
            body.having());
    return DataStatement.Select.of(
        new Query(query.with(), tested, query.orderBy(), query.limit(), query.offset()));
  }

  private static Expression both(@Nullable Expression where, String condition) {
    Expression test = new Expression.Opaque(List.of(condition), List.of());
    return where == null ? test : Expression.And.of(List.of(where, test));
  }
}
