package io.rowhold.internal.feature.procedure.translate;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.RowBuffer;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.feature.cursor.CursorTransfers;
import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.cursor.KeyedQuery;
import io.rowhold.internal.runtime.lock.StatementLocks;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.tree.CursorRules;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.ForUpdate;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.BoundStatement;
import io.rowhold.internal.statement.bind.KeyMatch;
import io.rowhold.internal.statement.bind.RowSource;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds the actions that fill a cursor's buffer, fetch from an updatable one, and write through it.
 */
final class CursorActions {
  /** A cursor with more rows is left to the interpreter, which keeps them in a file. */
  static final int MOST_ROWS = 100_000;

  private final NodeActions node;
  private final Draft draft;
  private final CursorTransfers transfers;

  CursorActions(NodeActions node) {
    this.node = node;
    this.draft = node.draft();
    this.transfers = draft.place.cursors();
  }

  static Expression hasRowAtHand(RowBuffer rows) {
    return Terms.compare(rows.taken(), Operator.LESS, rows.size().value());
  }

  static RoutineCursor.Keyed slotsFor(KeyedQuery query, Slots slots, boolean readAhead) {
    return new RoutineCursor.Keyed(
        query,
        query.usage().inputs().stream().map(input -> slots.shared(input.type())).toList(),
        query.keyTypes().stream().map(slots::shared).toList(),
        slots.shared(DataType.BIGINT),
        slots.shared(DataType.BIGINT),
        slots.shared(DataType.BOOLEAN),
        readAhead);
  }

  /** A buffer is bounded only if the interpreter can run its query again. */
  void fill(RowBuffer rows, DataStatement.Select bound, Effects effects, boolean bounded)
      throws Obstacle, SQLException {
    boolean repeatable =
        !node.hasEffects()
            && effects.all().stream()
                .noneMatch(each -> each.lasting() || !each.touches().isEmpty());
    node.add(
        new Action.Fill(rows, bound, bounded && repeatable ? MOST_ROWS : Action.Fill.ALL),
        effects.reads(),
        effects.all(),
        null);
    node.addAll(List.of(Terms.set(rows.taken(), 0L), Terms.set(rows.complete(), true)));
  }

  /** Binds the query of an updatable cursor, and takes its locks. */
  KeyedQuery bind(
      DataStatement.Select select, Variables variables, CursorRules rules, Parameters parameters)
      throws Obstacle, SQLException {
    KeyedQuery query =
        parameters.bind(
            variables,
            binding -> supported(() -> transfers.bind(select, rules, binding)),
            each -> List.of(each.listing(), each.selected()));
    parameters.lock(query.locks());
    return query;
  }

  /** Lists the rows of an updatable cursor. */
  void list(
      RowBuffer rows,
      DataStatement.Select written,
      RoutineCursor.Keyed keyed,
      Parameters parameters,
      boolean bounded)
      throws Obstacle, SQLException {
    draft.slots.link(
        new Link() {
          @Override
          public void load(@Nullable Object[] values) {
            keyed.query().holdVersions();
          }
        });
    node.addAll(Terms.copy(parameters.slots(), keyed.inputs()));
    node.addAll(
        List.of(
            Terms.set(keyed.current(), null),
            Terms.set(keyed.written(), null),
            Terms.set(keyed.hasOwnChanges(), false)));
    fill(
        rows,
        parameters.over(keyed.query().listing()),
        new Effects(draft, written, keyed.query().usage()).alsoReading(keyed.query().table()),
        bounded);
    if (keyed.query().isJoin()) {
      requireEachRowOnce(rows);
    }
  }

  private void requireEachRowOnce(RowBuffer rows) throws Obstacle, SQLException {
    List<Slot> listed = node.temporaries(rows.types());
    node.add(
        new Action.While(
            hasRowAtHand(rows),
            node.apart(
                () -> {
                  node.add(new Action.Peek(rows, listed));
                  node.requireUsual(
                      new Expression.Not(new Expression.IsNull(listed.get(0).value())),
                      "locks the rows of a join");
                  node.add(Terms.add(rows.taken(), Terms.literal(1)));
                })));
    node.add(Terms.set(rows.taken(), 0L));
  }

