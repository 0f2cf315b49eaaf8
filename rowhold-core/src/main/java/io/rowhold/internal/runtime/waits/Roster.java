package io.rowhold.internal.runtime.waits;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.engine.Contender;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The connections of this process. */
final class Roster {
  private final Map<String, Waiter> byId = new ConcurrentHashMap<>();

  void add(Waiter waiter) {
    byId.put(waiter.self().id(), waiter);
  }

  void remove(Waiter waiter) {
    byId.remove(waiter.self().id());
  }

  Collection<Waiter> all() {
    return byId.values();
  }

  @Nullable Waiter find(Contender contender) {
    return byId.get(contender.id());
  }

  /** A server knows a connection of this process less well than the process does. */
  Contender identify(Contender seen) {
    Waiter waiter = find(seen);
    return waiter == null
        ? seen
        : new Contender(seen.id(), seen.session(), seen.priority(), waiter.self().description());
  }

  List<Contender> identify(List<Contender> seen) {
    return seen.stream().map(this::identify).toList();
  }

  /** Names whatever must move before the connection can free a lock. */
  String driverOf(Contender contender) {
    Waiter waiter = find(contender);
    String thread = waiter == null ? null : waiter.boundThread();
    return thread != null ? thread : requireNonNullElse(contender.session(), contender.id());
  }
}
