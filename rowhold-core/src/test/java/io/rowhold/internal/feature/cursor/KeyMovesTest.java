package io.rowhold.internal.feature.cursor;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.engine.RowId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.junit.jupiter.api.Test;

class KeyMovesTest {
  private final Deque<Runnable> undoSteps = new ArrayDeque<>();
  private final KeyMoves moves = new KeyMoves(undoSteps::push);

  @Test
  void aRowIsFollowedThroughSeveralKeys() {
    moves.moved(key(1), key(10));
    moves.moved(key(10), key(20));
    assertThat(moves.present(key(1))).isEqualTo(key(20));
    assertThat(moves.present(key(2))).isEqualTo(key(2));
  }

  @Test
  void twoRowsCanSwapTheirKeys() {
    moves.moved(key(1), key(99));
    moves.moved(key(2), key(1));
    moves.moved(key(99), key(2));
    assertThat(moves.present(key(1))).isEqualTo(key(2));
    assertThat(moves.present(key(2))).isEqualTo(key(1));
  }

  @Test
  void aRowIsGoneOnceAnotherHasItsPresentKey() {
    moves.moved(key(1), key(10));
    moves.taken(key(1));
    assertThat(moves.present(key(1))).isEqualTo(key(10));
    moves.taken(key(10));
    assertThat(moves.present(key(1))).isNull();
  }

  @Test
  void aFailedStatementLeavesNoTrace() {
    moves.moved(key(1), key(2));
    undoSteps.forEach(Runnable::run);
    assertThat(moves.size()).isZero();
  }

  @Test
  void aRollbackRestoresEvenWhatWasSweptAway() {
    moves.moved(key(1), key(10));
    moves.markCommitted();
    moves.taken(key(2));
    moves.retain(Set.of(key(2)));
    assertThat(moves.mentions(key(1))).isFalse();
    moves.returnToCommitted();
    assertThat(moves.present(key(2))).isEqualTo(key(2));
    moves.moved(key(10), key(20));
    assertThat(moves.present(key(1))).isEqualTo(key(20));
  }

  private static RowId key(int number) {
    return new RowId(new Object[] {number});
  }
}