  /** Returns the slot of the count. */
  Slot selectForUpdate(DataStatement.Select select) throws Obstacle, SQLException {
    Parameters parameters = new Parameters(node);
    KeyedQuery query = bind(select, node.state().variables(), CursorRules.EXTENDED, parameters);
    Obstacle.when(query.isJoin() && select.skipsLocked(), "claims some of the rows of a join");
    Slot count = draft.slots.temporary(DataType.BIGINT);
    List<Slot> row =
        node.temporaries(StatementActions.types(draft.inquiries.columns(query.description())));
    DataStatement.Select direct = query.lockingQuery();
    if (direct != null) {
      Effects effects = new Effects(draft, select, query.usage()).alsoReading(query.table());
      node.add(
          new Action.Run(parameters.over(direct), row, count, query.isByKey()),
          effects.reads(),
          effects.all(),
          null);
    } else {
      RoutineCursor.Keyed keyed = slotsFor(query, draft.slots, false);
      RowBuffer rows = draft.buffer(query.listedTypes(), false);
      list(rows, select, keyed, parameters, false);
      node.add(Terms.set(count, 0L));
      List<Slot> next = node.temporaries(row.stream().map(Slot::type).toList());
      node.add(
          new Action.While(
              hasRowAtHand(rows),
              node.apart(
                  () ->
                      fetch(
                          rows,
                          keyed,
                          select,
                          next,
                          () -> {
                            node.addAll(Terms.copy(next, row));
                            node.add(Terms.add(count, Terms.literal(1)));
                          }))));
    }
    new StatementActions(node).storeInto(select, row, count, direct != null && query.isByKey());
    return count;
  }

  /**
   * Locks and reads the next row that is still there and still qualifies, and then does a part.
   *
   * @return a slot that is 1 if there was such a row at hand
   */
  Slot fetch(
      RowBuffer rows,
      RoutineCursor.Keyed keyed,
      Statement written,
      List<Slot> row,
      NodeActions.Part ifFound)
      throws Obstacle, SQLException {
    KeyedQuery query = keyed.query();
    List<Slot> listed = node.temporaries(rows.types());
    int keyWidth = keyed.key().size();
    List<Slot> key = listed.subList(0, keyWidth);
    List<Slot> before = listed.subList(keyWidth, keyWidth + query.filterColumns().size());
    int versionStart = listed.size() - query.version().size();
    List<Slot> joined = listed.subList(keyWidth + before.size(), versionStart);
    List<Slot> version = listed.subList(versionStart, listed.size());
    List<Slot> versionNow = node.temporaries(version.stream().map(Slot::type).toList());
    List<Slot> now = node.temporaries(before.stream().map(Slot::type).toList());
    Slot found = draft.slots.temporary(DataType.BIGINT);
    Parameters parameters = new Parameters(node, concat(keyed.inputs(), joined));
    Action.LockAndRead read =
        new Action.LockAndRead(
            query.table(),
            RowSource.ALIAS,
            key,
            parameters.over(
                concat(concat(query.selected(), query.filterColumns()), query.version())),
            concat(concat(row, now), versionNow),
            found,
            query.ifLocked());
    Effects effects = new Effects(draft, written, query.usage());
    node.add(Terms.set(found, 0L));
    node.add(
        new Action.While(
            Terms.and(Terms.is(found, 0), hasRowAtHand(rows)),
            node.apart(
                () -> {
                  node.add(new Action.Peek(rows, listed));
                  node.add(
                      read,
                      query.readsOnlyItsRow() ? Set.of() : effects.reads(),
                      effects.all(),
                      null);
                  if (!version.isEmpty()) {
                    node.add(following(read, version.get(0), versionNow.get(0)));
                  }
                  if (!before.isEmpty()) {
                    node.when(
                        Terms.and(Terms.is(found, 1), new Expression.Not(allSame(before, now))),
                        () -> requalify(keyed, key, before, now, joined, found, read));
                  }
                  node.add(
                      Terms.when(Terms.is(found, 0), Terms.add(rows.taken(), Terms.literal(1))));
                })));
    node.add(Terms.when(Terms.is(found, 0), Terms.set(keyed.current(), null)));
    node.when(
        Terms.is(found, 1),
        () -> {
          ifFound.add();
          node.addAll(Terms.copy(key, keyed.key()));
          node.addAll(
              List.of(
                  Terms.add(rows.taken(), Terms.literal(1)),
                  Terms.copy(rows.taken(), keyed.current())));
        });
    return found;
  }

