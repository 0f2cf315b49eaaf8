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
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Returning;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a loop writes, if no turn can tell whether another's writes have been sent yet.
 */
final class Independence {
  static final String VARIES = "uses a function that may give another value each time";

  private final Map<QualifiedName, WrittenTable> written = new LinkedHashMap<>();

  Independence(Translation translation, ArrayStatements engine) throws Dependence, SQLException {
    if (translation.lasting() != null) {
      throw new Dependence(translation.lasting(), translation.lasting().reason());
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
  }

  @Nullable WrittenTable written(Table table) {
    return written.get(table.name());
  }

  Map<QualifiedName, WrittenTable> written() {
    return written;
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
        "writes "
            + table.name()
            + ", which is a view, or has a rule, a policy or a constraint that is not validated");
    if (!(footprint.action() instanceof Action.Run run)) {
      Dependence.when(
          !table.checks().isEmpty()
              || footprint.write().columns().stream()
                  .anyMatch(column -> table.column(column).orElseThrow().guarded())
              || footprint.any(SideEffects::inspectsRow),
          footprint,
          "draws from a column of "
              + table.name()
              + " that a trigger or a constraint may test at each draw");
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
}
