package io.rowhold.internal.feature.job.handle;

import java.sql.SQLException;

/** The program's part of a job. */
public interface JobCode {
  void body(Found row, RowActions actions) throws Exception;

  void handler(Found row, SQLException error, RowActions actions) throws Exception;

  /** The job is stored, so helpers can join it. */
  void begun();

  void progress();
}
