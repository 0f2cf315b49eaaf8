package io.rowhold.internal.feature.job;

import io.rowhold.internal.feature.job.statement.Step;
import io.rowhold.internal.support.spool.Spool;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a job's body, or else its handler, has done for one row. */
final class Turn {
  final @Nullable Object[] row;

  /** The error that the handler was given; null for the body. */
  final @Nullable SQLException handled;

  final List<Step> steps = new ArrayList<>();

  /** Those of its writes that the engine has yet to get. */
  List<Step.Write> unsent = new ArrayList<>();

  /** What the code threw. */
  @Nullable SQLException thrown;

  /** What has undone the turn. */
  @Nullable SQLException failure;

  /** Whether the steps are all that the code's course depended on. */
  boolean replayable = true;

  long heapBytes;

  Turn(@Nullable Object[] row, @Nullable SQLException handled) {
    this.row = row;
    this.handled = handled;
    this.heapBytes = Spool.heapBytes(row);
  }

  void add(Step step) {
    steps.add(step);
    heapBytes += step.heapBytes();
  }
}
