package io.rowhold.internal.feature.job.store;

import org.jspecify.annotations.Nullable;

/**
 * A stretch of a job's rows that is still to do. One worker at a time works on it.
 *
 * @param place the key of the row before it, or null at the job's start
 * @param lastKey that of its last row
 */
public record Part(int number, @Nullable String place, String lastKey) {
  public Part from(String key) {
    return new Part(number, key, lastKey);
  }

  public boolean isDone() {
    return lastKey.equals(place);
  }
}
