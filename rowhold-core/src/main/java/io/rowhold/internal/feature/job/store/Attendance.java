package io.rowhold.internal.feature.job.store;

import io.rowhold.internal.engine.Presence;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.support.value.ValueText;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Shows that a run is alive, and keeps starts of its job apart. */
public final class Attendance implements AutoCloseable {
  private record Mark(long number, boolean shared) {}

  private final Connection connection;
  private final Presence presence;
  private final List<Mark> held = new ArrayList<>();

  public Attendance(Connection connection) {
    this.connection = connection;
    this.presence =
        connection
            .engine()
            .ability(Presence.class)
            .orElseGet(() -> new MarksInProcess(connection.environment().toString()));
  }

  /** Call it in each transaction. */
  public void claimJob(Name schema, String job, boolean shared) throws SQLException {
    UUID hash =
        UUID.nameUUIDFromBytes((schema.folded() + '\0' + job).getBytes(StandardCharsets.UTF_8));
    if (!claim(new Mark(hash.getLeastSignificantBits() & Long.MAX_VALUE, shared))) {
      throw running(job);
    }
  }

  /** Call it in each transaction. */
  public void claimRun(long run) throws SQLException {
    claim(new Mark(run, true));
  }

  /** It holds the number of each run that is alive. */
  Set<Long> marks() throws SQLException {
    return connection.atomically(presence::marks);
  }

  static SQLException running(String job) {
    return Condition.JOB_RUNNING.error(
        "The job "
            + ValueText.quote(job)
            + " is running elsewhere, as SHOW JOBS tells. Wait for its end, or give each start shared().");
  }

  @Override
  public void close() {
    held.forEach(mark -> presence.release(mark.number, mark.shared));
    held.clear();
  }

  private boolean claim(Mark mark) throws SQLException {
    return held.contains(mark)
        || connection.atomically(
            () ->
                presence.claim(mark.number, mark.shared)
                    && (presence.endsWithTransaction() || held.add(mark)));
  }
}
