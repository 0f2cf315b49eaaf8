package io.rowhold.internal.postgres.rows;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.RowVersions;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A version is a ctid, after the table's id if it may have partitions. The server links each to the
 * next, until vacuum removes it.
 */
public final class HeapVersions implements RowVersions {
  private static final String LATEST =
      """
      SELECT CASE WHEN %s THEN currtid2(regclassin(part::cstring)::text, place::tid)::text END
      FROM unnest(CAST(? AS varchar[]), CAST(? AS varchar[])) WITH ORDINALITY AS block (part, place, number)
      ORDER BY number
      """
          .formatted(isAsItWas("regclassin(part::cstring)"));

  private final Pipeline pipeline;
  private final Table table;
  private final Name alias;
  private final RowAccess access;
  private final Handle place;

  HeapVersions(Pipeline pipeline, Table table, Name alias, RowAccess access) {
    this.pipeline = pipeline;
    this.table = table;
    this.alias = alias;
    this.access = access;
    this.place = mayHavePartitions(table) ? Handle.LOCATION : Handle.TUPLE;
  }

  /** Whether a version starts with the id of its partition. */
  public static boolean mayHavePartitions(Table table) {
    return table.columns().stream().anyMatch(Table.Column::partitions);
  }

  /** SQL for whether a table is sure not to have been rewritten by this transaction. */
  public static String isAsItWas(String table) {
    return "(SELECT age(xmin) > 0 FROM pg_catalog.pg_class WHERE oid = " + table + ")";
  }

  @Override
  public Expression column() {
    List<Expression> parts = place.values(alias);
    return parts.size() == 1
        ? parts.get(0)
        : new Expression.Cast(
            new Expression.Opaque(List.of("(", " || ", ")"), parts), Handle.PLACE_TEXT);
  }

  @Override
  public Hold hold() {
    return pipeline.ledger().keepVersions()::stands;
  }

  @Override
  public List<@Nullable Object> latest(List<Object> versions) throws SQLException {
    String own = PostgresDialect.quote(table.name());
    String[] parts =
        versions.stream()
            .map(HeapVersions::partition)
            .map(part -> part.isEmpty() ? own : part)
            .toArray(String[]::new);
    String[] places = versions.stream().map(HeapVersions::ctid).toArray(String[]::new);
    List<Optional<String>> found =
        pipeline.list(
            Call.of(LATEST, parts, places).with(Call.Trait.READS_NO_COUNT).about(table.name()),
            row -> Optional.ofNullable(row.getString(1)));
    List<@Nullable Object> latest = new ArrayList<>();
    for (Optional<String> ctid : found) {
      latest.add(ctid.isEmpty() ? null : partition(versions.get(latest.size())) + ctid.get());
    }
    return latest;
  }

  @Override
  public List<@Nullable RowId> keysIn(List<Object> versions) throws SQLException {
    List<@Nullable RowId> keys = new ArrayList<>();
    for (StoredRow row :
        access
            .reader(place, null, Handle.primaryKey(table).values(alias))
            .read(
                versions.stream().map(this::id).toList(),
                new Object[0],
                TableRows.RowLocking.NONE)) {
      keys.add(
          row == null
              ? null
              : new RowId(Arrays.stream(row.values()).map(Objects::requireNonNull).toArray()));
    }
    return keys;
  }

  @Override
  public boolean deleteUnchanged(Object version) throws SQLException {
    return access.delete(place, id(version));
  }

  private RowId id(Object version) {
    return new RowId(
        place.size() == 1
            ? new Object[] {version}
            : new Object[] {partition(version), ctid(version)});
  }

  private static String partition(Object version) {
    return ((String) version).substring(0, ((String) version).indexOf('('));
  }

  private static String ctid(Object version) {
    return ((String) version).substring(((String) version).indexOf('('));
  }
}
