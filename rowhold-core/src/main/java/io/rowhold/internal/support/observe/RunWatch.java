package io.rowhold.internal.support.observe;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a front end wants to hear of one session's procedures and blocks. Only its running request
 * uses it.
 */
public final class RunWatch {
  /** Shows how far loops have come. */
  public interface LoopListener {
    /** Whether it wants to hear now. It is asked at each turn. */
    boolean isDue();

    /** The loops that are running, the outermost first. There are none once the last has ended. */
    void show(List<LoopProgress> loops);
  }

  private final List<Supplier<LoopProgress>> loops = new ArrayList<>();
  private @Nullable LoopListener listener;
  private @Nullable Profile profile;

  public void tell(@Nullable LoopListener ofLoops) {
    listener = ofLoops;
  }

  public void keep(Profile ofLines) {
    profile = ofLines;
  }

  public boolean isOn() {
    return listener != null || profile != null;
  }

  public @Nullable Profile profile() {
    return profile;
  }

  /** Runs work, and books it in the profile if there is one. See {@link Profile#charge}. */
  public <T> T charge(
      Profile.Line line,
      Observe.Action<T> work,
      Function<T, Profile.Way> way,
      ToLongFunction<T> rows)
      throws SQLException {
    return profile == null ? work.run() : profile.charge(line, work, way, rows);
  }

  public void loopBegan(Supplier<LoopProgress> loop) {
    loops.add(loop);
  }

  public void turned() {
    if (listener != null && listener.isDue()) {
      listener.show(loops.stream().map(Supplier::get).toList());
    }
  }

  /** Of the innermost loop. */
  public void loopEnded() {
    loops.remove(loops.size() - 1);
    if (listener != null && loops.isEmpty()) {
      listener.show(List.of());
    }
  }
}
