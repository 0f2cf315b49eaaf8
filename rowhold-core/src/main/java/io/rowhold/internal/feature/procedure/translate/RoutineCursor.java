package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.routine.RowBuffer;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.feature.cursor.CursorTransfers;
import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.cursor.KeyedQuery;
import io.rowhold.internal.feature.procedure.ir.CursorDeclaration;
import io.rowhold.internal.feature.procedure.ir.Region;
import io.rowhold.internal.support.value.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cursor in a routine. One that is open when the loop's turn begins is fed: each call gets its
 * next rows. Any other is opened by the routine, and handed to the interpreter if a call ends
 * meanwhile.
 */
public final class RoutineCursor {
  private final Invocation in;
  private final CursorDeclaration declared;
  private final RowBuffer rows;
  private final List<ResultColumn> columns;
  private final boolean fed;
  private final @Nullable Keyed keyed;

  /**
   * What an updatable cursor needs besides. Its buffer has what was listed of each row.
   *
   * @param inputs the values of the query's parameters, as at OPEN
   * @param key of the current row
   * @param current the number of the current row in the buffer; 0 for one before it, NULL for none
   * @param written what {@code current} was at the latest write through the cursor
   * @param readAhead whether its buffer has the key and the columns of rows that are locked already
   * @param hasOwnChanges as in {@link CursorTransfers.Feed}
   */
  public record Keyed(
      KeyedQuery query,
      List<Slot> inputs,
      List<Slot> key,
      Slot current,
      Slot written,
      Slot hasOwnChanges,
      boolean readAhead) {
    /** Where the cursor stands in a call's values. */
    CursorTransfers.Standing standing(@Nullable Object[] values, boolean locked) {
      Long row = (Long) values[current.index()];
      Object[] parts = key.stream().map(slot -> values[slot.index()]).toArray();
      return new CursorTransfers.Standing(
          row,
          row == null ? null : new RowId(parts),
          locked,
          (Long) values[written.index()],
          readAhead);
    }
  }

  RoutineCursor(
      Invocation in,
      CursorDeclaration declared,
      RowBuffer rows,
      List<ResultColumn> columns,
      boolean fed,
      @Nullable Keyed keyed) {
    this.in = in;
    this.declared = declared;
    this.rows = rows;
    this.columns = columns;
    this.fed = fed;
    this.keyed = keyed;
  }

  public boolean isFed() {
    return fed;
  }

  public boolean isReadAhead() {
    return keyed != null && keyed.readAhead;
  }

  public RowBuffer rows() {
    return rows;
  }

  public Declaration declaration() {
    return in.run().frame().declaration(declared);
  }

  public CursorDeclaration declared() {
    return declared;
  }

  public @Nullable Keyed keyed() {
    return keyed;
  }

  /** Sets the slots of a fed cursor for a call, and returns its rows. */
  public List<@Nullable Object[]> load(CursorTransfers.Feed feed, @Nullable Object[] values) {
    values[rows.size().index()] = (long) feed.rows().size();
    values[rows.taken().index()] = 0L;
    values[rows.complete().index()] = feed.complete();
    if (keyed != null) {
      for (int i = 0; i < keyed.inputs.size(); i++) {
        values[keyed.inputs.get(i).index()] = feed.parameters()[i];
      }
      RowId current = feed.currentKey();
      for (int i = 0; current != null && i < keyed.key.size(); i++) {
        values[keyed.key.get(i).index()] = current.get(i);
      }
      values[keyed.current.index()] = current == null ? null : 0L;
      values[keyed.hasOwnChanges.index()] = feed.hasOwnChanges();
    }
    return feed.rows();
  }

  List<ResultColumn> columns() {
    return columns;
  }

  boolean is(Invocation of, CursorDeclaration cursor) {
    return in.equals(of) && declared.equals(cursor);
  }

  boolean belongsTo(Invocation of, Region region) {
    return in.equals(of) && declared.owner().equals(region);
  }

  /** Whether the program has a positioned write through it. */
  boolean isWrittenThrough() {
    return in.run().program().writesThrough(declared);
  }
}
