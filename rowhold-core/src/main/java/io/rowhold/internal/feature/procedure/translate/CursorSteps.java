package io.rowhold.internal.feature.procedure.translate;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Next;
import io.rowhold.internal.engine.routine.RowBuffer;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.feature.cursor.CursorTransfers;
import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.cursor.KeyedQuery;
import io.rowhold.internal.feature.procedure.interpret.Frame;
import io.rowhold.internal.feature.procedure.interpret.Signals;
import io.rowhold.internal.feature.procedure.ir.CursorDeclaration;
import io.rowhold.internal.feature.procedure.ir.Instruction;
import io.rowhold.internal.feature.queue.Queues;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates the steps that open, fetch from and close a cursor. */
final class CursorSteps {
  private final Draft draft;
  private final Graph graph;
  private final Exits exits;
  private final Conditions conditions;
  private final Statuses statuses;

  CursorSteps(Draft draft, Exits exits, Conditions conditions, Statuses statuses) {
    this.draft = draft;
    this.graph = draft.graph;
    this.exits = exits;
    this.conditions = conditions;
    this.statuses = statuses;
  }

  /** OPEN, or with no statement the start of a FOR loop. */
  int open(CursorDeclaration declared, CursorStatement.@Nullable Open statement, State state)
      throws Obstacle, SQLException {
    Obstacle.when(declared.use().prepared() != null, "opens a cursor over dynamic SQL");
    Obstacle.when(
        declared.use().receiver() != null
            || (statement != null && (statement.keep() || !statement.using().isEmpty())),
        "opens a cursor WITH RETURN, KEEP CURSOR or USING");
    Obstacle.when(isOpen(declared, state), "opens a cursor that is open");
    if (!(declared.statement().query() instanceof DataStatement.Select query)
        || Queues.consumes(query)) {
      throw new Obstacle("consumes from a queue");
    }
    NodeActions node = new NodeActions(draft, state);
    RoutineCursor cursor = fill(declared, query, node);
    if (statement == null) {
      state.in().run().frame().declareRow(declared, cursor.columns());
    }
    boolean bounded =
        node.finish().stream()
            .anyMatch(
                action -> action instanceof Action.Fill fill && fill.most() != Action.Fill.ALL);
    State open = node.after().open(cursor);
    int next =
        graph.then(
            open,
            statement == null ? List.of() : statuses.succeeded(state, cursor.rows().size()),
            graph.of(open.next()));
    return conditions.attempt(
        state,
        node,
        bounded
            ? new Next.Branch(
                Terms.compare(
                    cursor.rows().size(), Operator.GREATER, Terms.literal(CursorActions.MOST_ROWS)),
                exits.pause(state),
                next)
            : new Next.Goto(next));
  }

  int nextRow(Instruction.NextRow next, State state) throws Obstacle, SQLException {
    RoutineCursor cursor = require(next.cursor(), state);
    Frame frame = state.in().run().frame();
    Frame.Row row = requireNonNull(frame.row(next.cursor()));
    draft.slots.link(
        new Link() {
          @Override
          public boolean holds() {
            return row.equals(frame.row(next.cursor()));
          }
        });
    List<Slot> targets = row.variables().stream().map(draft.slots::of).toList();
    return fetch(
        cursor,
        state,
        (node, values) -> node.addAll(Terms.copy(values, targets)),
        after -> graph.of(after.next()),
        after -> graph.of(after.at(next.atEnd().address())),
        targets);
  }

  int fetch(CursorStatement.Fetch fetch, State state) throws Obstacle, SQLException {
    Obstacle.when(
        fetch.direction() != CursorStatement.Direction.NEXT, "has FETCH " + fetch.direction());
    RoutineCursor cursor = require(fetch.cursor(), state);
    List<Slot> targets =
        fetch.into().isEmpty()
            ? List.of()
            : new NodeActions(draft, state).targets(fetch.into(), cursor.columns().size());
    Slot one = draft.slots.temporary(DataType.BIGINT);
    return fetch(
        cursor,
        state,
        (node, values) -> node.storeAll(targets, values),
        after ->
            graph.then(
                after,
                Stream.concat(
                        Stream.of(Terms.set(one, 1L)), statuses.succeeded(state, one).stream())
                    .toList(),
                graph.of(after.next())),
        after -> conditions.raise(after, Signals::noData, null),
        targets);
  }

  int close(Name name, State state) throws Obstacle, SQLException {
    RoutineCursor cursor = require(name, state);
    Obstacle.when(cursor.isFed(), "closes a cursor that was opened outside the loop");
    return graph.then(
        state, statuses.succeeded(state, null), graph.of(state.close(cursor::equals).next()));
  }

  RoutineCursor require(Name name, State state) throws Obstacle, SQLException {
    CursorDeclaration declared = state.step().region().cursor(name);
    Obstacle.when(declared == null, "uses a cursor of the session");
    return require(requireNonNull(declared), state);
  }

  /** Stores a fetched row. */
  private interface Delivery {
    void add(NodeActions node, List<Slot> values) throws Obstacle, SQLException;
  }

  /** Makes the nodes that follow a fetch. */
  private interface Sequel {
    int from(State after) throws Obstacle;
  }

