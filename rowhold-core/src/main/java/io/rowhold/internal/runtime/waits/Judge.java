package io.rowhold.internal.runtime.waits;

import io.rowhold.internal.engine.Waits;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;

/** Looks for hangs among the calls that have lasted long, and ends the victims' waits. */
final class Judge {
  /**
   * Each process ends only its own waits. If the victim's process can't see the cycle, or is
   * frozen, the next candidate takes its place after this long.
   */
  private static final Duration VICTIM_LIMIT = Duration.ofSeconds(3);

  private record WaitKey(String waiter, Instant since) {}

  private final Roster roster;
  private final ExecutorService threads;
  private final Survey survey;
  private Map<WaitKey, Long> hungSinceNanos = Map.of();

  Judge(Roster roster, ExecutorService threads) {
    this.roster = roster;
    this.threads = threads;
    this.survey = new Survey(roster, threads);
  }

  void examine(Map<Waiter, Waiter.Call> suspects) throws InterruptedException {
    Map<String, Waits.Wait> first = survey.take(suspects.keySet());
    suspects.forEach(
        (waiter, call) -> {
          call.history.note(first.get(waiter.self().id()));
          if (waiter.isOverdue(call)) {
            SQLException verdict = call.history.timedOut();
            threads.execute(() -> waiter.fail(call, verdict));
          }
        });
    Map<WaitKey, Long> earlier = hungSinceNanos;
    hungSinceNanos = new HashMap<>();
    if (WaitGraph.hangs(first.values(), roster::driverOf).isEmpty()) {
      return;
    }
    // No survey shows one moment, so only what is the same in two of them was all true at once.
    List<Waits.Wait> steady = common(first, survey.take(suspects.keySet()));
    for (Hang hang : WaitGraph.hangs(steady, roster::driverOf)) {
      Waits.Wait victim = hang.cycle().get(0);
      WaitKey key = new WaitKey(victim.waiter().id(), victim.since());
      long sinceNanos = earlier.getOrDefault(key, System.nanoTime());
      hungSinceNanos.put(key, sinceNanos);
      long turn = (System.nanoTime() - sinceNanos) / VICTIM_LIMIT.toNanos();
      hang.candidates().stream()
          .limit(turn + 1)
          .filter(candidate -> roster.find(candidate.waiter()) != null)
          .findFirst()
          .ifPresent(chosen -> end(chosen, hang, suspects));
    }
  }

  private void end(Waits.Wait victim, Hang hang, Map<Waiter, Waiter.Call> suspects) {
    Waiter waiter = roster.find(victim.waiter());
    Waiter.Call call = suspects.get(waiter);
    if (waiter != null && call != null) {
      threads.execute(() -> waiter.fail(call, hang.verdict(victim)));
    }
  }

  private static List<Waits.Wait> common(
      Map<String, Waits.Wait> first, Map<String, Waits.Wait> second) {
    List<Waits.Wait> steady = new ArrayList<>();
    second.forEach(
        (id, now) -> {
          Waits.Wait before = first.get(id);
          if (before != null && before.since().equals(now.since())) {
            steady.add(
                new Waits.Wait(
                    now.waiter(),
                    now.since(),
                    now.object(),
                    now.holders().stream().filter(before.holders()::contains).toList(),
                    now.ahead().stream().filter(before.ahead()::contains).toList()));
          }
        });
    return steady;
  }
}
