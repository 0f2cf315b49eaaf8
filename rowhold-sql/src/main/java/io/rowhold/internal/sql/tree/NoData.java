package io.rowhold.internal.sql.tree;

/** Which statements end with "no data" (02000) when they find or change no row. */
public final class NoData {
  public static final String MESSAGE = "The statement found no row.";

  private NoData() {}

  /**
   * In a block or procedure. There an INSERT of no rows succeeds, unless it has INTO. A dynamic
   * statement counts as its text.
   */
  public static boolean inProcedure(Statement statement) {
    return searches(statement) || statement instanceof CursorStatement.Write;
  }

  /** After EXEC SQL. A dynamic statement may, which is all that the precompiler can know of it. */
  public static boolean inExecSql(Statement statement) {
    return searches(statement)
        || statement instanceof DataStatement.Insert
        || statement instanceof DataStatement.Merge
        || statement instanceof DynamicStatement.Execute
        || statement instanceof DynamicStatement.ExecuteImmediate;
  }

  private static boolean searches(Statement statement) {
    return statement instanceof DataStatement.Select
        || statement instanceof DataStatement.Update
        // This is what UPDATE ... FROM is read as.
        || (statement instanceof DataStatement.Merge merge
            && merge.actions().stream().allMatch(DataStatement.MergeUpdate.class::isInstance))
        || statement instanceof DataStatement.Delete
        || statement instanceof CursorStatement.Fetch
        || statement instanceof CursorStatement.Refetch
        || !statement.into().isEmpty();
  }
}
