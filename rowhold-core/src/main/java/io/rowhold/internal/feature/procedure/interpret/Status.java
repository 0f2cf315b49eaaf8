package io.rowhold.internal.feature.procedure.interpret;

import io.rowhold.internal.feature.procedure.ir.Nest;
import io.rowhold.internal.feature.procedure.ir.Program;
import io.rowhold.internal.feature.procedure.ir.Region;
import io.rowhold.internal.statement.bind.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SQLCODE, SQLSTATE, ACTIVITY_COUNT and the diagnostics area of one run. */
public final class Status {
  public static final String SUCCESS = "00000";

  private final Variable code;
  private final Variable state;
  private final Variable count;
  private final Map<Region, Raised> handled = new HashMap<>();
  private @Nullable Raised last;

  Status(Frame frame) {
    code = frame.variable(Program.SQLCODE);
    state = frame.variable(Program.SQLSTATE);
    count = frame.variable(Program.ACTIVITY_COUNT);
    succeeded(0);
  }

  void succeeded(long rows) {
    last = null;
    code.set(0);
    state.set(SUCCESS);
    count.set(rows);
  }

  void raised(Raised condition, long rows) {
    last = condition;
    code.set(condition.error().getErrorCode());
    state.set(condition.state());
    count.set(rows);
  }

  /** Sets the diagnostics area alone, after statements that ran elsewhere. */
  public void setLast(@Nullable Raised condition) {
    last = condition;
  }

  /** Notes the condition for which the action of a handler is about to run. */
  public void handle(Region action, Raised condition) {
    handled.put(action, condition);
  }

  @Nullable Object rowCount() {
    return count.value();
  }

  /** In a handler its condition stays at hand, so a ROLLBACK may come before GET DIAGNOSTICS. */
  List<Raised> conditions(Nest nest) {
    return Stream.iterate(last == null ? handled(nest) : last, Objects::nonNull, Raised::earlier)
        .toList();
  }

  /** The condition of the handler that is running, if one is. */
  public @Nullable Raised handled(Nest nest) {
    Region action = nest.handler();
    return action == null ? null : handled.get(action);
  }
}
