package io.rowhold.internal.support.value;

import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The zone of a time that names none. It is the program's: the JVM's, a client's on the thread that
 * serves it, or during a request the one that SET TIME ZONE has given the connection.
 */
public final class LocalZone {
  private static final ThreadLocal<Supplier<ZoneId>> SOURCE =
      ThreadLocal.withInitial(() -> ZoneId::systemDefault);

  /** Gives the thread its earlier zone again. */
  public interface Scope extends AutoCloseable {
    @Override
    void close();
  }

  /** The engine's session has a zone whose rules Java lacks. */
  public static final class Unknown extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unknown(String name, Throwable cause) {
      super(
          "Java has no rules for the session's time zone "
              + ValueText.quote(name)
              + ". Set one such as 'Europe/Berlin'.",
          cause);
    }
  }

  private LocalZone() {}

  public static ZoneId get() {
    return SOURCE.get().get();
  }

  /** In microseconds, as the engines keep it. */
  public static OffsetDateTime now() {
    return OffsetDateTime.now(get()).truncatedTo(ChronoUnit.MICROS);
  }

  /** Has this thread use a zone that may change. Where that is null, it keeps the earlier one. */
  public static Scope follow(Supplier<@Nullable ZoneId> zone) {
    Supplier<ZoneId> earlier = SOURCE.get();
    SOURCE.set(() -> Objects.requireNonNullElseGet(zone.get(), earlier));
    return () -> SOURCE.set(earlier);
  }
}
