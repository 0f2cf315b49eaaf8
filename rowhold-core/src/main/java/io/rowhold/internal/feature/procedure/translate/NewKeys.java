package io.rowhold.internal.feature.procedure.translate;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.feature.cursor.CursorTransfers;
import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.cursor.KeyRange;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Returning;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Guards the INSERT of a row into the table of an updatable cursor. If a row that the cursor has
 * listed is gone, the new one must not be taken for it. So a key that may be a listed one is left
 * to the interpreter, which tells the cursor.
 */
final class NewKeys {
  private final NodeActions node;
  private final Table table;
  private final Set<Declaration> cursors = new LinkedHashSet<>();

  /** The columns of the key whose range can be tested, and the slots that get the new row's. */
  private final Map<Name, Slot> key = new LinkedHashMap<>();

  /** For any other write than an INSERT of one row, it does nothing. */
  NewKeys(NodeActions node, Change change, DataStatement bound, boolean single)
      throws SQLException {
    this.node = node;
    this.table = requireNonNull(change.table());
    List<Table.Column> ordered =
        table.primaryKey().stream()
            .map(name -> table.column(name).orElseThrow())
            .filter(column -> KeyRange.serves(column.type()))
            .toList();
    if (single
        && !ordered.isEmpty()
        && change.kind() == Change.Kind.INSERT
        && bound instanceof DataStatement.Insert insert
        && CursorTransfers.mayRepeatKey(insert, table)) {
      node.draft()
          .openCursors
          .updatable()
          .forEach(
              (open, bystander) -> {
                if (bystander.table().equals(table)) {
                  cursors.add(open);
                }
              });
    }
    if (!cursors.isEmpty()) {
      ordered.forEach(
          column -> key.put(column.name(), node.draft().slots.temporary(column.type())));
    }
  }

  /** The cursors that need hear nothing of the INSERT once it is guarded. */
  Set<Declaration> guarded() {
    return cursors;
  }

  /** The same run, which also gives the new key. */
  Action.Run returningKey(Action.Run run) {
    if (cursors.isEmpty()) {
      return run;
    }
    DataStatement.Insert insert = (DataStatement.Insert) run.statement();
    List<Query.Item> items =
        new ArrayList<>(insert.returning() == null ? List.of() : insert.returning().items());
    key.keySet().forEach(name -> items.add(Query.Single.of(Expression.Reference.to(name))));
    return new Action.Run(
        insert.withReturning(new Returning(items, List.of())),
        Stream.concat(run.into().stream(), key.values().stream()).toList(),
        run.count(),
        true);
  }

  /** Adds the tests that follow the run. */
  void requireUnlisted(Slot count) throws Obstacle {
    for (Declaration cursor : cursors) {
      List<Expression> proofs = new ArrayList<>(List.of(Terms.is(count, 0)));
      key.forEach(
          (column, value) -> {
            proofs.add(Terms.compare(value, Operator.LESS, bound(cursor, column, value, false)));
            proofs.add(Terms.compare(value, Operator.GREATER, bound(cursor, column, value, true)));
          });
      node.requireUsual(
          new Expression.Or(proofs),
          "inserts into " + table.name() + " beside the updatable cursor " + cursor.name());
    }
  }

  private Expression bound(Declaration cursor, Name column, Slot like, boolean upper) {
    Draft draft = node.draft();
    return draft
        .linked(
            List.of(cursor, column, upper),
            like.type(),
            slot ->
                new Link() {
                  @Override
                  public void load(@Nullable Object[] values) throws SQLException {
                    values[slot.index()] =
                        draft
                            .place
                            .cursors()
                            .keyRange(cursor, table.primaryKey().indexOf(column))
                            .map(upper ? KeyRange::greatest : KeyRange::least)
                            .orElse(null);
                  }
                })
        .value();
  }
}
