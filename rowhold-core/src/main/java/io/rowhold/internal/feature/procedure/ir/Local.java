package io.rowhold.internal.feature.procedure.ir;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Traits;

/** A variable of a program. Each run has its own value at this index. */
public record Local(int index, Name name, DataType type, Traits traits) {}
