package io.rowhold.internal.runtime.transaction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class UndoLogTest {
  private static final Name FIRST = Name.unquoted("first");
  private static final Name SECOND = Name.unquoted("second");

  private record Point(int number) implements Transactions.Savepoint {}

  private final UndoLog log = new UndoLog();
  private final List<String> undone = new ArrayList<>();

  @Test
  void stepsAfterASavepointAreUndoneLatestFirst() throws SQLException {
    add("before");
    log.mark(FIRST, new Point(1), List.of());
    add("a");
    add("b");
    log.undoTo(log.backTo(FIRST).steps());
    assertThat(undone).containsExactly("b", "a");
    assertThat(log.has(FIRST)).isTrue();
  }

  @Test
  void goingBackForgetsLaterSavepoints() throws SQLException {
    log.mark(FIRST, new Point(1), List.of());
    log.mark(SECOND, new Point(2), List.of());
    log.backTo(FIRST);
    assertThatThrownBy(() -> log.backTo(SECOND)).hasMessageContaining("no savepoint second");
  }

  @Test
  void aSavepointReplacesOneOfItsName() throws SQLException {
    log.mark(FIRST, new Point(1), List.of());
    log.mark(FIRST, new Point(2), List.of());
    assertThat(log.release(FIRST).savepoint()).isEqualTo(new Point(2));
    assertThat(log.hasMarks()).isFalse();
  }

  @Test
  void aSavepointOfTheNativeDialectOnlyHidesOneOfItsName() throws SQLException {
    log.markAgain(FIRST, new Point(1), List.of());
    log.markAgain(FIRST, new Point(2), List.of());
    log.release(FIRST);
    assertThat(log.backTo(FIRST).savepoint()).isEqualTo(new Point(1));
  }

  @Test
  void stepsAreKeptOnlyWhileASavepointMayNeedThem() throws SQLException {
    log.mark(FIRST, new Point(1), List.of());
    log.mark(SECOND, new Point(2), List.of());
    add("a");
    log.release(SECOND);
    assertThat(log.size()).isEqualTo(1);
    log.release(FIRST);
    assertThat(log.size()).isZero();
    assertThat(undone).isEmpty();
  }

  private void add(String step) {
    log.add(() -> undone.add(step));
  }
}
