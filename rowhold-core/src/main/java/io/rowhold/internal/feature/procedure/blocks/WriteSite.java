package io.rowhold.internal.feature.procedure.blocks;

import io.rowhold.internal.feature.procedure.translate.Footprint;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A write in the loop's body, whose runs a block collects and sends together. */
interface WriteSite {
  /**
   * What is sent. The runs of sites with equal ones go together.
   *
   * @param counted whether each run must be seen to write a row
   */
  record Form(DataStatement.Write statement, List<DataType> types, boolean counted) {}

  WrittenTable table();

  Footprint footprint();

  Form form();

  /** Adds a run to the pass's journal, or throws the error that the engine would give. */
  void record(Pass pass) throws Halt, SQLException;

  /** Whether it may give one of these columns a value. */
  boolean sets(List<Name> columns);

  /** What it gives these columns, as values of these types. Null unless Java knows them all. */
  @Nullable Key key(List<Name> columns, List<DataType> types);
}
