package io.rowhold.internal.feature.job.statement;

import io.rowhold.internal.feature.job.handle.Found;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.spool.Spool;
import org.jspecify.annotations.Nullable;

/** One thing that a job's code has done for a row. */
@SuppressWarnings("ArrayRecordComponent") // None is compared.
public sealed interface Step {
  long heapBytes();

  record Write(JobStatement statement, @Nullable Object[] values, boolean exactlyOneRow)
      implements Step {
    public Variables variables() {
      return statement.variables(values);
    }

    @Override
    public long heapBytes() {
      return Spool.heapBytes(values);
    }
  }

  /** The lookup is null for any other query. */
  record Read(
      @Nullable String lookup, JobStatement statement, @Nullable Object[] values, Found found)
      implements Step {
    @Override
    public long heapBytes() {
      return Spool.heapBytes(values) + found.heapBytes();
    }
  }
}
