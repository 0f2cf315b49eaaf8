package io.rowhold.internal.postgres.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.List;
import org.junit.jupiter.api.Test;

class LedgerTest {
  private static final QualifiedName PART = QualifiedName.exact("public", "part");

  private final Ledger ledger = new Ledger();

  @Test
  void aSavepointThatIsReleasedBeforeItIsSentCostsNothing() {
    ledger.release(ledger.setSavepoint());
    assertThat(send()).isEmpty();
  }

  @Test
  void aDepthTakesItsTwoNamesInTurn() {
    Ledger.Level first = ledger.setSavepoint();
    assertThat(send()).containsExactly("SAVEPOINT rowhold_1b");
    ledger.release(first);
    Ledger.Level second = ledger.setSavepoint();
    assertThat(send()).containsExactly("RELEASE rowhold_1b", "SAVEPOINT rowhold_1a");
    ledger.release(second);
    ledger.setSavepoint();
    assertThat(send()).containsExactly("RELEASE rowhold_1a", "SAVEPOINT rowhold_1b");
  }

  @Test
  void aRequestedLockOutlastsTheReleaseOfItsSavepoint() {
    Ledger.Level level = ledger.setSavepoint();
    ledger.requestLock(PART, Locks.TableLock.READ, "LOCK part");
    ledger.release(level);
    assertThat(ledger.holds(PART, Locks.TableLock.READ)).isTrue();
    assertThat(send()).containsExactly("LOCK part");
  }

  @Test
  void aRollbackTakesBackTheLocksAndWorkOfReleasedSavepointsToo() {
    Ledger.Level outer = ledger.setSavepoint();
    Ledger.Level inner = ledger.setSavepoint();
    ledger.requestLock(PART, Locks.TableLock.READ, "LOCK part");
    Scope work = ledger.scope();
    send();
    ledger.release(inner);
    assertThat(work.stands()).isTrue();
    ledger.undoTo(outer);
    assertThat(work.stands()).isFalse();
    assertThat(ledger.holds(PART, Locks.TableLock.READ)).isFalse();
    assertThat(send()).isEmpty();
  }

  @Test
  void aSettingIsSentOnceInEachTransaction() {
    ledger.lockTimeout().want("500");
    assertThat(send()).containsExactly("SET LOCAL lock_timeout = 500");
    assertThat(send()).isEmpty();
    ledger.endTransaction();
    assertThat(send()).containsExactly("SET LOCAL lock_timeout = 500");
  }

  private List<String> send() {
    List<String> commands = ledger.preamble(false).commands();
    ledger.markSent();
    return commands;
  }
}
