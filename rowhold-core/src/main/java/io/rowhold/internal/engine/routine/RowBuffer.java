package io.rowhold.internal.engine.routine;

import io.rowhold.internal.sql.tree.DataType;
import java.util.List;

/**
 * Rows of a cursor, inside a routine.
 *
 * @param size how many it holds
 * @param taken how many of them have been fetched
 * @param complete whether the cursor has no rows beyond these
 */
public record RowBuffer(int index, List<DataType> types, Slot size, Slot taken, Slot complete) {}
