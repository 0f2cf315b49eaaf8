package io.rowhold.internal.feature.procedure.blocks;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.ArrayStatements;
import io.rowhold.internal.engine.routine.Drawing;
import io.rowhold.internal.feature.cursor.CursorTransfers;
import io.rowhold.internal.feature.procedure.translate.Footprint;
import io.rowhold.internal.feature.procedure.translate.Translation;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Returning;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a loop writes, if no turn can tell whether another's writes have been sent yet.
 */
final class Independence {
  static final String VARIES = "uses a function that may give another value each time";

  /** A foreign key between two tables that the loop writes, whose parents it inserts. */
  record Reference(Table.ForeignKey key, WrittenTable parent, WrittenTable child) {
    List<DataType> types() {
      return Key.typesOf(parent.definition(), key.parentColumns());
    }
  }

  private final Map<QualifiedName, WrittenTable> written = new LinkedHashMap<>();
  private final List<Reference> references = new ArrayList<>();
  private final List<WrittenTable> parentsFirst = new ArrayList<>();

  Independence(Translation translation, ArrayStatements engine) throws Dependence, SQLException {
    if (translation.lasting() != null) {
      throw new Dependence(
          translation.lasting(),
          "uses a sequence, or a trigger or function that reads or writes tables");
    }
    for (Footprint footprint : translation.footprints()) {
      Dependence.when(footprint.any(SideEffects::varies), footprint, VARIES);
      Dependence.when(
          footprint.action() instanceof Action.Draw draw
              && draw.counter().method() == Drawing.Method.MAX,
          footprint,
          "draws by MAX, which reads what the loop has stored");
      if (footprint.write() != null) {
        requirePlainWrite(footprint);
        written
            .computeIfAbsent(
                footprint.write().table().name(), unused -> new WrittenTable(footprint, engine))
            .note(footprint);
      }
    }
    for (Footprint footprint : translation.footprints()) {
      for (Table read : footprint.reads()) {
        Dependence.when(
            footprint.write() != null && written(read) != null,
            footprint,
            "reads " + read.name() + ", which the loop writes");
      }
    }
    requireSeparateRows(translation);
    for (WrittenTable table : written.values()) {
      place(table, new HashSet<>());
    }
  }

  @Nullable WrittenTable written(Table table) {
    return written.get(table.name());
  }

  List<WrittenTable> parentsFirst() {
    return parentsFirst;
  }

  List<Reference> references() {
    return references;
  }

  /**
   * Call it once each table has its sites. Sending parents first must not hide a child that came
   * too early.
   */
  void requireKnownReferences() throws Dependence, SQLException {
    for (WrittenTable child : written.values()) {
      for (Table.ForeignKey key : child.definition().foreignKeys()) {
        WrittenTable parent = written.get(key.parent());
        if (parent != null) {
          requireKnown(new Reference(key, parent, child));
        }
      }
    }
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
                  .map(Independence::family)
                  .toList()
                  .equals(
                      Key.typesOf(reference.child.definition(), reference.key.childColumns())
                          .stream()
                          .map(Independence::family)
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

  /** A partition and its parent have two names for one row. */
  private void requireSeparateRows(Translation translation) throws Dependence, SQLException {
    for (Footprint footprint : translation.footprints()) {
      Stream<Table> own =
          Stream.ofNullable(
              footprint.action() instanceof Action.LockAndRead read
                  ? read.table()
                  : footprint.write() == null ? null : footprint.write().table());
      for (Table table : Stream.concat(own, footprint.reads().stream()).toList()) {
        for (WrittenTable other : written.values()) {
          Dependence.when(
              !table.name().equals(other.definition().name())
                  && CursorTransfers.mayShareRows(table, other.definition())
                  && !other.isPlain(),
              footprint,
              "uses " + table.name() + ", which may share rows with " + other.definition().name());
        }
      }
    }
  }

  private static void requirePlainWrite(Footprint footprint) throws Dependence {
    Table table = requireNonNull(footprint.write()).table();
    Dependence.when(
        table.kind() != Table.Kind.TABLE || table.hooks().contains(Table.Hook.RULE),
        footprint,
        "writes " + table.name() + ", which is a view or has a rule or a policy");
    if (!(footprint.action() instanceof Action.Run run)) {
      Dependence.when(
          footprint.any(effects -> effects.inspectsRow() || !effects.orderedColumns().isEmpty()),
          footprint,
          "draws from a column that a trigger or a key depends on");
      return;
    }
    Dependence.when(run.statement() instanceof DataStatement.Merge, footprint, "merges rows");
    Dependence.when(Returning.of(run.statement()) != null, footprint, "has RETURNING");
    if (run.statement() instanceof DataStatement.Insert insert) {
      Dependence.when(insert.onConflict() != null, footprint, "has ON CONFLICT");
      Dependence.when(
          !(insert.rows().body() instanceof Query.Values)
              || !insert.rows().equals(Query.of(insert.rows().body())),
          footprint,
          "inserts the rows of a query");
    }
  }

  /** Only the parents that are inserted need go before their children. */
  private void place(WrittenTable table, Set<WrittenTable> waiting) throws Dependence {
    if (!parentsFirst.contains(table)) {
      Dependence.when(
          !waiting.add(table), table.first(), "writes tables whose foreign keys make a circle");
      for (Table.ForeignKey key : table.definition().foreignKeys()) {
        WrittenTable parent = written.get(key.parent());
        if (parent != null && !parent.equals(table) && parent.use() == WrittenTable.Use.INSERTS) {
          place(parent, waiting);
        }
      }
      parentsFirst.add(table);
    }
  }
}
