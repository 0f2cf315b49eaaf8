package io.rowhold.internal.feature.job.batch;

import io.rowhold.internal.feature.job.statement.JobStatement;
import io.rowhold.internal.feature.job.statement.Step;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The statements that rows have written so far, each once and mostly in the order of their use. A
 * row's writes are one or more rounds through them, so a row with sixty lines and one with none fit
 * the same program.
 */
final class Shape {
  private static final int MOST_SITES = 48;
  private static final int MOST_VALUES = 600;
  private static final int NOWHERE = -1;

  /** One statement, with a type for each value that suits all that it has been given. */
  record Site(JobStatement statement, boolean exactlyOneRow, List<DataType> types) {
    /** Itself, or a wider one that takes the write too. Null if there is none. */
    @Nullable Site taking(Step.Write write) {
      if (!statement.equals(write.statement()) || exactlyOneRow != write.exactlyOneRow()) {
        return null;
      }
      List<DataType> wider = null;
      for (int i = 0; i < types.size(); i++) {
        DataType had = types.get(i);
        DataType given = Values.typeOf(write.values()[i]);
        boolean decimals =
            had.kind() == DataType.Kind.DECIMAL && given.kind() == DataType.Kind.DECIMAL;
        if (had.equals(given)
            || given.kind() == DataType.Kind.UNKNOWN
            || (decimals && !had.isBounded())) {
          continue;
        } else if (!decimals && had.kind() != DataType.Kind.UNKNOWN) {
          return null;
        }
        wider = wider == null ? new ArrayList<>(types) : wider;
        wider.set(i, decimals ? DataType.DECIMAL : given);
      }
      return wider == null ? this : new Site(statement, exactlyOneRow, wider);
    }
  }

  private List<Site> sites = List.of();
  private boolean repeats;

  /** The very same list for as long as no row changes it. */
  List<Site> sites() {
    return sites;
  }

  /** Whether some row has taken more than one round. */
  boolean repeats() {
    return repeats;
  }

  /** Makes room for a row's writes, and says whether it could. */
  boolean admit(List<Step.Write> writes) {
    int[] places = places(writes);
    if (places == null && widen(writes)) {
      places = places(writes);
    }
    for (int i = 1; places != null && i < places.length; i++) {
      repeats |= places[i] <= places[i - 1];
    }
    return places != null;
  }

  /** The site of each write. Null unless the row has been admitted, or is like one that was. */
  int @Nullable [] places(List<Step.Write> writes) {
    int[] places = new int[writes.size()];
    for (int i = 0; i < places.length; i++) {
      places[i] = find(sites, i == 0 ? 0 : places[i - 1] + 1, writes.get(i), false);
      if (places[i] == NOWHERE) {
        return null;
      }
    }
    return places;
  }

  private boolean widen(List<Step.Write> writes) {
    List<Site> wider = new ArrayList<>(sites);
    int next = 0;
    for (Step.Write write : writes) {
      int place = find(wider, next, write, true);
      if (place == NOWHERE) {
        if (wider.size() == MOST_SITES) {
          return false;
        }
        place = next;
        wider.add(
            place,
            new Site(
                write.statement(),
                write.exactlyOneRow(),
                Collections.nCopies(write.values().length, DataType.UNKNOWN)));
      }
      wider.set(place, Objects.requireNonNull(wider.get(place).taking(write)));
      next = place + 1;
    }
    boolean fits = wider.stream().mapToInt(site -> site.types.size()).sum() <= MOST_VALUES;
    sites = fits ? wider : sites;
    return fits;
  }

  /** Looks from a place to the end, and then from the start. */
  @SuppressWarnings("ReferenceEquality") // A site that needn't widen gives itself.
  private static int find(List<Site> sites, int from, Step.Write write, boolean mayWiden) {
    for (int i = 0; i < sites.size(); i++) {
      int place = (from + i) % sites.size();
      Site taker = sites.get(place).taking(write);
      if (mayWiden ? taker != null : taker == sites.get(place)) {
        return place;
      }
    }
    return NOWHERE;
  }
}