  private int fetch(
      RoutineCursor cursor,
      State state,
      Delivery delivery,
      Sequel found,
      Sequel atEnd,
      List<Slot> targets)
      throws Obstacle, SQLException {
    RowBuffer rows = cursor.rows();
    RoutineCursor.Keyed keyed = cursor.keyed();
    boolean locks = keyed != null && !keyed.readAhead();
    List<Slot> key = keyed == null ? List.of() : keyed.key();
    NodeActions node = new NodeActions(draft, state);
    List<DataType> types = StatementActions.types(cursor.columns());
    Expression gotRow = CursorActions.hasRowAtHand(rows);
    State after = state;
    if (locks) {
      List<Slot> values = node.temporaries(types);
      gotRow =
          Terms.is(
              new CursorActions(node)
                  .fetch(
                      rows,
                      requireNonNull(keyed),
                      cursor.declared().statement(),
                      values,
                      () -> delivery.add(node, values)),
              1);
      after = node.after().afterLocking(cursor);
    } else if (targets.stream().map(Slot::type).toList().equals(types)
        && targets.stream()
            .allMatch(slot -> draft.slots.variable(slot).traits().equals(Traits.NONE))) {
      node.add(new Action.Peek(rows, CursorActions.concat(key, targets)));
    } else {
      List<Slot> values = node.temporaries(types);
      List<Slot> nextKey = node.temporaries(key.stream().map(Slot::type).toList());
      node.add(new Action.Peek(rows, CursorActions.concat(nextKey, values)));
      delivery.add(node, values);
      node.addAll(Terms.copy(nextKey, key));
    }
    Action pastEnd =
        new Action.Let(
            rows.taken(),
            Terms.compare(rows.size(), Operator.ADD, Terms.literal(1)),
            DataType.BIGINT);
    int none =
        graph.then(
            state,
            keyed == null ? List.of(pastEnd) : List.of(pastEnd, Terms.set(keyed.current(), null)),
            atEnd.from(state));
    boolean surelyAtHand = state.in().run().getsWholeTurns() && state.firstAtomic() < state.depth();
    if (cursor.isFed() && !surelyAtHand) {
      none = graph.branch(state, rows.complete().value(), none, exits.starve(state));
    }
    if (locks) {
      return conditions.attempt(state, node, new Next.Branch(gotRow, found.from(after), none));
    }
    Action step = Terms.add(rows.taken(), Terms.literal(1));
    int take =
        graph.then(
            state,
            keyed == null
                ? List.of(step)
                : List.of(step, Terms.copy(rows.taken(), keyed.current())),
            found.from(state));
    return graph.branch(state, gotRow, conditions.attempt(state, node, new Next.Goto(take)), none);
  }

  private RoutineCursor fill(
      CursorDeclaration declared, DataStatement.Select query, NodeActions node)
      throws Obstacle, SQLException {
    State state = node.state();
    Frame frame = state.in().run().frame();
    Variables variables = frame.variables(declared.scope());
    RoutineCursor known =
        draft.cursors.stream()
            .filter(cursor -> cursor.is(state.in(), declared))
            .findFirst()
            .orElse(null);
    boolean bounded = state.written() == 0;
    RoutineCursor cursor;
    if (draft.place.cursors().opensUpdatable(frame.declaration(declared))) {
      CursorActions actions = new CursorActions(node);
      Parameters parameters = new Parameters(node);
      KeyedQuery bound = actions.bind(query, variables, draft.circumstances.rules(), parameters);
      cursor =
          known != null
              ? known
              : new RoutineCursor(
                  state.in(),
                  declared,
                  draft.buffer(bound.listedTypes(), true),
                  bound.labelled(draft.inquiries.columns(bound.description())),
                  false,
                  CursorActions.slotsFor(bound, draft.slots, false));
      actions.list(cursor.rows(), query, requireNonNull(cursor.keyed()), parameters, bounded);
    } else {
      StatementActions.Filled filled =
          new StatementActions(node)
              .fill(
                  query,
                  variables,
                  types -> known != null ? known.rows() : draft.buffer(types, true),
                  bounded);
      cursor =
          known != null
              ? known
              : new RoutineCursor(
                  state.in(), declared, filled.rows(), filled.columns(), false, null);
    }
    if (known == null) {
      draft.cursors.add(cursor);
      requireStays(frame.declaration(declared), null);
    }
    return cursor;
  }

  private boolean isOpen(CursorDeclaration declared, State state) {
    return state.opened().keySet().stream().anyMatch(cursor -> cursor.is(state.in(), declared))
        || (state.in().isOutermost() && draft.openCursors.isOpen(declared));
  }

  private RoutineCursor require(CursorDeclaration declared, State state)
      throws Obstacle, SQLException {
    for (RoutineCursor cursor : draft.cursors) {
      if (cursor.is(state.in(), declared)
          && (cursor.isFed() || state.opened().containsKey(cursor))) {
        return cursor;
      }
    }
    Declaration declaration = state.in().run().frame().declaration(declared);
    Obstacle.when(
        !state.in().isOutermost() || !draft.openCursors.isOpen(declared),
        "uses a cursor that is not open");
    CursorTransfers.Shape shape =
        CursorActions.supported(() -> draft.openCursors.shapeOf(declared));
    KeyedQuery query = shape.query();
    List<DataType> columns = StatementActions.types(shape.columns());
    boolean readAhead =
        query != null
            && query.readsAhead()
            && !draft.assumptions.searched().contains(query.table().name());
    RoutineCursor cursor =
        new RoutineCursor(
            state.in(),
            declared,
            draft.buffer(
                query == null
                    ? columns
                    : readAhead
                        ? CursorActions.concat(query.keyTypes(), columns)
                        : query.listedTypes(),
                true),
            shape.columns(),
            true,
            query == null ? null : CursorActions.slotsFor(query, draft.slots, readAhead));
    draft.cursors.add(cursor);
    requireStays(declaration, shape);
    return cursor;
  }

  /**
   * The translation holds while a cursor is open with the same query at each call, or else closed.
   */
  private void requireStays(Declaration declaration, CursorTransfers.@Nullable Shape shape) {
    draft.slots.link(
        new Link() {
          @Override
          public boolean holds() {
            return draft.place.cursors().has(declaration, shape);
          }
        });
  }
}
