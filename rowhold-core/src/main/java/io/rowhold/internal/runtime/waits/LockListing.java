package io.rowhold.internal.runtime.waits;

import io.rowhold.internal.engine.Waits;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result of SHOW LOCKS. */
final class LockListing {
  private static final List<ResultColumn> COLUMNS =
      List.of(
          new ResultColumn("object", DataType.TEXT, false),
          new ResultColumn("mode", DataType.TEXT, false),
          new ResultColumn("state", DataType.TEXT, false),
          new ResultColumn("who", DataType.TEXT, false),
          new ResultColumn("waits_for", DataType.TEXT, true));

  private LockListing() {}

  static Outcome of(List<Waits.Lock> locks, Roster roster) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    locks.stream()
        .distinct()
        .sorted(
            Comparator.comparing(Waits.Lock::object)
                .thenComparing(lock -> !lock.held())
                .thenComparing(lock -> lock.contender().id())
                .thenComparing(Waits.Lock::mode))
        .forEach(
            lock ->
                rows.add(
                    new @Nullable Object[] {
                      lock.object(),
                      lock.mode(),
                      lock.held() ? "held" : "waiting",
                      roster.identify(lock.contender()).description(),
                      lock.held() ? null : Hang.names(roster.identify(lock.blockers()))
                    }));
    return Outcome.of(COLUMNS, rows);
  }
}
