package io.rowhold.internal.feature.counter.audit;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.feature.counter.definition.Columns;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.feature.counter.definition.StoredNumbers;
import io.rowhold.internal.feature.counter.record.Chain;
import io.rowhold.internal.feature.counter.record.Seals;
import io.rowhold.internal.runtime.connection.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares each sealed row with its link. One query sorts both together, each link before the rows
 * of its number, so both are of one moment and only one link is kept in memory.
 */
final class ChainAudit {
  private static final String LINKS_AND_ROWS =
      """
      SELECT scope, period, number, 0 AS kind, hash%s FROM %s
      UNION ALL SELECT scope, period, number, 1, NULL%s FROM (%s) numbered
      ORDER BY 1, 2, 3, 4""";
  private static final int FIRST_FIELD = 5;

  private final CounterDefinition counter;
  private final Audit.Findings findings;
  private final Seals seals = new Seals();
  private @Nullable Series series;
  private long number;
  private byte @Nullable [] hash;
  private byte @Nullable [] hashBefore;
  private boolean matched = true;

  private ChainAudit(CounterDefinition counter, Audit.Findings findings) {
    this.counter = counter;
    this.findings = findings;
  }

  /** The findings must not use the connection. */
  static void run(CounterDefinition counter, Connection connection, Audit.Findings findings)
      throws SQLException {
    StoredNumbers stored = StoredNumbers.of(counter, connection);
    List<String> fields = Seals.fields(counter, connection);
    String query =
        LINKS_AND_ROWS.formatted(
            ", NULL".repeat(fields.size()),
            new Chain(counter, connection).rows(),
            IntStream.range(0, fields.size())
                .mapToObj(i -> ", field_" + i)
                .collect(Collectors.joining()),
            stored.numbered(stored.table(), fields));
    ChainAudit audit = new ChainAudit(counter, findings);
    connection.engine().ownSchema().query(query, audit::read);
    audit.endLink();
  }

  private void read(@Nullable Object[] entry) throws SQLException {
    Series own = Series.of(counter, entry);
    long ownNumber = requireNonNull(Columns.number(entry[2]));
    if (requireNonNull(Columns.number(entry[3])) == 0) {
      endLink();
      hashBefore = own.equals(series) ? hash : null;
      series = own;
      number = ownNumber;
      hash = (byte[]) entry[4];
      matched = false;
    } else if (own.equals(series) && ownNumber == number) {
      matched |=
          Arrays.equals(
              hash,
              seals.hash(hashBefore, Arrays.asList(entry).subList(FIRST_FIELD, entry.length)));
    } else {
      endLink();
      findings.add("unsealed", own, ownNumber, ownNumber);
    }
  }

  private void endLink() throws SQLException {
    if (!matched) {
      findings.add("altered", requireNonNull(series), number, number);
    }
    matched = true;
  }
}
