package io.rowhold.internal.feature.procedure.blocks;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes sure that sending a block's writes table by table hides no error that their own order would
 * give.
 */
final class Reordering {
  private final Map<WrittenTable, List<Journal.Write>> writes;

  private Reordering(Journal journal) {
    this.writes = journal.writes();
  }

  static void requireHarmless(Journal journal, References references) throws SQLException {
    Reordering proof = new Reordering(journal);
    for (References.Reference reference : references.toInserted()) {
      proof.requireParentsInTime(reference);
    }
    for (Map.Entry<WrittenTable, List<Journal.Write>> table : proof.writes.entrySet()) {
      List<Journal.Write> undone =
          table.getValue().stream().filter(write -> !write.stands()).toList();
      if (!undone.isEmpty()) {
        proof.requireUntouchedByOthers(table.getKey(), undone);
      }
    }
  }

  /** A child whose parent the block inserts must find that parent standing. */
  private void requireParentsInTime(References.Reference reference) throws SQLException {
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
