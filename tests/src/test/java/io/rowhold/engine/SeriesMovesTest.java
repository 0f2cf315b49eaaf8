package io.rowhold.engine;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.engine.SeriesMoves;
import io.rowhold.testing.OnPostgres;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

class SeriesMovesTest extends TwoClients {
  private static final SeriesMoves.Home HOME =
      new SeriesMoves.Home(7, 1, 0, Long.MAX_VALUE, null, List.of(), false);
  private static final String VALUE = "SELECT last_value FROM rowhold.counter_values";

  /** Another session can cause this, by replacing a trigger's function in mid-transaction. */
  @OnPostgres
  void aDrawThatWasNotForeseenKeepsTheTransactionFromCommitting() throws SQLException {
    first.engine().ownSchema().install();
    first.script("INSERT INTO rowhold.counter_values VALUES (7, 'a', '', 0), (7, 'b', '', 0)");
    List<SeriesMoves.Move> moves =
        Stream.of("a", "b").map(scope -> new SeriesMoves.Move(List.of(scope), "", 10, 10)).toList();
    for (long last = 10; last <= 100; last += 10) {
      assertThat(first.engine().counters().seriesMoves().advance(HOME, moves))
          .containsExactly(last, last);
    }

    execute(
        first.engine().driverConnection(),
        "UPDATE rowhold.counter_values SET last_value = last_value + 1");

    assertFails("40001", first.transactions()::commit);
    assertThat(second.values(VALUE)).containsExactly(0L, 0L);
  }
}
