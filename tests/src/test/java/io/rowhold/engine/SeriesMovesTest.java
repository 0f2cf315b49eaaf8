package io.rowhold.engine;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.engine.SeriesMoves;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.DefinitionRows;
import io.rowhold.internal.feature.counter.definition.DefinitionRules;
import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.testing.OnPostgres;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

class SeriesMovesTest extends TwoClients {

  private static final String VALUE = "SELECT last_value FROM rowhold_counter_n";

  /** Another session can cause this, by replacing a trigger's function in mid-transaction. */
  @OnPostgres
  void aDrawThatWasNotForeseenKeepsTheTransactionFromCommitting() throws SQLException {
    first.engine().ownSchema().install();
    CounterDefinition counter =
        DefinitionRules.of(
            (CounterStatement.Create)
                Parser.statement("CREATE COUNTER public.n PER (s)").statement(),
            null);
    first.engine().counters().store().add(DefinitionRows.write(counter));
    first.script(
        "INSERT INTO rowhold_counter_n SELECT "
            + counter.id()
            + ", scope, '', 0 FROM unnest(ARRAY['a', 'b']) scope");
    List<SeriesMoves.Move> moves =
        Stream.of("a", "b").map(scope -> new SeriesMoves.Move(List.of(scope), "", 10, 10)).toList();
    for (long last = 10; last <= 100; last += 10) {
      assertThat(first.engine().counters().seriesMoves().advance(counter.home(List.of()), moves))
          .containsExactly(last, last);
    }

    execute(
        first.engine().driverConnection(),
        "UPDATE rowhold_counter_n SET last_value = last_value + 1");

    assertFails("40001", first.transactions()::commit);
    assertThat(second.values(VALUE)).containsExactly(0L, 0L);
  }
}
