package io.rowhold.internal.runtime.waits;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.engine.Contender;
import io.rowhold.internal.engine.Waits;
import io.rowhold.internal.sql.condition.Condition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class WaitGraphTest {
  private static final Contender A = own("a.1", Contender.USUAL_PRIORITY);
  private static final Contender B = own("b.1", Contender.USUAL_PRIORITY);
  private static final Contender C = own("c.1", Contender.USUAL_PRIORITY);

  private final List<Waits.Wait> waits = new ArrayList<>();

  @Test
  void aChainOfWaitsIsNoHang() {
    waitsFor(A, B);
    waitsFor(B, C);
    assertThat(victims()).isEmpty();
  }

  @Test
  void theLatestWaitOfACycleIsItsOnlyVictim() {
    waitsFor(B, C);
    waitsFor(C, A);
    waitsFor(A, B);
    assertThat(victims()).containsExactly(A);
  }

  @Test
  void priorityCountsBeforeTime() {
    Contender humble = own("d.1", Contender.USUAL_PRIORITY + 1);
    waitsFor(humble, A);
    waitsFor(A, humble);
    assertThat(victims()).containsExactly(humble);
  }

  @Test
  void anotherClientIsNeverTheVictim() {
    Contender foreign = Contender.foreign("77", "another client");
    waitsFor(A, foreign);
    waitsFor(foreign, A);
    assertThat(victims()).containsExactly(A);
  }

  @Test
  void waitingForAnotherConnectionOfOnesOwnSessionIsASelfWait() {
    waitsFor(A, own("a.2", Contender.USUAL_PRIORITY));
    Hang hang = hangs().get(0);
    assertThat(Condition.SELF_WAIT.is(hang.verdict(waits.get(0)))).isTrue();
  }

  @Test
  void oneWhoOnlyStandsInTheQueueOfADeadlockIsSpared() {
    waitsFor(B, A);
    waits.add(new Waits.Wait(A, Instant.ofEpochSecond(1), "a row", List.of(B), List.of(C)));
    waitsFor(C, B);
    assertThat(victims()).containsExactly(A);
  }

  private void waitsFor(Contender waiter, Contender holder) {
    Instant since = Instant.ofEpochSecond(waits.size());
    waits.add(new Waits.Wait(waiter, since, "a row", List.of(holder), List.of()));
  }

  private List<Hang> hangs() {
    return WaitGraph.hangs(waits, each -> Objects.requireNonNullElse(each.session(), each.id()));
  }

  private List<Contender> victims() {
    return hangs().stream().map(hang -> hang.cycle().get(0).waiter()).toList();
  }

  private static Contender own(String id, int priority) {
    return Contender.own(id, priority, id);
  }
}
