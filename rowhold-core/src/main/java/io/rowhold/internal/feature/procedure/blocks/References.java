package io.rowhold.internal.feature.procedure.blocks;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The foreign keys among the tables that a loop writes, and the order of sending that they ask for.
 */
final class References {
  /** A foreign key between two tables that the loop writes, whose parents it inserts. */
  record Reference(Table.ForeignKey key, WrittenTable parent, WrittenTable child) {
    List<DataType> types() {
      return Key.typesOf(parent.definition(), key.parentColumns());
    }
  }

  private final Map<QualifiedName, WrittenTable> written;
  private final List<Reference> references = new ArrayList<>();
  private final List<WrittenTable> parentsFirst = new ArrayList<>();

  /**
   * Each table has its sites. Java must know the keys, or sending parents first could hide a child
   * that came too early.
   */
  References(Map<QualifiedName, WrittenTable> written) throws Dependence, SQLException {
    this.written = written;
    for (WrittenTable child : written.values()) {
      addAfterParents(child, new HashSet<>());
      for (Table.ForeignKey key : child.definition().foreignKeys()) {
        WrittenTable parent = written.get(key.parent());
        if (parent != null) {
          requireKnown(new Reference(key, parent, child));
        }
      }
    }
  }

  List<WrittenTable> parentsFirst() {
    return parentsFirst;
  }

  /** Those whose parents the loop inserts. */
  List<Reference> toInserted() {
    return references;
  }

  private void requireKnown(Reference reference) throws Dependence, SQLException {
    WrittenTable parent = reference.parent;
    String reason =
        "writes "
            + reference.child.definition().name()
            + ", whose foreign key depends on the order of the writes to "
            + parent.definition().name();
    if (parent.use() != WrittenTable.Use.INSERTS) {
      boolean movesKey =
          parent.sites().stream()
              .anyMatch(
                  site ->
                      site.footprint()
                          .any(
                              effects ->
                                  !Collections.disjoint(
                                      effects.orderedColumns(), reference.key.parentColumns())));
      Dependence.when(parent.isDeletedFrom() || movesKey, reference.child.first(), reason);
      return;
    }
    List<WriteSite> children =
        reference.child.sites().stream()
            .filter(site -> site.sets(reference.key.childColumns()))
            .toList();
    if (!children.isEmpty()) {
      List<DataType> types = reference.types();
      Dependence.when(
          (types.stream().anyMatch(DataType::isText) && !parent.isPlain())
              || !types.stream()
                  .map(References::family)
                  .toList()
                  .equals(
                      Key.typesOf(reference.child.definition(), reference.key.childColumns())
                          .stream()
                          .map(References::family)
                          .toList())
              || parent.sites().stream()
                  .anyMatch(site -> site.key(reference.key.parentColumns(), types) == null)
              || children.stream()
                  .anyMatch(site -> site.key(reference.key.childColumns(), types) == null),
          reference.child.first(),
          reason);
      references.add(reference);
    }
  }

  /** Types that round a value alike. */
  private static DataType family(DataType type) {
    return type.isInteger() ? DataType.BIGINT : type.isText() ? DataType.TEXT : type;
  }

  /** Only the parents that are inserted need go before their children. */
  private void addAfterParents(WrittenTable table, Set<WrittenTable> waiting) throws Dependence {
    if (!parentsFirst.contains(table)) {
      Dependence.when(
          !waiting.add(table), table.first(), "writes tables whose foreign keys make a circle");
      for (Table.ForeignKey key : table.definition().foreignKeys()) {
        WrittenTable parent = written.get(key.parent());
        if (parent != null && !parent.equals(table) && parent.use() == WrittenTable.Use.INSERTS) {
          addAfterParents(parent, waiting);
        }
      }
      parentsFirst.add(table);
    }
  }
}