  /** Reads a row again by its present key, if the listed key has led to another version or none. */
  private static Action following(Action.LockAndRead read, Slot listed, Slot found) {
    Expression isListedVersion = Terms.and(Terms.is(read.count(), 1), Terms.same(listed, found));
    return Terms.when(
        Terms.and(
            new Expression.Not(new Expression.IsNull(listed.value())),
            new Expression.Not(isListedVersion)),
        new Action.Follow(read.table(), listed, read.key(), read.ifLocked()),
        new Action.LockAndRead(
            read.table(),
            read.alias(),
            read.key(),
            read.values(),
            read.into(),
            read.count(),
            read.ifLocked()));
  }

  private static Expression allSame(List<Slot> before, List<Slot> now) {
    return Expression.And.of(
        IntStream.range(0, now.size())
            .mapToObj(i -> Terms.same(before.get(i), now.get(i)))
            .toList());
  }

  /** A positioned write, as one by the current row's key. Returns the slot of its count. */
  Slot write(CursorStatement.Write statement, RoutineCursor cursor) throws Obstacle, SQLException {
    RoutineCursor.Keyed keyed = cursor.keyed();
    Obstacle.when(
        keyed == null || draft.circumstances.mode() != SessionMode.ANSI,
        "writes through a cursor that allows no writes");
    Obstacle.when(
        node.state().locked().getOrDefault(cursor, 0) == State.FREED,
        "writes a row whose lock a rollback has freed");
    KeyedQuery query = requireNonNull(keyed).query();
    Slot count = draft.slots.temporary(DataType.BIGINT);
    Parameters parameters = new Parameters(node);
    List<KeyedQuery.Write> bound = new ArrayList<>();
    List<Action> inputs =
        node.apart(
            () ->
                bound.add(
                    parameters.bind(
                        node.state().variables(),
                        binding -> supported(() -> query.write(statement, binding)),
                        KeyedQuery.Write::statement)));
    KeyedQuery.Write write = bound.get(0);
    List<Expression> key = keyed.key().stream().<Expression>map(Slot::value).toList();
    DataStatement.Write byKey = query.byKey(parameters.over(write.statement()), key);
    requireNoConflict(write.change(), byKey, cursor, Set.of());
    Effects effects = new Effects(draft, statement, write.usage());
    effects.addWrite(query.table(), byKey);
    Obstacle.when(
        effects.all().stream()
            .anyMatch(
                each -> !Collections.disjoint(each.orderedColumns(), query.table().primaryKey())),
        "may change the key of the cursor's row");
    StatementActions statements = new StatementActions(node);
    List<Slot> returned = statements.rowFor(statement, byKey);
    node.add(
        new Action.Require(
            new Expression.Not(new Expression.IsNull(keyed.current().value())),
            cursor.declaration().notOnRow(),
            null));
    NodeActions.Part run =
        () -> {
          node.addAll(inputs);
          parameters.lock(
              StatementLocks.of(
                  draft.place.connection(),
                  write.usage().reads(),
                  null,
                  List.of(),
                  draft.circumstances.twoPhase()));
          node.addPositioned(
              new Action.Run(byKey, returned, count, true),
              effects.reads(),
              effects.all(),
              new BoundStatement.Target(
                  query.table(),
                  write.change().columns(),
                  new KeyMatch(query.table().primaryKey(), key, true),
                  List.of()));
        };
    if (write.usage().draws()) {
      ifRowIsThere(keyed, count, run);
    } else {
      run.add();
    }
    statements.storeInto(statement, returned, count, true);
    node.add(Terms.copy(keyed.current(), keyed.written()));
    if (statement instanceof CursorStatement.Delete) {
      node.add(Terms.set(keyed.current(), null));
    }
    return count;
  }

  /** A number must not be drawn for a row that isn't there to take it. */
  private void ifRowIsThere(RoutineCursor.Keyed keyed, Slot count, NodeActions.Part write)
      throws Obstacle, SQLException {
    Table table = keyed.query().table();
    if (!draft.assumptions.unseenWrites() && !draft.assumptions.searched().contains(table.name())) {
      write.add();
      return;
    }
    node.add(
        new Action.LockAndRead(
            table,
            RowSource.ALIAS,
            keyed.key(),
            List.of(Terms.TRUE),
            node.temporaries(List.of(DataType.BOOLEAN)),
            count,
            ForUpdate.IfLocked.WAIT));
    node.when(Terms.is(count, 1), write);
  }

