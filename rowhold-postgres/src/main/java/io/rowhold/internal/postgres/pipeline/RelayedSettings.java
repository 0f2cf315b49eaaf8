package io.rowhold.internal.postgres.pipeline;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which of a {@link Relay}'s settings the server has. They are worth no round trip of their own.
 */
final class RelayedSettings {
  private final Relay relay;
  private final Map<Integer, Undoable<String>> sent = new HashMap<>();
  private @Nullable Scope checkedIn;
  private long checkedAtNanos;
  private boolean hasOfferedCheck;

  RelayedSettings(Relay relay) {
    this.relay = relay;
  }

  List<String> unsent() {
    List<String> wanted = relay.settings();
    return IntStream.range(0, wanted.size())
        .filter(i -> !wanted.get(i).equals(sent(i).get()))
        .mapToObj(wanted::get)
        .toList();
  }

  /** The relay's check, if it is due in this transaction. It stays so until it is marked. */
  List<String> dueCheck(Scope transaction) {
    hasOfferedCheck =
        !transaction.equals(checkedIn)
            || System.nanoTime() - checkedAtNanos >= relay.checkInterval().toNanos();
    return hasOfferedCheck ? List.of(relay.check()) : List.of();
  }

  void markChecked(Scope transaction) {
    if (hasOfferedCheck) {
      hasOfferedCheck = false;
      checkedIn = transaction;
      checkedAtNanos = System.nanoTime();
    }
  }

  /** Those that the relay passes on. */
  List<String> forOtherServers() {
    return relay.settings().stream().filter(command -> command.startsWith("SET LOCAL ")).toList();
  }

  void markSent(Scope scope) {
    List<String> wanted = relay.settings();
    for (int i = 0; i < wanted.size(); i++) {
      if (!wanted.get(i).equals(sent(i).get())) {
        sent(i).set(wanted.get(i), scope);
      }
    }
  }

  void forget() {
    sent.clear();
    checkedIn = null;
  }

  private Undoable<String> sent(int index) {
    return sent.computeIfAbsent(index, unused -> new Undoable<>());
  }
}
