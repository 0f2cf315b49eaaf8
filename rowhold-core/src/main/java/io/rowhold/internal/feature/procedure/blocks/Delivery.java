package io.rowhold.internal.feature.procedure.blocks;

import java.sql.SQLException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sends the writes of a sure pass. Those that were undone must be seen to succeed too. */
final class Delivery {
  private final BlockPlan plan;
  private final Journal journal;
  private final Set<WriteSite.Form> sent = new HashSet<>();
  private final Map<WrittenTable, List<Journal.Write>> writes;

  Delivery(BlockPlan plan, Journal journal) {
    this.plan = plan;
    this.journal = journal;
    this.writes = journal.writes();
  }

  void send() throws SQLException {
    Reordering.requireHarmless(journal, plan.references());
    if (writes.values().stream()
        .anyMatch(table -> table.stream().anyMatch(write -> !write.stands()))) {
      tryUndone();
    }
    sendAll(true);
    // A statement that can't succeed at all, as for a privilege or a column left out, fails for
    // that first.
    GiveUp.when(
        !journal.failedSites().stream().map(WriteSite::form).allMatch(sent::contains),
        "a statement has only been foreseen to fail");
  }

  private void tryUndone() throws SQLException {
    GiveUp succeeded = new GiveUp("they are to be undone");
    plan.place()
        .connection()
        .transaction()
        .attempt(
            () -> {
              sendAll(false);
              throw succeeded;
            },
            succeeded::equals);
  }

  /** Sends those that stand, or else the others. */
  private void sendAll(boolean standing) throws SQLException {
    for (WrittenTable table : plan.references().parentsFirst()) {
      Map<Integer, List<Journal.Write>> waves =
          writes.getOrDefault(table, List.of()).stream()
              .filter(write -> write.stands() == standing)
              .collect(
                  Collectors.groupingBy(write -> write.wave, TreeMap::new, Collectors.toList()));
      Map<WriteSite.Form, Set<WriteSite>> alike =
          table.sites().stream()
              .collect(
                  Collectors.groupingBy(WriteSite::form, LinkedHashMap::new, Collectors.toSet()));
      for (List<Journal.Write> wave : waves.values()) {
        for (Map.Entry<WriteSite.Form, Set<WriteSite>> sites : alike.entrySet()) {
          List<@Nullable Object[]> values =
              wave.stream()
                  .filter(write -> sites.getValue().contains(write.site))
                  .<@Nullable Object[]>map(write -> write.values)
                  .toList();
          if (!values.isEmpty()) {
            plan.send(
                Collections.min(sites.getValue(), Comparator.comparingInt(table.sites()::indexOf))
                    .footprint(),
                values.size(),
                () -> send(sites.getKey(), values));
            sent.add(sites.getKey());
          }
        }
      }
    }
  }

  private void send(WriteSite.Form form, List<@Nullable Object[]> values) throws SQLException {
    long count = plan.engine().write(form.statement(), form.types(), values);
    GiveUp.when(form.counted() && count != values.size(), "a write has found no row");
  }
}
