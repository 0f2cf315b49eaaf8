package io.rowhold.internal.feature.trigger;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.BoundTrigger;
import io.rowhold.internal.engine.TriggerSupport;
import io.rowhold.internal.feature.data.Calculator;
import io.rowhold.internal.feature.data.DataStatements;
import io.rowhold.internal.feature.data.Inputs;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Freshness;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CodeStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.TransactionStatement;
import io.rowhold.internal.statement.text.StoredCode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs AFTER triggers for an engine that reports its rows. Their statements go the usual way, as
 * part of the one that set them off.
 */
public final class Firing implements TriggerSupport.Listener {
  private record Known(
      Freshness.Stamp stamp,
      List<BoundTrigger> triggers,
      Map<QualifiedName, StoredCode> code,
      Map<Use, Ready> uses) {}

  private record Use(QualifiedName trigger, int level) {}

  /** A trigger at one level. Its trees are the keys of their plans. */
  private record Ready(
      TriggerBody body, RowVariables rows, TransitionTable oldRows, TransitionTable newRows) {}

  /** Plans hold for one mode. */
  private record Runners(DataStatements data, Calculator calculator) {}

  private final Connection connection;
  private final Inputs inputs;
  private final Map<QualifiedName, Known> tables = new HashMap<>();
  private final Map<SessionMode, Runners> runners = new EnumMap<>(SessionMode.class);

  private int level;

  private Firing(Connection connection, Inputs inputs) {
    this.connection = connection;
    this.inputs = inputs;
  }

  public static void serve(Connection connection, Inputs inputs) {
    if (connection.engine().triggers() instanceof TriggerSupport.ByCaller engine) {
      engine.tell(new Firing(connection, inputs));
    }
  }

  @Override
  public List<BoundTrigger> of(QualifiedName table) throws SQLException {
    return known(table).triggers();
  }

  @Override
  public @Nullable List<BoundTrigger> ifKnown(QualifiedName table) {
    Known known = tables.get(table);
    return known != null && known.stamp().isCurrent() ? known.triggers() : null;
  }

  @Override
  public void fire(BoundTrigger trigger, List<TriggerSupport.WrittenRow> rows) throws SQLException {
    if (trigger.steps().get(0) instanceof BoundTrigger.Fail fail
        && fail.condition() == null
        && trigger.when() == null) {
      throw Condition.reworded(fail.error(), String.valueOf(fail.error().getMessage()));
    }
    Ready ready = ready(trigger);
    CodeStatement.CreateTrigger tree = ready.body().tree();
    boolean fillsOld = !trigger.occasion().eachRow() && tree.oldName() != null;
    boolean fillsNew = !trigger.occasion().eachRow() && tree.newName() != null;
    if (trigger.occasion().eachRow()) {
      ready.rows().take(rows.get(0));
    }
    if (fillsOld) {
      ready.oldRows().fill(rows, true);
    }
    if (fillsNew) {
      ready.newRows().fill(rows, false);
    }
    level++;
    try {
      connection
          .commitPolicy()
          .nested(() -> connection.caller().inMode(ready.body().mode(), () -> run(ready)));
    } finally {
      level--;
    }
    // After an error they are emptied with the statement that is undone.
    if (fillsOld) {
      ready.oldRows().empty();
    }
    if (fillsNew) {
      ready.newRows().empty();
    }
  }

  /** Returns whether its WHEN held. */
  private boolean run(Ready ready) throws SQLException {
    TriggerBody body = ready.body();
    Runners with =
        runners.computeIfAbsent(
            body.mode(),
            unused -> {
              DataStatements data = new DataStatements(connection, inputs);
              return new Runners(data, new Calculator(connection.caller(), () -> data));
            });
    if (!holds(body.tree().when(), body.home(), ready, with)) {
      return false;
    } else if (level > BoundTrigger.MOST_LEVELS) {
      throw BoundTrigger.tooDeep();
    }
    for (TriggerBody.Action action : body.actions()) {
      if (action.statement() instanceof DataStatement write) {
        connection
            .caller()
            .atHome(action.home(), () -> with.data().execute(write, ready.rows(), null));
      } else if (action.statement() instanceof TransactionStatement.Abort abort
          && holds(abort.condition(), action.home(), ready, with)) {
        throw body.abortion(abort);
      }
    }
    return true;
  }

  private boolean holds(@Nullable Expression condition, Name home, Ready ready, Runners with)
      throws SQLException {
    return condition == null
        || connection
            .caller()
            .atHome(home, () -> with.calculator().formula(condition, null, ready.rows()).holds());
  }

  /** What was known when the statement began holds for all its rows. */
  private Ready ready(BoundTrigger trigger) throws SQLException {
    Known known = requireNonNull(tables.get(trigger.table().name()));
    Use use = new Use(trigger.name(), level);
    Ready ready = known.uses().get(use);
    if (ready == null) {
      TransitionTable oldRows = TransitionTable.of(connection, trigger.table(), true, level);
      TransitionTable newRows = TransitionTable.of(connection, trigger.table(), false, level);
      TriggerBody body =
          TriggerBody.of(requireNonNull(known.code().get(trigger.name())), connection)
              .reading(oldRows.name(), newRows.name());
      ready = new Ready(body, new RowVariables(body, trigger.table()), oldRows, newRows);
      known.uses().put(use, ready);
    }
    return ready;
  }

  private Known known(QualifiedName table) throws SQLException {
    Freshness.Stamp stamp = connection.freshness().uncheckedStamp();
    TriggerDefinitions definitions = new TriggerDefinitions(connection, inputs);
    List<BoundTrigger> triggers = new ArrayList<>();
    Map<QualifiedName, StoredCode> code = new HashMap<>();
    for (TriggerSupport.Stored each :
        connection.engine().triggers().all().stream()
            .sorted(Comparator.comparingLong(TriggerSupport.Stored::serial))
            .toList()) {
      if (each.enabled() && each.table().equals(table)) {
        StoredCode source = TriggerDefinitions.read(each);
        triggers.add(definitions.bound(source, each.table()));
        code.put(each.name(), source);
      }
    }
    triggers.sort(Comparator.comparingInt(trigger -> trigger.occasion().order()));
    Known known = new Known(stamp, List.copyOf(triggers), code, new HashMap<>());
    tables.put(table, known);
    return known;
  }
}
