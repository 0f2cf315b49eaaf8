package io.rowhold.internal.feature.procedure.interpret;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.feature.cursor.OpenCursor;
import io.rowhold.internal.feature.procedure.ir.Instruction;
import io.rowhold.internal.feature.procedure.ir.Loop;
import io.rowhold.internal.feature.procedure.ir.Step;
import io.rowhold.internal.support.observe.LoopProgress;
import io.rowhold.internal.support.observe.Observe;
import io.rowhold.internal.support.observe.Profile;
import io.rowhold.internal.support.observe.RunWatch;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells a {@link RunWatch} which lines one run comes to, and how far its loops are. */
final class Tracer implements AutoCloseable {
  private final Activation run;
  private final RunWatch watch;
  private final @Nullable String procedure;
  private final @Nullable Profile profile;
  private final Profile.@Nullable Entry[] entries;
  private final Profile.@Nullable Entry caller;
  private final Deque<Running> loops = new ArrayDeque<>();
  private int lastCounted = Integer.MAX_VALUE;

  Tracer(Activation run, RunWatch watch) {
    this.run = run;
    this.watch = watch;
    this.procedure = run.procedure() == null ? null : run.procedure().tree().procedure().toString();
    this.profile = watch.profile();
    this.entries = new Profile.Entry[profile == null ? 0 : run.program().steps().size()];
    this.caller = profile == null ? null : profile.current();
  }

  /** The step is about to run. */
  void at(int address, Step step) {
    // A handler's action stands outside the loop that it goes back to.
    while (!loops.isEmpty()
        && !loops.element().loop.contains(address)
        && !step.region().isInHandler()) {
      loops.pop();
      watch.loopEnded();
    }
    if (profile == null || !takesTime(step.instruction())) {
      return;
    }
    Profile.Entry entry = entries[address];
    if (entry == null) {
      entry =
          profile.entry(
              new Profile.Line(procedure, step.position().line()), Profile.Way.INTERPRETER);
      entries[address] = entry;
    }
    profile.switchTo(entry);
    if (!(step.instruction() instanceof Instruction.Turn
        || step.instruction() instanceof Instruction.OpenRows)) {
      if (address <= lastCounted || !entry.equals(entries[lastCounted])) {
        entry.countRun();
      }
      lastCounted = address;
    }
  }

  void countRows(int address, long rows) {
    if (profile != null && entries[address] != null) {
      requireNonNull(entries[address]).countRows(rows);
    }
  }

  /** A turn is about to begin, by the interpreter or by the shortcut. */
  void turn(Loop loop, Shortcut shortcut) {
    if (loops.isEmpty() || !loops.element().isOf(loop)) {
      enter(loop, shortcut);
    }
    watch.turned();
  }

  /** The interpreter runs the turn that is due. */
  void countTurn() {
    loops.element().turns++;
  }

  @Override
  public void close() {
    while (loops.poll() != null) {
      watch.loopEnded();
    }
    if (profile != null) {
      profile.switchTo(caller);
    }
  }

  private void enter(Loop loop, Shortcut shortcut) {
    if (loops.stream().noneMatch(each -> each.isOf(loop))) {
      Running running = new Running(loop, shortcut);
      loops.push(running);
      watch.loopBegan(running::progress);
    }
    while (!loops.element().isOf(loop)) {
      loops.pop();
      watch.loopEnded();
    }
  }

  private static boolean takesTime(Instruction instruction) {
    return !(instruction instanceof Instruction.Jump
        || instruction instanceof Instruction.Enter
        || instruction instanceof Instruction.EndHandler);
  }

  private final class Running {
    final Loop loop;
    private final Shortcut shortcut;
    private final long startNanos = System.nanoTime();
    private final long turnsBefore;
    long turns;

    Running(Loop loop, Shortcut shortcut) {
      this.loop = loop;
      this.shortcut = shortcut;
      this.turnsBefore = shortcut.turnsRun();
    }

    boolean isOf(Loop other) {
      return loop.head().address() == other.head().address();
    }

    LoopProgress progress() {
      Duration taken = Duration.ofNanos(System.nanoTime() - startNanos);
      int line = loop.position().line();
      Optional<OpenCursor> cursor =
          run.program().cursorOf(loop).flatMap(found -> run.frame().declaration(found).anyOpen());
      if (cursor.isPresent()) {
        long done = Math.min(cursor.get().place(), cursor.get().rowCount());
        return new LoopProgress(procedure, line, done, cursor.get().rowCount() - done, taken);
      }
      long done =
          shortcut.turnsRun() < 0
              ? Observe.UNKNOWN_ROWS
              : turns + shortcut.turnsRun() - turnsBefore;
      return new LoopProgress(procedure, line, done, Observe.UNKNOWN_ROWS, taken);
    }
  }
}
