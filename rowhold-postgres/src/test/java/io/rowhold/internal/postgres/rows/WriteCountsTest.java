package io.rowhold.internal.postgres.rows;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WriteCountsTest {
  private static final WriteCounts EARLIER = new WriteCounts("7:100", true, 50, 5, 20, 10);

  @Test
  void insertsAndUpdatesInPlaceVacateNoKey() {
    assertThat(since(new WriteCounts("7:100", true, 60, 5, 23, 13)).mayVacateKeys(true)).isFalse();
  }

  @Test
  void anUpdateOfAnIndexedColumnMayHaveSetAKey() {
    WriteCounts written = since(new WriteCounts("7:100", true, 50, 5, 21, 10));
    assertThat(written.mayVacateKeys(true)).isTrue();
    assertThat(written.mayVacateKeys(false)).isFalse();
  }

  @Test
  void countsOfAnotherBackendOrFileOrAfterAResetTellNothing() {
    assertThat(new WriteCounts("8:100", true, 50, 5, 20, 10).since(EARLIER)).isEmpty();
    assertThat(new WriteCounts("7:101", true, 50, 5, 20, 10).since(EARLIER)).isEmpty();
    assertThat(new WriteCounts("7:100", true, 0, 5, 20, 10).since(EARLIER)).isEmpty();
    WriteCounts uncounted = new WriteCounts(null, true, 0, 0, 0, 0);
    assertThat(uncounted.since(uncounted)).isEmpty();
  }

  private static WriteCounts since(WriteCounts now) {
    return now.since(EARLIER).orElseThrow();
  }
}