  /** Refuses a write that an open updatable cursor would have to hear of, or be warned about. */
  void requireNoConflict(
      Change change, DataStatement bound, @Nullable RoutineCursor through, Set<Declaration> guarded)
      throws Obstacle, SQLException {
    List<CursorTransfers.Bystander> others = bystanders(through, guarded);
    supported(
        () -> {
          transfers.requireNoConflict(change, bound, others);
          return true;
        });
  }

  /**
   * Only the interpreter finds out whether such code has put another row in the place of a listed
   * one.
   */
  void requireUntouched(Footprint footprint) throws Obstacle, SQLException {
    for (CursorTransfers.Bystander open : bystanders(null, Set.of())) {
      Obstacle.when(
          footprint.any(
              effects -> effects.unknown() || effects.touches().contains(open.table().name())),
          "sets off a trigger or function that may write "
              + open.table().name()
              + " beside the updatable cursor "
              + open.name());
    }
  }

  private List<CursorTransfers.Bystander> bystanders(
      @Nullable RoutineCursor through, Set<Declaration> guarded) throws SQLException {
    List<CursorTransfers.Bystander> others = new ArrayList<>();
    draft
        .openCursors
        .updatable()
        .forEach(
            (open, bystander) -> {
              if ((through == null || !through.declaration().equals(open))
                  && !guarded.contains(open)) {
                others.add(bystander);
              }
            });
    for (RoutineCursor open : node.state().opened().keySet()) {
      if (open.keyed() != null && !open.equals(through)) {
        others.add(
            new CursorTransfers.Bystander(
                open.declaration().name(), open.keyed().query().table(), open.isWrittenThrough()));
      }
    }
    return others;
  }

  /** Only another transaction's change to the columns of the query's WHERE takes a row out. */
  private void requalify(
      RoutineCursor.Keyed keyed,
      List<Slot> key,
      List<Slot> before,
      List<Slot> now,
      List<Slot> joined,
      Slot found,
      Action readAgain)
      throws Obstacle, SQLException {
    KeyedQuery query = keyed.query();
    draft.usesSetColumns = true;
    Slot own = draft.slots.temporary(DataType.BOOLEAN);
    List<Expression> unchanged = new ArrayList<>(List.of(Terms.TRUE));
    for (int i = 0; i < now.size(); i++) {
      Name column = requireNonNull(RowSource.columnOf(query.filterColumns().get(i)));
      if (!draft.assumptions.unseenWrites() && !draft.assumptions.setColumns().contains(column)) {
        unchanged.add(Terms.same(before.get(i), now.get(i)));
      }
    }
    node.add(new Action.IsOwnChange(query.table(), key, own));
    node.when(
        new Expression.Not(
            Terms.and(
                own.value(),
                Terms.choose(
                    keyed.hasOwnChanges().value(), Terms.TRUE, Expression.And.of(unchanged)))),
        () -> {
          Parameters parameters =
              new Parameters(
                  node, concat(keyed.inputs(), joined.isEmpty() && !query.isJoin() ? key : now));
          node.add(
              new Action.Run(
                  parameters.over(query.requalification()),
                  concat(node.temporaries(List.of(DataType.INTEGER)), joined),
                  found,
                  false));
          node.add(
              new Action.Require(
                  Terms.compare(found, Operator.LESS_OR_EQUAL, Terms.literal(1)),
                  query.foundTwice(),
                  null));
          if (!joined.isEmpty()) {
            node.add(Terms.when(Terms.is(found, 1), readAgain));
          }
        });
  }

  /** Something of a cursor's that a routine may not be able to do. */
  interface Attempt<T> {
    T run() throws CursorTransfers.Unsuited, SQLException;
  }

  static <T> T supported(Attempt<T> attempt) throws Obstacle, SQLException {
    try {
      return attempt.run();
    } catch (CursorTransfers.Unsuited e) {
      throw new Obstacle(String.valueOf(e.getMessage()));
    }
  }

  static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    return Stream.<T>concat(first.stream(), second.stream()).toList();
  }
}
