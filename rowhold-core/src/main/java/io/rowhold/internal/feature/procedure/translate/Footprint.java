package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.BoundStatement;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one action does to tables, beyond what its statement says.
 *
 * @param reads the tables that it reads, those under views too
 * @param effects those of its write, and of the views and functions that it uses
 * @param write null unless it is one
 */
public record Footprint(
    Remark line,
    Action action,
    Set<Table> reads,
    List<SideEffects> effects,
    BoundStatement.@Nullable Target write,
    boolean positioned) {
  boolean mayDelete() {
    return action instanceof Action.Run run
        && (run.statement() instanceof DataStatement.Delete
            || run.statement() instanceof DataStatement.Merge);
  }

  /** Why it can't be undone and run again unseen, to complete "line 7 ...". Null if it can. */
  @Nullable String whyNotReplayable() {
    String touched =
        effects.stream()
            .flatMap(each -> each.touches().stream())
            .map(QualifiedName::toString)
            .distinct()
            .sorted()
            .collect(Collectors.joining(", "));
    if (any(SideEffects::unknown)) {
      return "sets off a trigger or function that Rowhold can't follow";
    } else if (!touched.isEmpty()) {
      // Such code might catch the error by which a replay avoids a wait.
      return "has a view, trigger, function, policy or cascade that uses " + touched;
    }
    return any(SideEffects::lasting)
        ? "draws from a sequence or an identity column, or sends a notice, which no rollback undoes"
        : null;
  }

  public boolean any(Predicate<SideEffects> test) {
    return effects.stream().anyMatch(test);
  }
}
