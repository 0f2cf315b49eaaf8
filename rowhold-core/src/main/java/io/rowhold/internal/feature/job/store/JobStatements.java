package io.rowhold.internal.feature.job.store;

import io.rowhold.internal.feature.procedure.interpret.StatementRunner;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.DropJob;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** SHOW JOBS and DROP JOB. */
public record JobStatements(Connection connection, StatementRunner session) {
  private static final DataType MOMENT = DataType.of(DataType.Kind.TIMESTAMP_WITH_ZONE, 6);
  private static final List<ResultColumn> COLUMNS =
      List.of(
          new ResultColumn("job", DataType.TEXT, false),
          new ResultColumn("state", DataType.TEXT, false),
          new ResultColumn("started", MOMENT, false),
          new ResultColumn("updated", MOMENT, false),
          new ResultColumn("done", DataType.BIGINT, false),
          new ResultColumn("skipped", DataType.BIGINT, false),
          new ResultColumn("job_rows", DataType.BIGINT, true),
          new ResultColumn("job_rows_left", DataType.BIGINT, true),
          new ResultColumn("error", DataType.TEXT, true));
  private static final int STATE = 1;
  private static final int LEFT = 7;
  private static final String RUNS =
      """
      SELECT r.job, r.state, r.started, r.updated, r.rows_done, r.rows_skipped, j.rows_total,
        CASE WHEN EXISTS (SELECT 1 FROM rowhold_job_part p WHERE p.job = r.job)
          THEN GREATEST(j.rows_total - SUM(r.rows_done + r.rows_skipped) OVER (PARTITION BY r.job), 0) ELSE 0 END,
        r.error, r.run
      FROM rowhold_job_run r LEFT JOIN rowhold_job j ON j.job = r.job ORDER BY r.started, r.run""";

  public Outcome show() throws SQLException {
    JobTables tables = new JobTables(connection, session);
    if (!tables.exist()) {
      return Outcome.of(COLUMNS, List.of());
    }
    // A run that starts or ends meanwhile is alive at one of the two looks.
    Attendance attendance = new Attendance(connection);
    Set<Long> alive = new HashSet<>(attendance.marks());
    List<@Nullable Object[]> runs = tables.read(RUNS);
    alive.addAll(attendance.marks());
    runs.replaceAll(
        run -> {
          @Nullable Object[] shown = Arrays.copyOf(run, COLUMNS.size());
          if ("running".equals(run[STATE])
              && !alive.contains(StoredJob.whole(run[COLUMNS.size()]))) {
            shown[STATE] = "lost";
          }
          shown[LEFT] = run[LEFT - 1] == null ? null : StoredJob.whole(run[LEFT]);
          return shown;
        });
    return Outcome.of(COLUMNS, runs);
  }

  public Outcome drop(DropJob drop, Variables variables) throws SQLException {
    String job = (String) variables.valueOf(drop.job(), DataType.TEXT, "job's name");
    return connection.atomically(
        () -> {
          JobTables tables = new JobTables(connection, session);
          try (Attendance attendance = new Attendance(connection)) {
            attendance.claimJob(tables.schema(), job, false);
            if (tables.exist()
                && !tables
                    .read("SELECT 1 FROM rowhold_job_run WHERE job = ? LIMIT 1", job)
                    .isEmpty()) {
              tables.delete(job);
            } else if (!drop.ifExists()) {
              throw Condition.NO_SUCH_OBJECT.error(
                  "There is no job "
                      + ValueText.quote(job)
                      + " in "
                      + tables.schema()
                      + ". SHOW JOBS lists them.");
            }
            return Outcome.NONE;
          }
        });
  }
}
