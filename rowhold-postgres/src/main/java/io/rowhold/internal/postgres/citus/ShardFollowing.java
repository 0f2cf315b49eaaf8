package io.rowhold.internal.postgres.citus;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.tree.Name;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The PL/pgSQL with which a routine follows a version of {@link ShardVersions} to its row, and
 * locks that.
 *
 * @param version the variable that holds it
 * @param place a variable of the type tid, and so is {@code earlier}
 * @param value a variable for the value that decides the shard; null if there is one shard
 */
public record ShardFollowing(
    Table table, String version, String place, String earlier, @Nullable String value) {
  /** Takes the version apart. */
  public String start() {
    return (value == null
            ? ""
            : "%s := substr(%2$s, strpos(%2$s, ')') + 1); ".formatted(value, version))
        + "%1$s := left(%2$s, strpos(%2$s, ')')); %3$s INTO %1$s;"
            .formatted(place, version, latestPlace());
  }

  /** Reads the row's key into these variables, with this locking clause. */
  public String search(String key, String locking) {
    String columns =
        table.primaryKey().stream().map(PostgresDialect::quote).collect(Collectors.joining(", "));
    return "LOOP SELECT %s INTO %s FROM %s %s; ".formatted(columns, key, rows(), locking)
        + "EXIT WHEN FOUND; %1$s := %2$s; %3$s INTO %2$s; EXIT WHEN %1$s = %2$s; END LOOP;"
            .formatted(earlier, place, latestPlace());
  }

  private String rows() {
    Name column = Objects.requireNonNull(table.sharding()).column();
    return PostgresDialect.quote(table.name())
        + " WHERE "
        + (column == null ? "" : PostgresDialect.quote(column) + " = " + value + " AND ")
        + "ctid = "
        + place;
  }

  /** The count only leads the query to the shard's server. */
  private String latestPlace() {
    return "SELECT currtid2(shard_name(%1$s, get_shard_id_for_distribution_column(%1$s%2$s), false), %3$s) FROM (SELECT count(*) FROM %4$s) AS lead"
        .formatted(
            ShardVersions.regclassOf(table), value == null ? "" : ", " + value, place, rows());
  }
}
