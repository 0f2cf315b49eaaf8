package io.rowhold.internal.postgres.pipeline;

import io.rowhold.internal.postgres.types.PostgresDialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The premises that must hold before the next statement on data, and the SQL that checks them. */
public final class Requirements {
  /** What the failed check's error holds. It is also meant for whoever reads the server's log. */
  public static final String MARK = "Rowhold has met a changed definition, and will read it again";

  private static final String MICROS =
      "CAST(date_part('epoch', %s - CAST('epoch' AS timestamptz)) * 1e6 AS bigint)";
  private static final String STARTED_AT = MICROS.formatted("now()");
  private static final String PARSED_AT = MICROS.formatted("CAST('now' AS timestamptz)");

  /** For so long after a change or a new text, a check that gives no time may read the catalog. */
  private static final long RECENT_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private static final int MOST_QUERIES = 500;

  private final Link link;
  private final List<SqlPremise> premises = new ArrayList<>();
  private final Map<List<SqlPremise>, String> queries = new HashMap<>();

  Requirements(Link link) {
    this.link = link;
  }

  public void add(SqlPremise premise) {
    premises.add(premise);
  }

  public void clear() {
    premises.clear();
  }

  public boolean isEmpty() {
    return premises.isEmpty();
  }

  public boolean are(List<SqlPremise> others) {
    return premises.equals(others);
  }

  public List<SqlPremise> all() {
    return List.copyOf(premises);
  }

  /** Whether {@link #heldAtMicros} is recent. Only the {@link #query} moves it on. */
  public boolean haveJustHeld() {
    long now = System.nanoTime();
    for (SqlPremise premise : premises) {
      if (premise.slow() != null
          && (premise.heldAtMicros() == 0 || now - premise.learntAtNanos() > RECENT_NANOS)) {
        return false;
      }
    }
    return true;
  }

  /**
   * The value that a check takes. Behind a pooler, other clients may share its prepared statement.
   */
  public long heldAtMicros() {
    long earliest = link.isPooled() ? 0 : Long.MAX_VALUE;
    for (SqlPremise premise : premises) {
      earliest = premise.slow() == null ? earliest : Math.min(earliest, premise.heldAtMicros());
    }
    return earliest;
  }

  /**
   * A condition that is true or fails, for a statement that names and locks the tables itself. It
   * is in two pieces, around {@link #heldAtMicros}.
   */
  public List<String> condition() {
    String slow =
        premises.stream()
            .map(SqlPremise::slow)
            .filter(Objects::nonNull)
            .collect(Collectors.joining(" AND "));
    // The server would prepare subqueries even if it skips them. This function takes a query as
    // text.
    String readsCatalog =
        slow.isEmpty()
            ? "true"
            : PostgresDialect.writer()
                .text("ts_rewrite('changed', ")
                .string("SELECT 'changed'::tsquery, 'same'::tsquery WHERE " + slow)
                .text(") = 'same'")
                .toSql()
                .text();
    // A failed cast is the one way to an error that needs no function of Rowhold's.
    return List.of(
        premises.stream()
            .map(SqlPremise::quick)
            .collect(Collectors.joining(" AND ", "(SELECT CAST(CASE WHEN ", " AND (")),
        " <@ int8range(%s, greatest(%1$s, %s), '(]') OR %s) THEN 'true' ELSE '%s' END AS boolean))"
            .formatted(PARSED_AT, STARTED_AT, readsCatalog, MARK));
  }

  /**
   * The check as a query of its own, with one marker. It gives what {@link #held} takes. The server
   * locks the tables before it takes its snapshot, and asks for no privilege on those of a WITH
   * that goes unused.
   */
  String query() {
    String query = queries.get(premises);
    if (query == null) {
      StringJoiner tables =
          new StringJoiner(", ", "WITH locked AS (SELECT FROM ", ") ").setEmptyValue("");
      for (int i = 0; i < premises.size(); i++) {
        if (premises.get(i).table() != null) {
          tables.add(premises.get(i).table() + " t" + i);
        }
      }
      query =
          tables
              + "SELECT "
              + STARTED_AT
              + " WHERE "
              + String.join("CAST(? AS bigint)", condition());
      if (queries.size() == MOST_QUERIES) {
        queries.clear();
      }
      queries.put(all(), query);
    }
    return query;
  }

  void held(long transactionStartMicros) {
    premises.forEach(premise -> premise.held(transactionStartMicros));
    premises.clear();
  }
}
