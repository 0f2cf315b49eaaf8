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
 * A list of statements such that the writes of each row so far are some of them, in order. A row
 * with three lines and one with none thus fit the same program.
 */
final class Shape {
  /** A row with more writes than this saves enough by sending its own together. */
  private static final int MOST_SITES = 48;

  private static final int MOST_VALUES = 600;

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

  /** The very same list for as long as no row changes it. */
  List<Site> sites() {
    return sites;
  }

  /** Makes room for a row's writes, and says whether it could. */
  boolean admit(List<Step.Write> writes) {
    if (writes.size() > MOST_SITES) {
      return false;
    } else if (places(writes) != null) {
      return true;
    }
    List<Site> wider = new ArrayList<>(sites);
    int next = 0;
    for (Step.Write write : writes) {
      int place = next;
      while (place < wider.size() && wider.get(place).taking(write) == null) {
        place++;
      }
      if (place == wider.size()) {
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
    boolean fits =
        wider.size() <= MOST_SITES
            && wider.stream().mapToInt(site -> site.types.size()).sum() <= MOST_VALUES;
    sites = fits ? wider : sites;
    return fits;
  }

  /** The site of each write. Null unless the row has been admitted, or is like one that was. */
  @SuppressWarnings("ReferenceEquality") // A site that needn't widen gives itself.
  int @Nullable [] places(List<Step.Write> writes) {
    int[] places = new int[writes.size()];
    int next = 0;
    for (int i = 0; i < places.length; i++) {
      while (next < sites.size() && sites.get(next).taking(writes.get(i)) != sites.get(next)) {
        next++;
      }
      if (next == sites.size()) {
        return null;
      }
      places[i] = next++;
    }
    return places;
  }
}
