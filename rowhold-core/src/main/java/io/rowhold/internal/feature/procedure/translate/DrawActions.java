package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Drawing;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.feature.counter.RoutineDraws;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.BoundStatement;
import io.rowhold.internal.statement.bind.Input;
import io.rowhold.internal.statement.bind.NumberedColumn;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds the actions that use a counter. */
final class DrawActions {
  private static final SideEffects LASTING =
      new SideEffects(false, true, false, Set.of(), Set.of());

  private final NodeActions node;
  private final Parameters parameters;
  private final Draft draft;
  private final RoutineDraws draws;

  DrawActions(NodeActions node, Parameters parameters) {
    this.node = node;
    this.parameters = parameters;
    this.draft = node.draft();
    this.draws = draft.place.draws();
  }

  Slot draw(Input.Drawn drawn) throws Obstacle, SQLException {
    RoutineDraws.Counter counter = counter(drawn.counter());
    Obstacle.when(
        counter.drawing().method() == Drawing.Method.MAX && !draft.assumptions.replayable(),
        "draws by MAX in a loop that can't be replayed");
    Slot value = draft.slots.temporary(drawn.type());
    if (drawn.condition() == null) {
      draw(counter, drawn.arguments(), value);
    } else {
      node.add(Terms.set(value, null));
      node.when(parameters.over(drawn.condition()), () -> draw(counter, drawn.arguments(), value));
    }
    return value;
  }

  /** CURRVAL. */
  Slot last(Input.LastDrawn last) throws Obstacle, SQLException {
    Obstacle.when(
        !draft.assumptions.drawsAlone(),
        "reads CURRVAL beside triggers or functions that may draw");
    RoutineDraws.Counter counter = counter(last.counter());
    Slot before =
        draft.linked(
            List.of("before", counter.drawing()),
            last.type(),
            slot ->
                new Link() {
                  @Override
                  public void load(@Nullable Object[] values) throws SQLException {
                    values[slot.index()] = counter.lastValue();
                  }
                });
    Slot value = draft.slots.temporary(last.type());
    node.add(Terms.copy(lastDrawn(counter, last.type()), value));
    node.add(Terms.when(new Expression.IsNull(value.value()), Terms.copy(before, value)));
    node.add(
        new Action.Require(
            new Expression.Not(new Expression.IsNull(value.value())),
            counter.nothingDrawn(),
            null));
    return value;
  }

  void expectNumberAtCommit(NumberedColumn column) throws Obstacle {
    Obstacle.when(!column.byTriggers(), "inserts a row that Rowhold itself must number at commit");
    draft.slots.link(
        new Link() {
          @Override
          public void load(@Nullable Object[] values) throws SQLException {
            draws.expectNumberAtCommit(column);
          }
        });
  }

  private void draw(RoutineDraws.Counter counter, List<Expression> arguments, Slot value)
      throws Obstacle, SQLException {
    Drawing drawing = counter.drawing();
    int width = drawing.scopes().size();
    Obstacle.when(
        arguments.size() != width && (arguments.size() != width + 1 || drawing.calendar() == null),
        "gives the counter " + drawing.name() + " the wrong number of arguments");
    List<Slot> given = new ArrayList<>();
    for (Expression argument : arguments) {
      Typed typed = node.typed(parameters.over(argument));
      Slot slot =
          draft.slots.temporary(
              given.size() < width
                  ? scopeType(counter, given.size(), typed.type())
                  : momentType(typed.type()));
      node.store(slot, typed);
      given.add(slot);
    }
    Action.Draw draw =
        new Action.Draw(
            drawing,
            given.subList(0, width),
            given.size() > width ? given.get(width) : null,
            value);
    BoundStatement.Target parent = counter.parent();
    List<SideEffects> effects =
        drawing.method() == Drawing.Method.SEQUENCE
            ? List.of(LASTING)
            : parent == null
                ? List.of()
                : List.of(
                    draft.inquiries.ofWrite(
                        parent.table(), SideEffects.Event.UPDATE, Set.copyOf(parent.columns())));
    node.add(draw, Set.of(), effects, parent);
    node.add(Terms.copy(value, lastDrawn(counter, value.type())));
  }

  /**
   * With no column to take its type from, a scope's value is spelt as it prints, less any padding.
   */
  private static DataType scopeType(RoutineDraws.Counter counter, int index, DataType given)
      throws Obstacle {
    DataType type =
        counter.scopeTypes().isEmpty()
            ? DataType.of(given.isText() ? DataType.Kind.CHAR : given.kind())
            : counter.scopeTypes().get(index);
    Obstacle.when(
        !type.isText()
            && !type.isExactNumber()
            && type.kind() != DataType.Kind.DATE
            && type.kind() != DataType.Kind.UUID,
        "draws with a scope of type " + type);
    return type;
  }

  private static DataType momentType(DataType given) {
    return given.kind() == DataType.Kind.TIMESTAMP
            || given.kind() == DataType.Kind.TIMESTAMP_WITH_ZONE
        ? DataType.of(given.kind())
        : DataType.DATE;
  }

  /** NULL until the call has drawn. */
  private Slot lastDrawn(RoutineDraws.Counter counter, DataType type) {
    return draft.linked(
        counter.drawing(),
        type,
        slot ->
            new Link() {
              @Override
              public void load(@Nullable Object[] values) throws SQLException {
                counter.hold();
              }

              @Override
              public void store(@Nullable Object[] values) {
                Object drawn = values[slot.index()];
                if (drawn != null) {
                  counter.noteDrawn(drawn);
                }
              }
            });
  }

  private RoutineDraws.Counter counter(QualifiedName name) throws Obstacle, SQLException {
    return draws
        .find(name)
        .orElseThrow(
            () ->
                new Obstacle(
                    "draws from "
                        + name
                        + ", whose method, CACHE or MAXVALUE needs Rowhold itself"));
  }
}
