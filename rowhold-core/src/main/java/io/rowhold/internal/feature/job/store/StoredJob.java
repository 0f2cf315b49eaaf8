package io.rowhold.internal.feature.job.store;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** What is stored of one job, as one run reads and writes it. Call it inside a request. */
public final class StoredJob {
  private static final int LONGEST_ERROR = 1_000;

  /** How a job was begun. */
  public record Origin(String key, String queryHash, long rows) {}

  /** The sums over its runs, and whether one of them has come to its end. */
  public record Sums(long done, long skipped, boolean reportedEnd) {}

  private final JobTables tables;
  private final String job;
  private final long run = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);

  public StoredJob(JobTables tables, String job) {
    this.tables = tables;
    this.job = job;
  }

  public long run() {
    return run;
  }

  /** Null until the job has been begun. */
  public @Nullable Origin origin() throws SQLException {
    return tables
        .read("SELECT key_columns, query_hash, rows_total FROM rowhold_job WHERE job = ?", job)
        .stream()
        .findFirst()
        .map(
            row ->
                new Origin(
                    (String) requireNonNull(row[0]),
                    (String) requireNonNull(row[1]),
                    whole(row[2])))
        .orElse(null);
  }

  /** Begins the job, unless another worker has. */
  public boolean begin(Origin origin, List<Part> parts) throws SQLException {
    if (tables.write(
            "INSERT INTO rowhold_job VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
            job,
            origin.key,
            origin.queryHash,
            origin.rows)
        == 0) {
      return false;
    }
    List<@Nullable Object> values = new ArrayList<>();
    parts.forEach(
        part -> Collections.addAll(values, job, part.number(), part.place(), part.lastKey()));
    if (!parts.isEmpty()) {
      tables.write(
          "INSERT INTO rowhold_job_part VALUES "
              + String.join(", ", Collections.nCopies(parts.size(), "(?, ?, ?, ?)")),
          values.toArray());
    }
    return true;
  }

  /** Takes back the beginning of a job that has done nothing. */
  public void forgetOrigin() throws SQLException {
    tables.write("DELETE FROM rowhold_job_part WHERE job = ?", job);
    tables.write("DELETE FROM rowhold_job WHERE job = ?", job);
  }

  public void changeQuery(String hash) throws SQLException {
    tables.write("UPDATE rowhold_job SET query_hash = ? WHERE job = ?", hash, job);
  }

  public List<Part> parts() throws SQLException {
    return parts(
        tables.read(
            "SELECT part, place, last_key FROM rowhold_job_part WHERE job = ? ORDER BY part", job));
  }

  /** Locks a part that no other worker has: the preferred one, or else the first. */
  public Optional<Part> claim(int preferred) throws SQLException {
    return parts(
            tables.read(
                """
        SELECT part, place, last_key FROM rowhold_job_part WHERE job = ?
        ORDER BY CASE WHEN part = ? THEN 0 ELSE 1 END, part LIMIT 1 FOR UPDATE SKIP LOCKED""",
                job,
                preferred))
        .stream()
        .findFirst();
  }

  /** Stores the place in a claimed part, and what the run has done to get there. */
  public void advance(Part part, long done, long skipped) throws SQLException {
    if (part.isDone()) {
      tables.write("DELETE FROM rowhold_job_part WHERE job = ? AND part = ?", job, part.number());
    } else {
      tables.write(
          "UPDATE rowhold_job_part SET place = ? WHERE job = ? AND part = ?",
          part.place(),
          job,
          part.number());
    }
    long runs =
        tables.write(
            """
        UPDATE rowhold_job_run SET rows_done = rows_done + ?, rows_skipped = rows_skipped + ?, updated = CURRENT_TIMESTAMP(6)
        WHERE job = ? AND run = ? AND state = 'running'""",
            done,
            skipped,
            job,
            run);
    if (runs == 0) {
      throw Attendance.running(job);
    }
  }

  public Sums sums() throws SQLException {
    @Nullable Object[] sums =
        tables
            .read(
                "SELECT SUM(rows_done), SUM(rows_skipped), COUNT(CASE WHEN state = 'finished' THEN 1 END) FROM rowhold_job_run WHERE job = ?",
                job)
            .get(0);
    return new Sums(whole(sums[0]), whole(sums[1]), whole(sums[2]) > 0);
  }

  /** Behind a pooler a run shows no sign of life between two transactions. This stops any such. */
  public void displaceOthers() throws SQLException {
    tables.write(
        "UPDATE rowhold_job_run SET state = 'lost' WHERE job = ? AND state = 'running'", job);
  }

  public void startRun() throws SQLException {
    tables.write(
        "INSERT INTO rowhold_job_run VALUES (?, ?, 'running', CURRENT_TIMESTAMP(6), CURRENT_TIMESTAMP(6), 0, 0, NULL)",
        job,
        run);
  }

  /** The state is finished, stopped or failed. */
  public void endRun(String state, @Nullable String error) throws SQLException {
    tables.write(
        "UPDATE rowhold_job_run SET state = ?, error = ?, updated = CURRENT_TIMESTAMP(6) WHERE job = ? AND run = ?",
        state,
        error == null ? null : fitted(error),
        job,
        run);
  }

  /** No engine stores a NUL. */
  private static String fitted(String error) {
    return error
        .codePoints()
        .filter(point -> point != 0)
        .limit(LONGEST_ERROR)
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }

  private static List<Part> parts(List<@Nullable Object[]> rows) {
    return rows.stream()
        .map(row -> new Part((int) whole(row[0]), (String) row[1], (String) requireNonNull(row[2])))
        .toList();
  }

  static long whole(@Nullable Object number) {
    return number == null ? 0 : ((Number) number).longValue();
  }
}
