package io.rowhold.internal.feature.procedure.translate;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.feature.procedure.ir.Place;
import io.rowhold.internal.feature.procedure.ir.Region;
import io.rowhold.internal.feature.procedure.ir.Step;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Variables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a point in a routine before it runs. Each state that control can reach gets
 * nodes of its own.
 *
 * @param levels the savepoints and atomic blocks that the routine has open, the outermost first
 * @param written how many of those levels hold a write. They can't be handed to the interpreter,
 *     since a routine's savepoint ends with its call
 * @param opened the cursors that the routine has open, each with the number of levels at its OPEN
 * @param locked for updatable cursors, the number of levels at the latest FETCH, if there were any
 */
public record State(
    Invocation in,
    Place place,
    List<Level> levels,
    int written,
    Map<RoutineCursor, Integer> opened,
    Map<RoutineCursor, Integer> locked) {
  /** In {@link #locked}: a rollback has freed the lock on the current row. */
  static final int FREED = -1;

  /**
   * A savepoint, or else an atomic block.
   *
   * @param address that of the step which opens it
   */
  public record Level(
      Invocation in, int address, @Nullable Name savepoint, @Nullable Region block) {}

  public Step step() {
    return in.run().program().step(place.address());
  }

  Variables variables() {
    return in.run().frame().variables(step().scope());
  }

  /** A step at which a condition looks for handlers: its own, or a CALL on the way out. */
  record Site(Invocation in, Place at) {}

  /** The innermost first. */
  List<Site> sites() {
    return Stream.concat(
            Stream.of(new Site(in, place)),
            in.outwards()
                .filter(callee -> !callee.isOutermost())
                .map(
                    callee ->
                        new Site(requireNonNull(callee.caller()), requireNonNull(callee.site()))))
        .toList();
  }

  int depth() {
    return levels.size();
  }

  /** The index of the outermost atomic block, or else the depth. */
  int firstAtomic() {
    return IntStream.range(0, depth())
        .filter(i -> levels.get(i).block != null)
        .findFirst()
        .orElse(depth());
  }

  public Remark remark(String reason) {
    return new Remark(
        in.isOutermost() ? null : requireNonNull(in.run().procedure()).tree().procedure(),
        step().position().line(),
        reason);
  }

  State at(Invocation other, Place there) {
    return new State(other, there, levels, written, opened, locked);
  }

  State at(int address) {
    return at(in, place.at(address));
  }

  State next() {
    return at(in, place.next());
  }

  State afterWrite() {
    return new State(in, place, levels, depth(), opened, locked);
  }

  State open(Level level) {
    return new State(
        in,
        place,
        Stream.concat(levels.stream(), Stream.of(level)).toList(),
        written,
        opened,
        locked);
  }

  /** With only so many levels left. A rollback closes the cursors that were opened since. */
  State closeTo(int depth, boolean undo) {
    Map<RoutineCursor, Integer> stillOpen = new HashMap<>(opened);
    stillOpen.values().removeIf(since -> undo && since > depth);
    stillOpen.replaceAll((cursor, since) -> Math.min(since, depth));
    Map<RoutineCursor, Integer> stillLocked = new HashMap<>(locked);
    stillLocked.replaceAll(
        (cursor, since) -> undo && since > depth ? FREED : Math.min(since, depth));
    stillLocked
        .entrySet()
        .removeIf(
            entry ->
                entry.getValue() == 0
                    || (!entry.getKey().isFed() && !stillOpen.containsKey(entry.getKey())));
    return new State(
        in,
        place,
        List.copyOf(levels.subList(0, depth)),
        Math.min(written, depth),
        stillOpen,
        stillLocked);
  }

  State open(RoutineCursor cursor) {
    Map<RoutineCursor, Integer> more = new HashMap<>(opened);
    more.put(cursor, depth());
    return new State(in, place, levels, written, more, locked);
  }

  State close(Predicate<RoutineCursor> closes) {
    Map<RoutineCursor, Integer> stillOpen = new HashMap<>(opened);
    Map<RoutineCursor, Integer> stillLocked = new HashMap<>(locked);
    stillOpen.keySet().removeIf(closes);
    stillLocked.keySet().removeIf(closes);
    return new State(in, place, levels, written, stillOpen, stillLocked);
  }

  State afterLocking(RoutineCursor cursor) {
    Map<RoutineCursor, Integer> now = new HashMap<>(locked);
    now.compute(cursor, (same, before) -> depth() == 0 ? null : depth());
    return new State(in, place, levels, written, opened, now);
  }
}
