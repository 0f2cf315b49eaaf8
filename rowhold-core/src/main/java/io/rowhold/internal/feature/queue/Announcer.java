package io.rowhold.internal.feature.queue;

import io.rowhold.internal.engine.Address;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.environment.Environment;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.runtime.transaction.Observer;
import java.util.HashSet;
import java.util.Set;

/** Rings when a commit has added rows to a queue, or a rollback has put some back. */
final class Announcer implements Observer {
  private final Environment environment;
  private final Set<String> filled = new HashSet<>();
  private final Set<String> drained = new HashSet<>();
  private boolean mayHaveWrittenAny;

  Announcer(Environment environment) {
    this.environment = environment;
  }

  @Override
  public void afterChange(Change change) {
    Table table = change.table();
    if (table != null && table.hooks().contains(Table.Hook.QUEUE)) {
      (change.kind() == Change.Kind.INDIRECT && change.mayDelete() ? drained : filled)
          .add(table.name().name().folded());
    }
    mayHaveWrittenAny |= table == null || table.hooks().contains(Table.Hook.TRIGGER);
  }

  @Override
  public void committed(boolean automatic) {
    ring(filled);
  }

  @Override
  public void rolledBack() {
    ring(drained);
  }

  private void ring(Set<String> queues) {
    // A server says exactly which, so there not every native statement need wake every consumer.
    if (mayHaveWrittenAny && !(environment.address() instanceof Address.Server)) {
      Doorbell.ring(environment, null);
    }
    if (!filled.isEmpty() || !drained.isEmpty()) {
      queues.forEach(queue -> Doorbell.ring(environment, queue));
      filled.clear();
      drained.clear();
    }
    mayHaveWrittenAny = false;
  }
}
