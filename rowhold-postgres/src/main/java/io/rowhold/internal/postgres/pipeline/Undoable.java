package io.rowhold.internal.postgres.pipeline;

import org.jspecify.annotations.Nullable;

/** A value in the client that goes back with each rollback, and ends with the transaction. */
public final class Undoable<T> {
  private record Version<T>(@Nullable T value, Scope scope, @Nullable Version<T> earlier) {}

  private @Nullable Version<T> latest;

  public @Nullable T get() {
    Version<T> version = standing();
    return version == null ? null : version.value();
  }

  /** Keeps only the earlier values that a rollback can still bring back. */
  public void set(@Nullable T value, Scope scope) {
    Version<T> earlier = standing();
    while (earlier != null && earlier.scope().fallsWith(scope)) {
      earlier = earlier.earlier();
    }
    if (earlier != null) {
      Version<T> older = earlier.earlier();
      while (older != null && older.scope().fallsWith(earlier.scope())) {
        older = older.earlier();
      }
      earlier = new Version<>(earlier.value(), earlier.scope(), older);
    }
    latest = new Version<>(value, scope, earlier);
  }

  private @Nullable Version<T> standing() {
    while (latest != null && !latest.scope().stands()) {
      latest = latest.earlier();
    }
    return latest;
  }
}
