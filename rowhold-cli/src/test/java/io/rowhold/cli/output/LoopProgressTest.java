package io.rowhold.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.support.observe.LoopProgress;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoopProgressTest {
  private static final Duration TEN_SECONDS = Duration.ofSeconds(10);

  @Test
  void aLoopShowsWhatIsKnownOfIt() {
    LoopProgress rows = new LoopProgress("bill", 12, 42_000, 378_000, TEN_SECONDS);
    assertThat(ProgressBar.line(List.of(rows)))
        .isEqualTo("bill:12  [#---------] 10%  42,000 rows  4,200/s  1 min 30 s left");
    assertThat(ProgressBar.line(List.of(new LoopProgress(null, 3, 2, 1, TEN_SECONDS), rows)))
        .startsWith("(2/3)  bill:12 ");
    assertThat(ProgressBar.line(List.of(new LoopProgress(null, 3, 5, -1, TEN_SECONDS))))
        .isEqualTo("line 3  5 turns  0.5/s  10 s so far");
    assertThat(ProgressBar.line(List.of(new LoopProgress(null, 3, -1, -1, TEN_SECONDS))))
        .isEqualTo("line 3  10 s so far");
  }
}
