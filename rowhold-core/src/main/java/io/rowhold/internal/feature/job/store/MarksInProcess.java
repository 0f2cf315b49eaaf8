package io.rowhold.internal.feature.job.store;

import io.rowhold.internal.engine.Presence;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The marks of an environment that only this process can open. */
record MarksInProcess(String environment) implements Presence {
  private static final int ALONE = -1;

  /** How many share each mark. */
  private static final Map<Mark, Integer> HOLDERS = new HashMap<>();

  private record Mark(String environment, long number) {}

  @Override
  public boolean claim(long mark, boolean shared) {
    synchronized (HOLDERS) {
      int holders = HOLDERS.getOrDefault(new Mark(environment, mark), 0);
      boolean free = shared ? holders != ALONE : holders == 0;
      if (free) {
        HOLDERS.put(new Mark(environment, mark), shared ? holders + 1 : ALONE);
      }
      return free;
    }
  }

  @Override
  public void release(long mark, boolean shared) {
    synchronized (HOLDERS) {
      HOLDERS.computeIfPresent(
          new Mark(environment, mark), (unused, holders) -> holders > 1 ? holders - 1 : null);
    }
  }

  @Override
  public Set<Long> marks() {
    synchronized (HOLDERS) {
      return HOLDERS.keySet().stream()
          .filter(mark -> mark.environment.equals(environment))
          .map(Mark::number)
          .collect(Collectors.toSet());
    }
  }
}
