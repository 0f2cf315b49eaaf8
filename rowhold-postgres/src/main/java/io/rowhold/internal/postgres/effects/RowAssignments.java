package io.rowhold.internal.postgres.effects;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.postgres.catalog.Family;
import io.rowhold.internal.postgres.catalog.Relation;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the columns that a trigger function in PL/pgSQL may set in its row. */
public final class RowAssignments {
  /** OLD counts too, since a function may change it and return it. */
  private static final Set<Name> ROWS = Set.of(Name.exact("new"), Name.exact("old"));

  private static final Set<String> BEFORE_TARGET_LISTS = Set.of("INTO", "STRICT", "FOR", "FOREACH");

  /** After these, any name up to the end of the statement may be assigned. */
  private static final Set<String> ASSIGNING_STATEMENTS = Set.of("CALL", "DIAGNOSTICS");

  private static final Set<String> PLAIN_RESULTS =
      Set.of("NEW", "OLD", "NULL", "COALESCE", "(", ")", ",");

  private RowAssignments() {}

  /** The columns that users' triggers may set in a new row of a table. */
  public static Set<Name> beforeInsert(Pipeline pipeline, QualifiedName table) throws SQLException {
    Lookups lookups = new Lookups(pipeline);
    Set<Name> columns = new HashSet<>();
    for (Relation member : lookups.family(table).map(Family::members).orElse(List.of())) {
      for (Relation.Trigger trigger : member.triggers()) {
        if (!trigger.own() && trigger.mayChangeRow() && trigger.firesOn(SideEffects.Event.INSERT)) {
          for (Routine function : lookups.routines(Set.of(trigger.function()))) {
            columns.addAll(of(function, member));
          }
        }
      }
    }
    return columns;
  }

  static Set<Name> of(Routine function, Relation table) {
    return (function.isCompiled() ? Optional.<SourceTokens>empty() : function.tokens())
        .flatMap(RowAssignments::of)
        .orElseGet(() -> table.columnsWhere(column -> true));
  }

  /** Empty if it may set any column. */
  private static Optional<Set<Name>> of(SourceTokens source) {
    Set<Name> columns = new HashSet<>();
    boolean inAssigning = false;
    boolean inReturn = false;
    boolean afterTarget = false;
    for (int at = 0; at < source.size(); at = source.after(at)) {
      String text = source.text(at);
      if (text.equals(";")) {
        inAssigning = false;
        inReturn = false;
      } else if (inReturn && !PLAIN_RESULTS.contains(text)) {
        return Optional.empty();
      }
      String before = source.text(at - 1);
      boolean listed = BEFORE_TARGET_LISTS.contains(before) || (afterTarget && before.equals(","));
      if (listed || inAssigning || source.mayStartStatement(at)) {
        List<Name> path = source.path(at);
        for (int i = 0; i < path.size(); i++) {
          if (ROWS.contains(path.get(i))) {
            if (i == path.size() - 1) {
              return Optional.empty();
            }
            columns.add(path.get(i + 1));
          }
        }
      }
      afterTarget = listed || (afterTarget && text.equals(","));
      inAssigning |= ASSIGNING_STATEMENTS.contains(text);
      inReturn |= text.equals("RETURN");
    }
    return Optional.of(columns);
  }
}
