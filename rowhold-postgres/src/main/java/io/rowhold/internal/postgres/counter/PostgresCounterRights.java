package io.rowhold.internal.postgres.counter;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.CounterKey;
import io.rowhold.internal.engine.CounterRights;
import io.rowhold.internal.postgres.catalog.OwnNames;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks the server what the current role may do. */
final class PostgresCounterRights implements CounterRights {
  private static final String MAY_READ =
      """
      SELECT bool_and(has_schema_privilege(relnamespace, 'USAGE') AND has_column_privilege(attrelid, attnum, 'SELECT') AND NOT row_security_active(attrelid))
      FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
      WHERE attrelid = rowhold.relation(?, ?) AND attname = ANY (CAST(? AS text[]))
      """;

  private final Pipeline pipeline;

  PostgresCounterRights(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  @Override
  public String user() throws SQLException {
    return pipeline
        .list(
            Call.of("SELECT current_user").with(Call.Trait.READS_CATALOG), row -> row.getString(1))
        .get(0);
  }

  @Override
  public boolean mayDraw(CounterKey counter) throws SQLException {
    return ask(
        "SELECT rowhold.may_draw(c, current_user) FROM rowhold.counter_named(?, ?) c WHERE c.id IS NOT NULL",
        counter.schemaText(),
        counter.nameText());
  }

  @Override
  public boolean mayRead(QualifiedName table, List<Name> columns) throws SQLException {
    return ask(
        MAY_READ,
        requireNonNull(table.schema()).folded(),
        table.name().folded(),
        columns.stream().map(Name::folded).toArray(String[]::new));
  }

  @Override
  public boolean readsLatestRows() throws SQLException {
    return ask(
        "SELECT current_setting('transaction_isolation') IN ('read committed', 'read uncommitted')");
  }

  @Override
  public boolean hidesRows(QualifiedName table) throws SQLException {
    return ask("SELECT row_security_active(to_regclass(?))", PostgresDialect.quote(table));
  }

  @Override
  public @Nullable String findAsOwner(
      CounterKey counter, List<String> scope, String period, LocalDate day, List<String> values)
      throws SQLException {
    String query =
        "SELECT held FROM "
            + serving(counter, "holds")
            + "CAST(? AS text[]), ?, CAST(? AS date), CAST(? AS text[])) held WHERE held IS NOT NULL";
    Call call =
        Call.of(query, scope.toArray(String[]::new), period, day, values.toArray(String[]::new))
            .with(Call.Trait.READS_NO_COUNT);
    return pipeline.list(call, row -> row.getString(1)).stream().findFirst().orElse(null);
  }

  @Override
  public Optional<String> advancingAsOwner(CounterKey counter) {
    return Optional.of(
        "SELECT "
            + serving(counter, "step")
            + "NULL, ?, NULL, ARRAY[CAST(? AS text), CAST(? AS text)])");
  }

  private static String serving(CounterKey counter, String request) {
    return OwnNames.quoted("serve", counter)
        + "("
        + OwnNames.home(counter)
        + ", '"
        + request
        + "', ";
  }

  private boolean ask(String query, Object... values) throws SQLException {
    return pipeline.test(Call.of(query, values).with(Call.Trait.READS_CATALOG));
  }
}
