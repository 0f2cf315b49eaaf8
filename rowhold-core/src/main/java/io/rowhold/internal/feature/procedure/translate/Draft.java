package io.rowhold.internal.feature.procedure.translate;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.routine.Routine;
import io.rowhold.internal.engine.routine.RowBuffer;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.feature.procedure.ir.Loop;
import io.rowhold.internal.feature.procedure.ir.Place;
import io.rowhold.internal.feature.procedure.ir.Region;
import io.rowhold.internal.sql.tree.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** One pass of a translation: the routine so far, and what its parts share. */
final class Draft {
  final Workplace place;
  final Circumstances circumstances;
  final Inquiries inquiries;
  final Assumptions assumptions;
  final Loop loop;
  final Invocation outermost;
  final OpenCursors openCursors;
  final Slots slots = new Slots();
  final Graph graph = new Graph();
  final Routine.Fault fault;

  final List<Footprint> footprints = new ArrayList<>();
  final List<Translation.Origin> origins = new ArrayList<>();
  final Map<Integer, Translation.Stop> stops = new HashMap<>();
  final Map<Translation.Handling, Routine.Fault> handlings = new HashMap<>();
  final Map<State.Level, Remark> refusedLevels = new HashMap<>();
  final Set<Remark> obstacles = new LinkedHashSet<>();
  final List<RoutineCursor> cursors = new ArrayList<>();

  boolean readsMessages;
  boolean needsExactWords;
  boolean usesSetColumns;
  private int buffers;

  private final Map<Object, Slot> linked = new HashMap<>();

  Draft(
      Workplace place,
      Circumstances circumstances,
      Inquiries inquiries,
      Assumptions assumptions,
      Loop loop,
      Invocation outermost,
      OpenCursors openCursors) {
    this.outermost = outermost;
    this.openCursors = openCursors;
    this.place = place;
    this.circumstances = circumstances;
    this.inquiries = inquiries;
    this.assumptions = assumptions;
    this.loop = loop;
    this.fault = newFault();
  }

  /** One that is shared may be fed, or handed to the interpreter. */
  RowBuffer buffer(List<DataType> types, boolean shared) {
    Function<DataType, Slot> slot = shared ? slots::shared : slots::temporary;
    return new RowBuffer(
        buffers++,
        types,
        slot.apply(DataType.BIGINT),
        slot.apply(DataType.BIGINT),
        slot.apply(DataType.BOOLEAN));
  }

  /** The slots of the condition for which a handler runs. */
  Routine.Fault handled(Invocation in, Region action) {
    return handlings.computeIfAbsent(new Translation.Handling(in, action), unused -> newFault());
  }

  /**
   * A shared slot for one purpose, which is linked to the interpreter when it is first asked for.
   */
  Slot linked(Object purpose, DataType type, Function<Slot, Link> link) {
    Slot slot = linked.get(purpose);
    if (slot == null) {
      slot = slots.shared(type);
      linked.put(purpose, slot);
      slots.link(link.apply(slot));
    }
    return slot;
  }

  /** Whether the routine itself has entered a region of a state's run. */
  boolean hasEntered(Invocation in, Region region) {
    return !in.isOutermost() || circumstances.nest().regions().noneMatch(region::equals);
  }

  /** Whether a handler that the routine has entered is running, in this run or a caller. */
  boolean isHandling(State state) {
    Place at = state.place();
    for (Invocation in : state.in().outwards().toList()) {
      Region action = requireNonNull(at).nest().handler();
      if (action != null && hasEntered(in, action)) {
        return true;
      }
      at = in.site();
    }
    return false;
  }

  private Routine.Fault newFault() {
    return new Routine.Fault(
        slots.shared(DataType.TEXT),
        slots.shared(DataType.INTEGER),
        slots.shared(DataType.TEXT),
        slots.shared(DataType.INTEGER),
        slots.shared(DataType.TEXT));
  }
}
