package io.rowhold.internal.feature.procedure.blocks;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Sends the writes of a sure pass. They go in another order than they were made in, so it first
 * makes sure that this hides no error. Those that were undone must be seen to succeed too.
 */
final class Delivery {
  private final BlockPlan plan;
  private final Journal journal;
  private final Map<WrittenTable, List<Journal.Write>> writes;

  Delivery(BlockPlan plan, Journal journal) {
    this.plan = plan;
    this.journal = journal;
    this.writes = journal.writes();
  }

  void send() throws SQLException {
    for (Independence.Reference reference : plan.tables().references()) {
      requireParentsInTime(reference);
    }
    boolean anyUndone = false;
    for (Map.Entry<WrittenTable, List<Journal.Write>> table : writes.entrySet()) {
      List<Journal.Write> undone =
          table.getValue().stream().filter(write -> !write.stands()).toList();
      if (!undone.isEmpty()) {
        anyUndone = true;
        requireUntouchedByOthers(table.getKey(), undone);
      }
    }
    if (anyUndone) {
      tryUndone();
    }
    Set<WriteSite.Form> sent = sendAll(true);
    // The engine would have refused a role or a statement before it came to the row's values.
    for (WriteSite site : journal.failedSites()) {
      if (sent.add(site.form())) {
        send(site.form(), List.of());
      }
    }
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
  private Set<WriteSite.Form> sendAll(boolean standing) throws SQLException {
    Set<WriteSite.Form> sent = new HashSet<>();
    for (WrittenTable table : plan.tables().parentsFirst()) {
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
            send(sites.getKey(), values);
            sent.add(sites.getKey());
          }
        }
      }
    }
    return sent;
  }

  private void send(WriteSite.Form form, List<@Nullable Object[]> values) throws SQLException {
    long count = plan.engine().write(form.statement(), form.types(), values);
    GiveUp.when(form.counted() && count != values.size(), "a write has found no row");
  }

  /** A child whose parent the block inserts must find that parent standing. */
  private void requireParentsInTime(Independence.Reference reference) throws SQLException {
    Map<RowId, List<Journal.Write>> parents =
        byKey(reference.parent(), reference.key().parentColumns(), reference.types());
    if (parents.isEmpty()) {
      return;
    }
    GiveUp.when(
        byKey(reference.child(), reference.key().childColumns(), reference.types())
            .entrySet()
            .stream()
            .anyMatch(children -> anyIsEarly(children.getValue(), parents.get(children.getKey()))),
        "a row comes before the one that it refers to");
  }

  private static boolean anyIsEarly(
      List<Journal.Write> children, @Nullable List<Journal.Write> parents) {
    if (parents == null) {
      return false;
    }
    for (Journal.Write child : children) {
      if (!parents.get(0).stoodAt(child)
          && parents.stream().noneMatch(parent -> parent.stoodAt(child))) {
        return true;
      }
    }
    return false;
  }

  /**
   * The undone writes are tried before all others, so none of those may have a say in their fate.
   */
  private void requireUntouchedByOthers(WrittenTable table, List<Journal.Write> undone)
      throws SQLException {
    if (table.use() == WrittenTable.Use.BY_KEY) {
      GiveUp.when(
          undone.stream()
              .anyMatch(
                  write ->
                      write.wave > 0
                          || write
                              .site
                              .footprint()
                              .any(effects -> !effects.orderedColumns().isEmpty())),
          "an undone write depends on an earlier one");
      return;
    }
    GiveUp.when(!table.isPlain(), "an undone row may clash with another");
    for (List<Name> columns : table.definition().uniqueKeys()) {
      GiveUp.when(
          byKey(table, columns, Key.typesOf(table.definition(), columns)).values().stream()
              .anyMatch(
                  same ->
                      same.size() > 1
                          && same.stream()
                              .dropWhile(write -> !write.stands())
                              .anyMatch(write -> !write.stands())),
          "an undone row clashes with an earlier one");
    }
  }

  /** The writes that give these columns values other than NULL, in order. */
  private Map<RowId, List<Journal.Write>> byKey(
      WrittenTable table, List<Name> columns, List<DataType> types) throws SQLException {
    IdentityHashMap<WriteSite, Key> keys = new IdentityHashMap<>();
    for (WriteSite site : table.sites()) {
      if (site.sets(columns)) {
        keys.put(
            site,
            Optional.ofNullable(site.key(columns, types))
                .orElseThrow(() -> new GiveUp("only the engine knows a key")));
      }
    }
    Map<RowId, List<Journal.Write>> found = new HashMap<>();
    for (Journal.Write write : writes.getOrDefault(table, List.of())) {
      file(write, keys.get(write.site), found);
    }
    return found;
  }

  private static void file(
      Journal.Write write, @Nullable Key key, Map<RowId, List<Journal.Write>> byKey)
      throws SQLException {
    RowId id = key == null ? null : key.compute(write.values);
    if (id != null) {
      byKey.computeIfAbsent(id, unused -> new ArrayList<>(2)).add(write);
    }
  }
}
