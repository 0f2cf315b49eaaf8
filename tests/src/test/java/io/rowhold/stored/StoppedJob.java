package io.rowhold.stored;

import io.rowhold.Job;
import io.rowhold.Row;
import io.rowhold.Session;
import java.sql.SQLException;

/** A job that each format from 2 on has stored after its first row. Run it to make such files. */
final class StoppedJob {
  private StoppedJob() {}

  /** Takes the locator. */
  public static void main(String[] arguments) throws SQLException {
    try (Session session = Session.open()) {
      session.connect(arguments[0]);
      session.execute("CREATE TABLE reminder (id INTEGER PRIMARY KEY, sent INTEGER NOT NULL)");
      session.execute("INSERT INTO reminder VALUES (1, 0), (2, 0), (3, 0)");
      session.commit();
      Job job = job(session);
      job.onProgress(summary -> job.stop()).run(StoppedJob::send);
    }
  }

  static Job.Summary goOn(Session session) throws SQLException {
    return job(session).run(StoppedJob::send);
  }

  private static Job job(Session session) {
    return session
        .job("reminders")
        .over("SELECT id FROM reminder WHERE id > ?", 0)
        .by("id")
        .commitEvery(1);
  }

  private static void send(Row row, Job.Output out) throws SQLException {
    out.write("UPDATE reminder SET sent = sent + 1 WHERE id = :id");
  }
}
